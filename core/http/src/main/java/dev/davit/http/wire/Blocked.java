package dev.davit.http.wire;

import dev.davit.store.Evaluation;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Clients learn that a job waits for room from a second, blocked evaluation. The scheduler needs
 * none, so one is shown beside a job's latest for as long as that has something unplaced.
 */
public final class Blocked {
  private static final String DIGITS = "0123456789abcdef";

  private Blocked() {}

  /** The evaluation, and its blocked one if it has one. */
  public static Stream<Stored<Evaluation>> beside(State state, Stored<Evaluation> stored) {
    return Stream.concat(Stream.of(stored), of(state, stored).stream());
  }

  public static Optional<Stored<Evaluation>> find(State state, String id) {
    return state.get(Table.EVALUATIONS, twin(id)).flatMap(stored -> of(state, stored));
  }

  static Optional<Stored<Evaluation>> of(State state, Stored<Evaluation> stored) {
    Evaluation done = stored.value();
    boolean latest =
        state
            .job(done.job())
            .filter(job -> job.value().evaluationId().equals(done.id()))
            .isPresent();
    if (!latest || done.unplaced().isEmpty()) {
      return Optional.empty();
    }
    Evaluation blocked =
        new Evaluation(
            twin(done.id()),
            done.job(),
            done.jobVersion(),
            done.trigger(),
            "",
            done.created(),
            done.unplaced());
    return Optional.of(new Stored<>(blocked, stored.createIndex(), stored.modifyIndex()));
  }

  /** Leads from either id to the other. They differ at the start, which is what people type. */
  static String twin(String id) {
    int digit = DIGITS.indexOf(id.charAt(0));
    return digit < 0 ? id : DIGITS.charAt(digit ^ 8) + id.substring(1);
  }
}
