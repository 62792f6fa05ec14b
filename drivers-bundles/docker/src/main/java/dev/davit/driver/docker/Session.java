package dev.davit.driver.docker;

import dev.davit.api.PluginContext;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/** One start of the driver. Its parts are made when first needed, so an unused one loads none. */
final class Session {
  private record Parts(
      Containers containers, Launcher launcher, NetworkHolders holders, Strays strays) {}

  private final PluginContext context;
  private final Settings settings;
  private @Nullable Engine engine;
  private @Nullable Parts parts;
  private boolean recovered;

  Session(PluginContext context, Settings settings) {
    this.context = context;
    this.settings = settings;
  }

  PluginContext context() {
    return context;
  }

  Settings settings() {
    return settings;
  }

  synchronized Engine engine() {
    if (engine == null) {
      engine = new Engine(settings.address());
    }
    return engine;
  }

  Containers containers() {
    return parts().containers();
  }

  Launcher launcher() {
    return parts().launcher();
  }

  NetworkHolders holders() {
    return parts().holders();
  }

  /** A node that has never made a container has nothing to sweep up until it does. */
  synchronized void recovered() {
    recovered = true;
    if (parts != null) {
      parts.strays().startSweeping();
    } else if (Files.exists(context.stateDirectory().resolve(StateFolder.ATTEMPTS))
        || Files.exists(context.stateDirectory().resolve(StateFolder.NETWORKS))) {
      parts();
    }
  }

  void detach() throws InterruptedException {
    Parts used;
    synchronized (this) {
      used = parts;
    }
    if (used != null) {
      used.containers().detach();
    }
  }

  private synchronized Parts parts() {
    if (parts == null) {
      Labels labels = new Labels(context.node());
      UnusedImages unused = new UnusedImages(context, settings, engine());
      Images images = new Images(context, settings, engine(), unused);
      Containers containers = new Containers(context, settings, engine(), labels, unused);
      NetworkHolders holders = new NetworkHolders(context, settings, engine(), labels, images);
      parts =
          new Parts(
              containers,
              new Launcher(context, settings, engine(), labels, images, containers),
              holders,
              new Strays(context, settings, engine(), labels, containers, holders, unused));
      if (recovered) {
        parts.strays().startSweeping();
      }
    }
    return parts;
  }
}
