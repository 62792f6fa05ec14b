package dev.davit.http.events;

import dev.davit.store.Change;
import dev.davit.store.State;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The store's latest changes, as a chain that each reader follows at its own pace. States share
 * what is unchanged, so a link costs little; events are made only for whoever reads.
 */
final class ChangeLog implements Consumer<Change> {
  static final int KEPT = 100;

  /** One change and the state before it. */
  record Link(State before, Change change, CompletableFuture<Link> next) {}

  private CompletableFuture<Link> oldest = new CompletableFuture<>();
  private CompletableFuture<Link> coming = oldest;
  private @Nullable State latest;
  private int length;

  @Override
  public synchronized void accept(Change change) {
    // The first change is everything that was there already.
    if (latest != null) {
      Link link = new Link(latest, change, new CompletableFuture<>());
      coming.complete(link);
      coming = link.next();
      if (length == KEPT) {
        oldest = oldest.join().next();
      } else {
        length++;
      }
    }
    latest = change.state();
  }

  synchronized CompletableFuture<Link> oldest() {
    return oldest;
  }
}
