package dev.davit.why;

import dev.davit.store.AllocationRecord;
import dev.davit.store.JobKey;
import dev.davit.store.JobRecord;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A job or an allocation, as a user names it. */
public sealed interface Subject {
  /** A job that has not been purged. */
  record OfJob(JobRecord job) implements Subject {}

  /** An allocation on any node. */
  record OfAllocation(AllocationRecord allocation) implements Subject {}

  /**
   * Finds what has this id, or else this {@code NAMESPACE/ID}, or else an id that starts so.
   *
   * @param namespaces those to look in
   */
  static Subject named(String name, State state, Predicate<String> namespaces)
      throws NameException {
    List<Subject> candidates =
        Stream.<Subject>concat(
                state.all(Table.JOBS).stream().map(job -> new OfJob(job.value())),
                state.withPrefix(Table.ALLOCATIONS, name).stream()
                    .map(allocation -> new OfAllocation(allocation.value())))
            .filter(subject -> namespaces.test(subject.key().namespace()))
            .toList();
    List<Predicate<Subject>> tests =
        List.of(
            subject -> subject.id().equals(name),
            subject -> subject instanceof OfJob && subject.key().toString().equals(name),
            subject -> !name.isEmpty() && subject.id().startsWith(name));
    for (Predicate<Subject> test : tests) {
      List<Subject> found = candidates.stream().filter(test).toList();
      if (found.size() == 1) {
        return found.getFirst();
      }
      if (!found.isEmpty()) {
        throw ambiguous(name, found);
      }
    }
    throw new NameException("no job or allocation matches \"" + name + "\"", false);
  }

  private static NameException ambiguous(String name, List<Subject> found) {
    int most = 8;
    List<String> shown = found.stream().limit(most).map(Subject::label).toList();
    String rest = found.size() > most ? " and " + (found.size() - most) + " more" : "";
    return new NameException("\"" + name + "\" matches " + String.join(", ", shown) + rest, true);
  }

  default String id() {
    return this instanceof OfAllocation(AllocationRecord allocation) ? allocation.id() : key().id();
  }

  /** The job that it is, or belongs to. */
  default JobKey key() {
    return switch (this) {
      case OfJob(JobRecord job) -> job.key();
      case OfAllocation(AllocationRecord allocation) -> allocation.job();
    };
  }

  /** Oldest first. */
  default List<AllocationRecord> allocations(State state) {
    return this instanceof OfAllocation(AllocationRecord allocation)
        ? List.of(allocation)
        : state.allocationsOf(key()).stream().map(Stored::value).toList();
  }

  default String label() {
    return this instanceof OfAllocation(AllocationRecord allocation)
        ? "allocation " + Words.shortId(allocation.id()) + " (" + allocation.name() + ")"
        : "job \"" + (key().namespace().equals("default") ? id() : key()) + "\"";
  }
}
