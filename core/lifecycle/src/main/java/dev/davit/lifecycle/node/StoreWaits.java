package dev.davit.lifecycle.node;

import dev.davit.lifecycle.plugins.Futures;
import dev.davit.store.Change;
import dev.davit.store.State;
import dev.davit.store.Store;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Blocks a plugin's thread on the store. */
final class StoreWaits {
  private StoreWaits() {}

  /** Returns once the state is as wanted, or after {@code longest}. */
  static void until(Store store, Predicate<State> wanted, Duration longest)
      throws InterruptedException {
    CompletableFuture<Boolean> passed = new CompletableFuture<>();
    Consumer<Change> listener =
        change -> {
          if (wanted.test(change.state())) {
            passed.complete(true);
          }
        };
    try (Store.Subscription _ = store.watch(listener)) {
      Futures.await(passed, Collections.min(List.of(longest, Futures.FOREVER)));
    }
  }
}
