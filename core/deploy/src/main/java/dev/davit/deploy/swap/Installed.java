package dev.davit.deploy.swap;

import dev.davit.deploy.files.Jar;
import dev.davit.jobspec.CatalogGate;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.wiring.FrameworkWiring;

/** The framework's bundles. The location of each that is installed here says which jar it is. */
public final class Installed {
  private static final Pattern LOCATION = Pattern.compile("davit:([\\w-]+)/.*");

  private final BundleContext context;
  private final CatalogGate catalog;
  private final Set<String> builtInNames;

  /** The locations of bundles that have not taken over yet, or have been given up. */
  private volatile Set<String> aside = Set.of();

  public Installed(BundleContext context, CatalogGate catalog, Set<String> builtInNames) {
    this.catalog = catalog;
    this.context = context;
    this.builtInNames = builtInNames;
  }

  public List<Bundle> all() {
    Bundle[] bundles = context.getBundles();
    Set<String> hidden = aside;
    return Arrays.stream(bundles)
        .filter(it -> !hidden.contains(it.getLocation()) && it.getState() != Bundle.UNINSTALLED)
        .toList();
  }

  public Optional<Bundle> named(String name) {
    return all().stream().filter(bundle -> name.equals(bundle.getSymbolicName())).findFirst();
  }

  /** The {@link Jar#id} of what runs under a name; empty if nothing does. */
  public String idOf(String name) {
    return named(name).map(this::idOf).orElse("");
  }

  /** Empty for a core bundle. */
  public String idOf(Bundle bundle) {
    Matcher location = LOCATION.matcher(bundle.getLocation());
    if (location.matches()) {
      return location.group(1);
    }
    return builtInNames.contains(String.valueOf(bundle.getSymbolicName())) ? Jar.BUILT_IN : "";
  }

  public boolean isCore(Bundle bundle) {
    return idOf(bundle).isEmpty();
  }

  boolean isAside(Bundle bundle) {
    return aside.contains(bundle.getLocation());
  }

  Bundle installAside(Jar jar) throws IOException, BundleException {
    // One jar can stand beside itself, when it is wired to a new library.
    String location = "davit:" + jar.id() + "/" + UUID.randomUUID();
    move(List.of(location), List.of());
    try (InputStream content = Files.newInputStream(jar.path())) {
      return context.installBundle(location, content);
    } catch (IOException | BundleException failure) {
      move(List.of(), List.of(location));
      throw failure;
    }
  }

  /** In one step, so that nobody sees both versions or neither. */
  void exchange(Collection<Bundle> leaving, Collection<Bundle> arriving) {
    move(
        leaving.stream().map(Bundle::getLocation).toList(),
        arriving.stream().map(Bundle::getLocation).toList());
  }

  void uninstall(Bundle bundle) throws BundleException {
    bundle.uninstall();
    move(List.of(), List.of(bundle.getLocation()));
  }

  private synchronized void move(List<String> hidden, List<String> shown) {
    Set<String> next = new HashSet<>(aside);
    next.addAll(hidden);
    shown.forEach(next::remove);
    catalog.withhold(next);
    aside = next;
  }

  BundleContext context() {
    return context;
  }

  FrameworkWiring wiring() {
    return context.getBundle(Constants.SYSTEM_BUNDLE_ID).adapt(FrameworkWiring.class);
  }
}
