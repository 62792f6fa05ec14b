package dev.davit.jobspec.bundles;

import dev.davit.jobspec.Catalog;
import dev.davit.jobspec.CatalogGate;
import dev.davit.jobspec.CatalogSource;
import java.io.IOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.SynchronousBundleListener;
import org.osgi.framework.Version;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The catalog of the installed bundles, in whatever state they are. */
@Component(immediate = true)
public final class InstalledCatalog implements CatalogSource, CatalogGate {
  private static final Logger LOG = LoggerFactory.getLogger(InstalledCatalog.class);
  private static final Comparator<Candidate> PREFERRED =
      Comparator.comparing(Candidate::active)
          .thenComparing(Candidate::version)
          .thenComparingLong(candidate -> candidate.bundle().getBundleId())
          .reversed();

  /** A bundle as it was at one moment, so that it cannot change while it is being sorted. */
  private record Candidate(Bundle bundle, boolean active, Version version) {}

  private final BundleContext context;
  private final AtomicBoolean stale = new AtomicBoolean(true);
  // Synchronous, so that a job submitted just after an install sees the bundle.
  private final SynchronousBundleListener listener = _ -> stale.set(true);
  private Map<String, Catalog> byRevision = Map.of();
  private Catalog current = Catalog.EMPTY;
  private Set<String> withheld = Set.of();

  @Activate
  public InstalledCatalog(BundleContext context) {
    this.context = context;
    context.addBundleListener(listener);
  }

  @Deactivate
  void close() {
    context.removeBundleListener(listener);
  }

  @Override
  public synchronized Catalog current() {
    if (stale.getAndSet(false)) {
      current = rebuild();
    }
    return current;
  }

  @Override
  public synchronized void withhold(Set<String> locations) {
    withheld = Set.copyOf(locations);
    stale.set(true);
  }

  private Catalog rebuild() {
    List<Candidate> candidates = new ArrayList<>();
    for (Bundle bundle : context.getBundles()) {
      if (!withheld.contains(bundle.getLocation())) {
        candidates.add(
            new Candidate(bundle, bundle.getState() == Bundle.ACTIVE, bundle.getVersion()));
      }
    }
    candidates.sort(PREFERRED);
    Map<String, Catalog> read = new HashMap<>();
    Set<String> symbolicNames = new HashSet<>();
    List<Catalog> catalogs = new ArrayList<>();
    for (Candidate candidate : candidates) {
      Bundle bundle = candidate.bundle();
      String revision = bundle.getBundleId() + "@" + bundle.getLastModified();
      Catalog catalog = Objects.requireNonNullElseGet(byRevision.get(revision), () -> read(bundle));
      read.put(revision, catalog);
      if (!catalog.plugins().isEmpty()
          && symbolicNames.add(Objects.toString(bundle.getSymbolicName(), revision))) {
        catalogs.add(catalog);
      }
    }
    byRevision = read;
    return Catalog.merge(catalogs);
  }

  private static Catalog read(Bundle bundle) {
    try {
      URL descriptor = bundle.getEntry(Catalog.DESCRIPTOR);
      return descriptor == null
          ? Catalog.EMPTY
          : Catalog.read(descriptor, (name, borrower) -> borrower.use(bundle.loadClass(name)));
    } catch (IOException | IllegalStateException e) {
      // The latter means that the bundle was uninstalled just now.
      LOG.warn(
          "Skipping the plugin descriptor of {}: {}", bundle.getSymbolicName(), e.getMessage());
      return Catalog.EMPTY;
    }
  }
}
