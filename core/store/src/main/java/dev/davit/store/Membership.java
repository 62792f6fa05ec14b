package dev.davit.store;

import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;

/** How this agent stands among those that share the store. One that is alone always leads. */
public interface Membership {
  /** Whether other agents may write to the store too. */
  boolean isShared();

  /** Whether it leads, as far as it knows. Only {@link #fence} makes sure. */
  boolean leads();

  /**
   * Tells the listener whether this agent leads, now and at each change. The rules are those of
   * {@link Store#watch}.
   */
  Store.Subscription watch(Consumer<Boolean> listener);

  /**
   * Lets a write through only if this agent still leads when it is committed.
   *
   * @throws StoreException if it does not lead
   */
  void fence(Transaction transaction);

  /** When it last renewed its lease, or else when it started. Empty for one that is alone. */
  Optional<Instant> renewed();
}
