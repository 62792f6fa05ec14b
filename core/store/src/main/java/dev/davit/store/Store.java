package dev.davit.store;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** The cluster's records, with an in-memory view that follows every write. */
public interface Store {
  /**
   * A consistent, immutable view of everything. Cheap, and never blocks.
   *
   * @throws StoreException if the database has been away since the agent started
   */
  State state();

  /**
   * Returns once {@link #state} has all that any agent had written before the call.
   *
   * @throws StoreException if the database is away
   */
  void catchUp() throws InterruptedException;

  Membership membership();

  /**
   * Why it cannot be written now, in words that anyone may see. After a failed write, it tries one.
   */
  Optional<String> trouble() throws InterruptedException;

  /**
   * Applies what {@code body} asks for, all or nothing, and returns once that is durable and in
   * {@link #state}. The body may be run again if another write got in between, so it must be pure.
   * It runs on the store's thread. Putting a record that is there already writes nothing. Records
   * are kept as they are given, so their collections must never change afterwards.
   *
   * @throws StoreException if nothing was written or, where its message says so, that is unknown
   */
  <T> T write(Function<Transaction, T> body);

  /**
   * Tells the listener of the present state, with every record as changed, and then of each later
   * revision, in order and on one thread at a time. The listener must not block or write. It hears
   * nothing until the database has first been reached.
   */
  Subscription watch(Consumer<Change> listener);

  /** Ends a watch. */
  interface Subscription extends AutoCloseable {
    @Override
    void close();
  }
}
