package dev.davit.lifecycle.runner;

import dev.davit.api.EventTypes;
import dev.davit.api.hook.Contribution;
import dev.davit.api.hook.Hook;
import dev.davit.lifecycle.Plugins;
import dev.davit.lifecycle.journal.HookRecord;
import dev.davit.lifecycle.plugins.Backoff;
import dev.davit.lifecycle.plugins.PluginFailure;
import dev.davit.lifecycle.plugins.PluginHost;
import dev.davit.lifecycle.plugins.RetiredException;
import dev.davit.lifecycle.plugins.Roster;
import dev.davit.lifecycle.plugins.RunningPlugin;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes the hooks of one task or allocation through a phase, each phase with its own rules. */
final class HookPipeline<H extends Hook> {
  private static final Logger LOG = LoggerFactory.getLogger(HookPipeline.class);

  /** A phase with no result. */
  interface Step<H> {
    void run(H hook) throws Exception;
  }

  /** A phase that refines a value. */
  interface Refinement<H, T> {
    T apply(H hook, T value) throws Exception;
  }

  private final Scope<H> scope;
  private final Plugins.Kind kind;
  private final Map<String, HookBinding<H>> bindings = new ConcurrentHashMap<>();

  HookPipeline(Scope<H> scope, Plugins.Kind kind) {
    this.scope = scope;
    this.kind = kind;
  }

  Optional<PluginHost.User> userOf(String hook) {
    return scope.ledger().hooks().containsKey(hook) ? Optional.of(binding(hook)) : Optional.empty();
  }

  /** Prestart or prerun: waits for the hooks that are needed, and ends at the first error. */
  void prepare(String phase, HookInstance.Body<H, Contribution> step)
      throws PluginFailure, InterruptedException {
    Set<String> needed = scope.neededHooks();
    enrol(needed, _ -> true);
    String bootId = scope.around().bootId();
    for (String name : enrolled()) {
      if (scope.ledger().hook(name).skipsPrestart(bootId)) {
        continue;
      }
      try {
        use(name, Roster.PATIENT, plugin -> binding(name).prepare(plugin, phase, step, bootId));
      } catch (PluginFailure failure) {
        throw failure.by(name);
      }
    }
  }

  void inOrder(String phase, Supplier<CompletableFuture<?>> giveUp, Step<H> step)
      throws InterruptedException {
    runAll(enrolled(), phase, giveUp, step);
  }

  void inReverse(String phase, Supplier<CompletableFuture<?>> giveUp, Step<H> step)
      throws InterruptedException {
    enrolIfNeverPrepared();
    runAll(enrolled().reversed(), phase, giveUp, step);
  }

  /** A hook that the changed job needs joins now; a merely new one waits for the next start. */
  void update(Supplier<CompletableFuture<?>> giveUp) throws InterruptedException {
    Set<String> needed = scope.neededHooks();
    List<String> before = enrolled();
    enrolOrReport(needed, needed::contains);
    String bootId = scope.around().bootId();
    enrolled().stream()
        .filter(name -> !before.contains(name))
        .forEach(
            name ->
                scope.record(
                    ledger -> ledger.withHook(name, hook -> hook.prepared(hook.given(), bootId))));
    inOrder("update", giveUp, Hook::update);
  }

  <T> T fold(T first, Refinement<H, T> refinement) throws PluginFailure, InterruptedException {
    T value = first;
    for (String name : enrolled()) {
      T before = value;
      value =
          use(
                  name,
                  Roster.IMPATIENT,
                  plugin -> binding(name).ask(plugin, hook -> refinement.apply(hook, before)))
              .orElse(before);
    }
    return value;
  }

  /** Stop or postrun: every hook gets its turn. False if one of them still owes it. */
  boolean end(String phase, Step<H> step) throws InterruptedException {
    enrolIfNeverPrepared();
    return endOwed(phase, step, true);
  }

  void endAtLast(String phase, Step<H> step) throws InterruptedException {
    Backoff backoff = new Backoff();
    do {
      scope.around().roster().pause(backoff);
    } while (!endOwed(phase, step, false));
  }

  private boolean endOwed(String phase, Step<H> step, boolean report) throws InterruptedException {
    boolean all = true;
    for (String name : enrolled().reversed()) {
      if (scope.ledger().hook(name).ended()) {
        continue;
      }
      if (finish(name, phase, step, report)) {
        scope.record(ledger -> ledger.withHook(name, HookRecord::afterEnd));
      } else {
        all = false;
      }
    }
    return all;
  }

  /** In strict reverse order, since a later hook's files may be inside an earlier one's. */
  void destroy(Step<H> step) throws InterruptedException {
    for (String name : enrolled().reversed()) {
      Backoff backoff = new Backoff();
      while (!finish(name, "destroy", step, backoff.isFresh())) {
        scope.around().roster().pause(backoff);
      }
    }
  }

