package dev.davit.lifecycle.plugins;

import dev.davit.api.data.Data;
import dev.davit.api.hook.HookFactory;
import dev.davit.lifecycle.Plugins;
import dev.davit.lifecycle.RefusedException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceEvent;
import org.osgi.framework.ServiceListener;
import org.osgi.framework.ServiceReference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides which of the registered plugins run. One change happens at a time. */
public final class PluginRegistry implements Plugins, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(PluginRegistry.class);

  /** How long boot holds tasks back so that plugins can first sweep up after a crash. */
  private static final Duration SWEEP_BEFORE_STARTS = Duration.ofSeconds(5);

  private final BundleContext context;
  private final PluginHost host;
  private final Roster roster;
  private final Duration deadline;
  private final Offers offers;
  private final Lineup lineup;
  private final ServiceListener listener = this::serviceChanged;
  private final Set<Long> standingBy = ConcurrentHashMap.newKeySet();
  private boolean adopting;
  private boolean closed;
  private volatile List<Listing> listing = List.of();

  public PluginRegistry(
      BundleContext context,
      PluginHost host,
      Roster roster,
      Duration deadline,
      Map<String, Data> settings) {
    this.context = context;
    this.host = host;
    this.roster = roster;
    this.deadline = deadline;
    this.offers = new Offers(context, deadline);
    this.lineup = new Lineup(host, roster, deadline, settings);
  }

  /** Begins to take note of services. None is started before {@link #settle}. */
  public void open() {
    try {
      context.addServiceListener(listener, Offers.filter());
      ServiceReference<?>[] present = context.getServiceReferences((String) null, Offers.filter());
      if (present != null) {
        Arrays.stream(present).forEach(offers::add);
        Thread.startVirtualThread(this::readAhead);
      }
    } catch (InvalidSyntaxException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  /** Under the lock, so that closing waits for it. */
  private synchronized void readAhead() {
    if (!closed) {
      offers.readAhead();
    }
  }

  /** Every bundle has been started: starts their plugins, and lets the tasks at them. */
  public void settle() {
    change(
        () -> {
          adopting = true;
          adoptWaiting();
          Futures.await(lineup.recovered(), SWEEP_BEFORE_STARTS);
          lineup.setOpen(true);
        });
  }

  @Override
  public void close() {
    context.removeServiceListener(listener);
    change(this::detachAll);
  }

  private void detachAll() throws InterruptedException {
    closed = true;
    adopting = false;
    lineup.close();
  }

  private void serviceChanged(ServiceEvent event) {
    ServiceReference<?> service = event.getServiceReference();
    if (event.getType() == ServiceEvent.REGISTERED) {
      offers.add(service);
      Thread.ofVirtual().start(() -> change(this::adoptWaiting));
    } else if (event.getType() == ServiceEvent.UNREGISTERING) {
      // On this thread, so that the plugin has let go before its bundle stops.
      change(() -> withdraw(service));
    }
  }

  private void withdraw(ServiceReference<?> service) throws InterruptedException {
    if (context.getBundle(Constants.SYSTEM_BUNDLE_ID).getState() == Bundle.STOPPING) {
      // The plugin is not missing, and must not be skipped: the next agent carries on.
      detachAll();
    }
    Optional<Offer> offer = offers.remove(service);
    for (RunningPlugin plugin : lineup.running(each -> isSame(each, offer))) {
      lineup.remove(plugin);
      // Its name, or its place in the order, may be what another was refused for.
      offers.all().forEach(other -> offers.setProblem(other, null));
      Thread.ofVirtual().start(() -> change(this::adoptWaiting));
    }
  }

  private void adoptWaiting() throws InterruptedException {
    for (ServiceReference<?> service : offers.all()) {
      if (adopting && isWaiting(service)) {
        try {
          lineup.add(offers.examine(service));
        } catch (PluginFailure failure) {
          LOG.error("Plugin {} is refused: {}", Offers.describe(service), failure.getMessage());
          offers.setProblem(service, failure.getMessage());
        }
      }
    }
  }

  private boolean isWaiting(ServiceReference<?> service) {
    Bundle bundle = service.getBundle();
    return bundle != null
        && !standingBy.contains(bundle.getBundleId())
        && offers.problem(service).isEmpty()
        && lineup.running(offer -> isSame(offer, offers.known(service))).isEmpty();
  }

  // A record's own equals would call into the plugin.
  @SuppressWarnings("ReferenceEquality")
  private static boolean isSame(Offer offer, Optional<Offer> other) {
    return other.isPresent() && other.get() == offer;
  }

  @Override
  public void standBy(Bundle bundle) {
    standingBy.removeIf(id -> context.getBundle(id) == null);
    standingBy.add(bundle.getBundleId());
  }

  @Override
  public Optional<String> conflictOf(Set<Bundle> next, Set<Bundle> previous)
      throws RefusedException {
    List<String> conflicts = new ArrayList<>();
    request(
        () -> {
          List<Offer> arriving = offers.of(next);
          adoptForCheck();
          try {
            checkedLeaving(arriving, previous);
          } catch (PluginFailure conflict) {
            conflicts.add(conflict.getMessage());
          }
        });
    return conflicts.stream().findFirst();
  }

  @Override
  public void takeOver(Set<Bundle> next, Set<Bundle> previous) throws RefusedException {
    request(() -> replace(next, previous, Lineup.Resume.ON_TRIAL));
  }

  @Override
  public void restore(Set<Bundle> next) throws RefusedException {
    request(() -> replace(next, Set.of(), Lineup.Resume.UNTIL_DONE));
  }

  private void replace(Set<Bundle> next, Set<Bundle> previous, Lineup.Resume resume)
      throws PluginFailure, InterruptedException {
    List<Offer> arriving = offers.of(next);
    adoptForCheck();
    swap(checkedLeaving(arriving, previous), arriving, resume, () -> {});
    next.forEach(bundle -> standingBy.remove(bundle.getBundleId()));
    previous.forEach(this::standBy);
  }

  private void swap(
      List<RunningPlugin> leaving, List<Offer> arriving, Lineup.Resume resume, Runnable undo)
      throws PluginFailure, InterruptedException {
    try {
      lineup.swap(leaving, arriving, resume, undo);
    } catch (PluginFailure failure) {
      // An old plugin that did not start again gets a second try, and is listed if that fails.
      adoptWaiting();
      throw failure;
    }
  }

  /** During boot too, names and order are checked against all that will run. */
  private void adoptForCheck() throws PluginFailure, InterruptedException {
    if (closed) {
      throw new PluginFailure("the agent is stopping");
    }
    adopting = true;
    adoptWaiting();
  }

  private List<RunningPlugin> checkedLeaving(List<Offer> arriving, Set<Bundle> previous)
      throws PluginFailure {
    List<RunningPlugin> leaving = lineup.running(offer -> previous.contains(offer.bundle()));
    refuseToAbandon(leaving, arriving);
    lineup.check(arriving, leaving);
    return leaving;
  }

  @Override
  public Duration callDeadline() {
    return deadline;
  }

  @Override
  public Map<String, Data> settings() {
    return lineup.settings();
  }

  private void refuseToAbandon(List<RunningPlugin> leaving, List<Offer> arriving)
      throws PluginFailure {
    for (RunningPlugin plugin : leaving) {
      boolean continued =
          arriving.stream()
              .anyMatch(
                  offer ->
                      offer.name().equals(plugin.name())
                          && offer.kinds().containsAll(plugin.offer().kinds()));
      int tasks = continued ? 0 : tasksOf(plugin.name()).size();
      if (tasks > 0) {
        throw new PluginFailure(
            "it does not provide \"%s\", which %d task(s) use".formatted(plugin.name(), tasks));
      }
    }
  }

  @Override
  public void configure(String name, Map<String, Object> settings) throws RefusedException {
    request(
        () -> {
          Data before = lineup.settings(name);
          Data after = Data.of(settings);
          if (after.equals(before)) {
            return;
          }
          lineup.setSettings(name, after);
          List<RunningPlugin> plugins = lineup.running(offer -> offer.name().equals(name));
          if (plugins.isEmpty()) {
            // The old settings may be why it did not start.
            offers.all().forEach(service -> offers.setProblem(service, null));
            adoptWaiting();
          } else {
            List<Offer> same = List.of(plugins.getFirst().offer());
            swap(plugins, same, Lineup.Resume.ON_TRIAL, () -> lineup.setSettings(name, before));
          }
        });
  }

  /** Never waits for a swap, so that an operator can look at one that is stuck. */
  @Override
  public List<Listing> list() {
    Map<String, String> unavailable = new HashMap<>();
    roster.running().forEach(plugin -> unavailable.put(plugin.name(), plugin.unavailable()));
    return listing.stream()
        .map(
            info ->
                !info.running()
                    ? info
                    : new Listing(
                        info.name(),
                        info.kinds(),
                        info.stage(),
                        info.bundle(),
                        true,
                        unavailable.getOrDefault(info.name(), ""),
                        tasksOf(info.name())))
        .toList();
  }

  private Set<String> tasksOf(String plugin) {
    return host.usersOf(plugin).stream()
        .flatMap(user -> user.tasks().stream())
        .collect(Collectors.toSet());
  }

  private List<Listing> describeAll() {
    List<Listing> all = new ArrayList<>();
    lineup.inOrder().forEach(offer -> all.add(describe(offer, true, "")));
    for (ServiceReference<?> service : offers.all()) {
      Bundle bundle = service.getBundle();
      String problem = offers.problem(service).orElse(null);
      if (problem != null && bundle != null) {
        Listing unknown =
            new Listing(Offers.describe(service), Set.of(), "", bundle, false, problem, Set.of());
        all.add(
            offers.known(service).map(offer -> describe(offer, false, problem)).orElse(unknown));
      }
    }
    return List.copyOf(all);
  }

  private static Listing describe(Offer offer, boolean running, String problem) {
    String stage = offer.plugin() instanceof HookFactory ? offer.position().stage().toString() : "";
    return new Listing(
        offer.name(), offer.kinds(), stage, offer.bundle(), running, problem, Set.of());
  }

  private interface Step {
    void run() throws PluginFailure, InterruptedException;
  }

  private void change(Step step) {
    try {
      request(step);
    } catch (RefusedException refused) {
      LOG.warn("Plugins were left unchanged: {}", refused.getMessage());
    }
  }

  /** On a thread of its own, since an interrupt of the caller must not leave a swap half done. */
  private void request(Step step) throws RefusedException {
    CompletableFuture<Optional<String>> refusal =
        CompletableFuture.supplyAsync(
            () -> perform(step), work -> Thread.ofPlatform().daemon().name("plugins").start(work));
    Optional<String> reason = refusal.join();
    if (reason.isPresent()) {
      throw new RefusedException(reason.get());
    }
  }

  private synchronized Optional<String> perform(Step step) {
    try {
      step.run();
      return Optional.empty();
    } catch (PluginFailure | InterruptedException failure) {
      return Optional.of(String.valueOf(failure.getMessage()));
    } finally {
      listing = describeAll();
      host.pluginsChanged();
    }
  }
}
