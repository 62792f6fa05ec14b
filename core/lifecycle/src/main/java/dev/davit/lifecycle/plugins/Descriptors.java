package dev.davit.lifecycle.plugins;

import dev.davit.jobspec.Catalog;
import java.io.IOException;
import java.net.URL;
import java.util.Map;
import java.util.WeakHashMap;
import org.osgi.framework.Bundle;
import org.osgi.framework.wiring.BundleRevision;

/** What bundles' descriptors say of their plugins. Each is read once, however many it names. */
final class Descriptors {
  private final Map<BundleRevision, Catalog> read = new WeakHashMap<>();

  /** The bundle's own, since during a swap two versions of it are installed. */
  synchronized Catalog of(Bundle bundle) throws PluginFailure {
    BundleRevision revision = bundle.adapt(BundleRevision.class);
    Catalog catalog = read.get(revision);
    if (catalog == null) {
      catalog = read(bundle);
      read.put(revision, catalog);
    }
    return catalog;
  }

  private static Catalog read(Bundle bundle) throws PluginFailure {
    URL descriptor = bundle.getEntry(Catalog.DESCRIPTOR);
    try {
      return descriptor == null ? Catalog.EMPTY : Catalog.read(descriptor);
    } catch (IOException mistakes) {
      throw new PluginFailure("its descriptor is wrong: " + mistakes.getMessage());
    }
  }
}