  private boolean finish(String name, String phase, Step<H> step, boolean report)
      throws InterruptedException {
    String problem;
    try {
      if (use(name, Roster.IMPATIENT, plugin -> binding(name).finish(plugin, phase, step))
              .isPresent()
          || isForgiven(name)) {
        scope.endFailure(name, phase);
        return true;
      }
      problem = "no running bundle provides it";
    } catch (PluginFailure failure) {
      problem = failure.getMessage();
    }
    scope.showFailure(name, phase, problem);
    if (report) {
      report(name, phase + " is owed, and will be retried: " + problem);
    }
    return false;
  }

  /** A hook that is gone, was optional and saved nothing must not keep files here for ever. */
  private boolean isForgiven(String name) {
    return scope.runner().state().removeBy() != null
        && !scope.neededHooks().contains(name)
        && scope.ledger().hook(name).state().data().isEmpty();
  }

  private void runAll(
      List<String> names, String phase, Supplier<CompletableFuture<?>> giveUp, Step<H> step)
      throws InterruptedException {
    for (String name : names) {
      try {
        if (use(name, giveUp, plugin -> binding(name).run(plugin, phase, step)).isEmpty()
            && scope.neededHooks().contains(name)) {
          report(name, phase + " did not run, as no running bundle provides the hook");
        }
      } catch (PluginFailure failure) {
        report(name, failure.getMessage());
      }
    }
  }

  private void report(String hook, String problem) {
    String bundle = scope.around().roster().peek(hook).map(RunningPlugin::bundle).orElse("");
    try (var _ = scope.logFields().withBundle(bundle).use()) {
      LOG.warn("Hook {} of allocation {}: {}", hook, scope.runner().id(), problem);
    }
    scope.note(EventTypes.HOOK_FAILED, hook + ": " + problem);
  }

  /** Only a hook that is needed is ever waited for. */
  private <T> Optional<T> use(String name, Supplier<CompletableFuture<?>> giveUp, Roster.Use<T> use)
      throws PluginFailure, InterruptedException {
    Supplier<CompletableFuture<?>> patience =
        () -> (scope.neededHooks().contains(name) ? giveUp : Roster.IMPATIENT).get();
    return scope.around().roster().use(name, patience, () -> scope.noteMissing("hook", name), use);
  }

  /** Teardown reaches every hook that applies, even if the work was stopped before it began. */
  private void enrolIfNeverPrepared() throws InterruptedException {
    if (enrolled().isEmpty()) {
      enrolOrReport(Set.of(), _ -> true);
    }
  }

  private void enrolOrReport(Set<String> needed, Predicate<String> eligible)
      throws InterruptedException {
    try {
      enrol(needed, eligible);
    } catch (PluginFailure failure) {
      scope.note(EventTypes.HOOK_FAILED, failure.getMessage());
    }
  }

  private void enrol(Set<String> needed, Predicate<String> eligible)
      throws PluginFailure, InterruptedException {
    List<String> applying = new ArrayList<>();
    for (String name :
        scope.around().roster().order(kind, needed, hook -> scope.noteMissing("hook", hook))) {
      if (scope.ledger().hooks().containsKey(name)
          || (eligible.test(name) && applies(name, needed.contains(name)))) {
        applying.add(name);
      }
    }
    scope.record(ledger -> ledger.enrolling(applying));
  }

  private boolean applies(String name, boolean needed) throws PluginFailure, InterruptedException {
    try {
      return use(
              name, needed ? Roster.PATIENT : Roster.IMPATIENT, plugin -> applies(plugin, needed))
          .orElse(false);
    } catch (PluginFailure failure) {
      if (needed) {
        throw failure.by(name);
      }
      // Every task is asked, so failing here would let one bundle stop them all.
      report(name, "left out, as it could not say whether it applies: " + failure.getMessage());
      return false;
    }
  }

  /** Asks the plugin only what its descriptor and its class leave open. */
  private boolean applies(RunningPlugin plugin, boolean needed)
      throws PluginFailure, RetiredException, InterruptedException {
    if (!needed && !plugin.offer().descriptor().map(scope::mayConcern).orElse(true)) {
      return false;
    }
    if (plugin.offer().appliesToAll()) {
      return true;
    }
    Callable<Boolean> question = () -> scope.isServedBy(plugin.offer().plugin());
    return needed ? plugin.guard().call(question) : plugin.askInPassing(question);
  }

  private List<String> enrolled() {
    return List.copyOf(scope.ledger().hooks().keySet());
  }

  private HookBinding<H> binding(String name) {
    return bindings.computeIfAbsent(name, _ -> new HookBinding<>(scope, name));
  }
}
