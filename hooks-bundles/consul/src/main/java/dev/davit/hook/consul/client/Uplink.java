package dev.davit.hook.consul.client;

import dev.davit.api.PluginException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Hands the settings of the plugin "consul" to the other plugins of its bundle. */
public final class Uplink {
  /** Each version of the bundle has its own. It holds no thread or connection. */
  public static final Uplink OF_BUNDLE = new Uplink();

  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private @Nullable Settings settings;
  private @Nullable Consul consul;

  public synchronized void use(Settings next) {
    settings = next;
    consul = null;
    notifyAll();
  }

  /** In a swap, the others may start a moment before that plugin does. */
  public synchronized Settings settings() throws PluginException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    try {
      while (settings == null && deadline - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    if (settings == null) {
      throw PluginException.recoverable("the plugin \"consul\" has not started");
    }
    return settings;
  }

  public synchronized Consul consul() throws PluginException {
    if (consul == null) {
      consul = new Consul(settings());
    }
    return consul;
  }
}
