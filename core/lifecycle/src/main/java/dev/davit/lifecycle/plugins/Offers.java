package dev.davit.lifecycle.plugins;

import dev.davit.api.Plugin;
import dev.davit.api.driver.Driver;
import dev.davit.api.hook.AllocationHookFactory;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.jobspec.PluginDescriptor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceReference;

/** The plugin services that bundles have registered, each asked once what it is. */
final class Offers {
  private final BundleContext context;
  private final Duration deadline;
  private final Descriptors descriptors = new Descriptors();
  private final Set<ServiceReference<?>> registered = ConcurrentHashMap.newKeySet();

  // Only used under the registry's lock.
  private final Map<ServiceReference<?>, Offer> examined = new HashMap<>();
  private final Map<ServiceReference<?>, String> problems = new HashMap<>();

  Offers(BundleContext context, Duration deadline) {
    this.context = context;
    this.deadline = deadline;
  }

  static String filter() {
    return Stream.of(Plugin.class, Driver.class, TaskHookFactory.class, AllocationHookFactory.class)
        .map(type -> "(" + Constants.OBJECTCLASS + "=" + type.getName() + ")")
        .collect(Collectors.joining("", "(|", ")"));
  }

  /** Safe without the registry's lock, so that registering a service never waits for a swap. */
  void add(ServiceReference<?> service) {
    registered.add(service);
  }

  Optional<Offer> remove(ServiceReference<?> service) {
    registered.remove(service);
    problems.remove(service);
    return Optional.ofNullable(examined.remove(service));
  }

  /** Oldest first, since the first to claim a name keeps it. */
  List<ServiceReference<?>> all() {
    return registered.stream()
        .filter(service -> service.getBundle() != null)
        .sorted(Comparator.comparing(service -> (Long) service.getProperty(Constants.SERVICE_ID)))
        .toList();
  }

  /** Reads the descriptors while the agent starts its other bundles. */
  void readAhead() {
    for (ServiceReference<?> service : all()) {
      Bundle bundle = service.getBundle();
      try {
        if (bundle != null) {
          var _ = descriptors.of(bundle);
        }
      } catch (PluginFailure | IllegalStateException _) {
        // It is wrong or gone, which is reported when its plugins are examined.
      }
    }
  }

  Optional<Offer> known(ServiceReference<?> service) {
    return Optional.ofNullable(examined.get(service));
  }

  Optional<String> problem(ServiceReference<?> service) {
    return Optional.ofNullable(problems.get(service));
  }

  void setProblem(ServiceReference<?> service, @Nullable String problem) {
    problems.compute(service, (_, _) -> problem);
  }

  /** All the plugins of some bundles, which must have published those that they describe. */
  List<Offer> of(Set<Bundle> bundles) throws PluginFailure, InterruptedException {
    List<Offer> found = new ArrayList<>();
    for (ServiceReference<?> service : all()) {
      Bundle bundle = service.getBundle();
      if (bundle != null && bundles.contains(bundle)) {
        found.add(examine(service));
      }
    }
    for (Bundle bundle : bundles) {
      for (PluginDescriptor described : descriptors.of(bundle).plugins()) {
        if (found.stream().noneMatch(offer -> offer.name().equals(described.name()))) {
          throw new PluginFailure(
              "its descriptor names \"%s\", but it publishes no such plugin"
                  .formatted(described.name()));
        }
      }
    }
    return found;
  }

  Offer examine(ServiceReference<?> service) throws PluginFailure, InterruptedException {
    Offer offer = examined.get(service);
    if (offer == null) {
      offer = ask(service);
      examined.put(service, offer);
    }
    return offer;
  }

  private Offer ask(ServiceReference<?> service) throws PluginFailure, InterruptedException {
    Bundle bundle = service.getBundle();
    if (bundle == null) {
      throw new PluginFailure("its bundle has stopped");
    }
    Guard guard = new Guard(Offer.label(bundle), deadline);
    try {
      return guard.call(
          () -> {
            if (!(context.getService(service) instanceof Plugin plugin)) {
              throw new PluginFailure("its component " + describe(service) + " failed to activate");
            }
            return Offer.of(plugin, bundle, descriptors.of(bundle)::plugin);
          });
    } catch (RetiredException impossible) {
      throw new IllegalStateException(impossible);
    } finally {
      guard.close();
    }
  }

  static String describe(ServiceReference<?> service) {
    return Objects.toString(service.getProperty("component.name"), "(unnamed)");
  }
}
