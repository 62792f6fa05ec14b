package dev.davit.lifecycle.plugins;

import dev.davit.lifecycle.Plugins;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The plugins that calls can go to. The registry writes it; everyone else waits on it. */
public final class Roster {
  /** Never give up. */
  public static final Supplier<CompletableFuture<?>> PATIENT = CompletableFuture::new;

  /** Give up at once on a plugin that is missing, though not on one that is being swapped. */
  public static final Supplier<CompletableFuture<?>> IMPATIENT =
      () -> CompletableFuture.completedFuture(true);

  /**
   * The plugins at one moment.
   *
   * @param open false while the agent boots or stops, when nothing can be called missing
   * @param swapping the names whose calls wait for a successor
   */
  record View(
      boolean open,
      Map<String, RunningPlugin> running,
      Set<String> swapping,
      Map<Plugins.Kind, List<String>> order) {}

  /** Some work with a plugin. */
  public interface Use<T> {
    T with(RunningPlugin plugin) throws PluginFailure, RetiredException, InterruptedException;
  }

  private static final class Waiter {
    final Predicate<View> wanted;
    final CompletableFuture<Boolean> changed = new CompletableFuture<>();

    Waiter(Predicate<View> wanted) {
      this.wanted = wanted;
    }
  }

  private final Set<Waiter> waiters = ConcurrentHashMap.newKeySet();
  private volatile View view = new View(false, Map.of(), Set.of(), Map.of());

  void publish(View next) {
    view = next;
    for (Waiter waiter : waiters) {
      if (waiter.wanted.test(next)) {
        waiter.changed.complete(true);
      }
    }
  }

  public boolean isOpen() {
    return view.open();
  }

  /** The plugin of that name right now, to look at rather than to call. */
  public Optional<RunningPlugin> peek(String name) {
    return Optional.ofNullable(view.running().get(name));
  }

  public Collection<RunningPlugin> running() {
    return view.running().values();
  }

  Collection<RunningPlugin> runningOnceOpen() throws InterruptedException {
    return awaitView(View::open, PATIENT.get()).running().values();
  }

  /**
   * The names of one kind of plugin, in the order in which they run, at a moment when none of the
   * needed ones is missing.
   *
   * @param onMissing is told each name that is waited for
   */
  @SuppressWarnings("UnusedVariable") // The last assignment is for the collector.
  public List<String> order(Plugins.Kind kind, Set<String> needed, Consumer<String> onMissing)
      throws InterruptedException {
    while (true) {
      View seen = awaitView(View::open, PATIENT.get());
      Set<String> missing = new TreeSet<>(needed);
      missing.removeAll(seen.running().keySet());
      if (missing.isEmpty()) {
        return seen.order().getOrDefault(kind, List.of());
      }
      seen = null; // Or the wait would keep all its plugins in memory.
      missing.forEach(onMissing);
      awaitView(next -> next.running().keySet().containsAll(missing), PATIENT.get());
    }
  }

  /** Pauses, but only until a plugin comes or goes, since that may be the cure. */
  public void pause(Backoff backoff) throws InterruptedException {
    Waiter waiter = new Waiter(_ -> true);
    waiters.add(waiter);
    try {
      backoff.pauseUnless(waiter.changed);
    } finally {
      waiters.remove(waiter);
    }
  }

  /**
   * Does some work with a plugin, and again with its successor if it is swapped meanwhile.
   *
   * @param giveUp ends the wait for a missing plugin, with an empty result
   * @param onMissing runs when such a wait begins
   */
  public <T> Optional<T> use(
      String name, Supplier<CompletableFuture<?>> giveUp, Runnable onMissing, Use<T> use)
      throws PluginFailure, InterruptedException {
    return use(name, false, giveUp, onMissing, use);
  }

  /** If {@code early}, a plugin that has started is used while the agent still boots. */
  <T> Optional<T> use(
      String name,
      boolean early,
      Supplier<CompletableFuture<?>> giveUp,
      Runnable onMissing,
      Use<T> use)
      throws PluginFailure, InterruptedException {
    Predicate<View> ready = seen -> seen.open() || (early && seen.running().containsKey(name));
    while (true) {
      // A view in a variable would keep every plugin in memory for as long as the work takes.
      RunningPlugin plugin =
          awaitView(seen -> ready.test(seen) && !seen.swapping().contains(name), PATIENT.get())
              .running()
              .get(name);
      if (plugin != null) {
        try {
          return Optional.of(use.with(plugin));
        } catch (RetiredException _) {
          continue;
        }
      }
      CompletableFuture<?> patience = giveUp.get();
      if (patience.isDone()) {
        return Optional.empty();
      }
      onMissing.run();
      awaitView(seen -> seen.running().containsKey(name), patience);
    }
  }

  private View awaitView(Predicate<View> wanted, CompletableFuture<?> giveUp)
      throws InterruptedException {
    while (true) {
      View seen = view;
      if (wanted.test(seen) || giveUp.isDone()) {
        return seen;
      }
      Waiter waiter = new Waiter(wanted);
      waiters.add(waiter);
      try {
        if (!wanted.test(view)) {
          Futures.await(CompletableFuture.anyOf(waiter.changed, giveUp));
        }
      } finally {
        waiters.remove(waiter);
      }
    }
  }
}
