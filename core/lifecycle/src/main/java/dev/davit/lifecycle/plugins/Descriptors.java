package dev.davit.lifecycle.plugins;

import dev.davit.jobspec.Catalog;
import java.io.IOException;
import java.net.URL;
import org.osgi.framework.Bundle;

/** Reads what a bundle's descriptor says of its plugins. */
final class Descriptors {
  private Descriptors() {}

  /** The bundle's own, since during a swap two versions of it are installed. */
  static Catalog of(Bundle bundle) throws PluginFailure {
    URL descriptor = bundle.getEntry(Catalog.DESCRIPTOR);
    try {
      return descriptor == null ? Catalog.EMPTY : Catalog.read(descriptor);
    } catch (IOException mistakes) {
      throw new PluginFailure("its descriptor is wrong: " + mistakes.getMessage());
    }
  }
}
