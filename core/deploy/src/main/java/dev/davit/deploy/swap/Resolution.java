package dev.davit.deploy.swap;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.osgi.framework.ServiceRegistration;
import org.osgi.framework.Version;
import org.osgi.framework.hooks.resolver.ResolverHook;
import org.osgi.framework.hooks.resolver.ResolverHookFactory;
import org.osgi.framework.wiring.BundleCapability;
import org.osgi.framework.wiring.BundleRequirement;
import org.osgi.framework.wiring.BundleRevision;
import org.osgi.resource.Namespace;

/** Wires arriving bundles as if the leaving ones had already gone. */
final class Resolution implements ResolverHook {
  private final Installed installed;
  private final Collection<Bundle> arriving;
  private final Collection<Bundle> leaving;

  Resolution(Installed installed, Collection<Bundle> arriving, Collection<Bundle> leaving) {
    this.installed = installed;
    this.arriving = arriving;
    this.leaving = leaving;
  }

  void resolve() throws Obstacle {
    for (Bundle bundle : arriving) {
      refuseCorePackages(bundle);
    }
    ServiceRegistration<?> hook =
        installed.context().registerService(ResolverHookFactory.class, this::hookFor, null);
    try {
      if (!installed.wiring().resolveBundles(arriving)) {
        explain(arriving.stream().filter(it -> it.getState() == Bundle.INSTALLED).toList());
      }
    } finally {
      hook.unregister();
    }
  }

  /** It stays out of others' resolving, which Felix would fail if this hook went meanwhile. */
  private @Nullable ResolverHook hookFor(Collection<BundleRevision> triggers) {
    return triggers.stream().map(BundleRevision::getBundle).anyMatch(arriving::contains)
        ? this
        : null;
  }

  /** A second copy of the API would split the plugins from the core. */
  private void refuseCorePackages(Bundle bundle) throws Obstacle {
    Set<String> ours = Needs.davitPackagesOf(List.of(bundle)).keySet();
    for (String exported : corePackages().keySet()) {
      if (ours.contains(exported)) {
        throw new Obstacle(
            Obstacle.Kind.FAULT,
            bundle.getSymbolicName(),
            "it exports Davit's own package %s, and replacing that needs a restart with a new distribution"
                .formatted(exported));
      }
    }
  }

  private Map<String, Version> corePackages() {
    return Needs.davitPackagesOf(installed.all().stream().filter(installed::isCore).toList());
  }

  private void explain(List<Bundle> unresolved) throws Obstacle {
    for (Bundle bundle : unresolved) {
      List<BundleRequirement> unmet =
          bundle.adapt(BundleRevision.class).getDeclaredRequirements(null).stream()
              .filter(need -> isMandatory(need) && !isMet(need))
              .toList();
      if (!unmet.isEmpty()) {
        throw Needs.explain(bundle.getSymbolicName(), unmet, corePackages());
      }
    }
    // Each need can be met, but not all at once. Only a start makes Felix say why.
    for (Bundle bundle : unresolved) {
      try {
        bundle.start(Bundle.START_TRANSIENT);
      } catch (BundleException clash) {
        throw new Obstacle(
            Obstacle.Kind.CONFLICT,
            bundle.getSymbolicName(),
            "it cannot be wired to the installed bundles: "
                + String.valueOf(clash.getMessage()).replaceAll("\\s+", " "));
      }
    }
  }

  private static boolean isMandatory(BundleRequirement need) {
    Map<String, String> directives = need.getDirectives();
    return directives
            .getOrDefault(
                Namespace.REQUIREMENT_RESOLUTION_DIRECTIVE, Namespace.RESOLUTION_MANDATORY)
            .equals(Namespace.RESOLUTION_MANDATORY)
        && directives
            .getOrDefault(Namespace.REQUIREMENT_EFFECTIVE_DIRECTIVE, Namespace.EFFECTIVE_RESOLVE)
            .equals(Namespace.EFFECTIVE_RESOLVE);
  }

  private boolean isMet(BundleRequirement need) {
    return installed.wiring().findProviders(need).stream().anyMatch(offer -> !isHidden(offer));
  }

  private boolean isHidden(BundleCapability offer) {
    Bundle bundle = offer.getRevision().getBundle();
    return leaving.contains(bundle)
        || bundle.getState() == Bundle.UNINSTALLED
        || (installed.isAside(bundle) && !arriving.contains(bundle));
  }

  @Override
  public void filterMatches(BundleRequirement need, Collection<BundleCapability> offers) {
    if (arriving.contains(need.getRevision().getBundle())) {
      offers.removeIf(this::isHidden);
    }
  }

  @Override
  public void filterSingletonCollisions(
      BundleCapability singleton, Collection<BundleCapability> rivals) {
    if (isHidden(singleton)) {
      rivals.clear();
    }
    rivals.removeIf(this::isHidden);
  }

  @Override
  public void filterResolvable(Collection<BundleRevision> candidates) {
    // Any may resolve.
  }

  @Override
  public void end() {
    // It keeps nothing of one run.
  }
}
