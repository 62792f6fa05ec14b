package dev.davit.client;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Follows something by blocking queries, so without polling. It is for one thread, and holds no
 * connection between calls.
 *
 * @param <T> what is followed
 */
public final class Watch<T> {
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);

  private final Supplier<Request> read;
  private final Function<Json, T> view;
  private long index;

  Watch(Supplier<Request> read, Function<Json, T> view) {
    this.read = read;
    this.view = view;
  }

  /** Short for {@link #next(Duration)} with a minute. */
  public T next() {
    return next(LONGEST_WAIT);
  }

  /**
   * The present state: at once the first time, and later when it may have changed or the time is
   * up. So it can be the same as the last.
   */
  public T next(Duration wait) {
    Request request = read.get();
    Response response = (index == 0 ? request : request.after(index, wait)).send();
    index = Math.max(1, response.index());
    return view.apply(response.json());
  }

  /** Waits for a state that meets the condition. Empty if none has come in time. */
  public Optional<T> until(Predicate<? super T> condition, Duration limit) {
    long start = System.nanoTime();
    Duration left = limit;
    do {
      T state = next(left.compareTo(LONGEST_WAIT) < 0 ? left : LONGEST_WAIT);
      if (condition.test(state)) {
        return Optional.of(state);
      }
      left = limit.minusNanos(System.nanoTime() - start);
    } while (!left.isNegative());
    return Optional.empty();
  }
}
