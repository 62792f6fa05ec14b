package dev.davit.hook.consul.client;

import dev.davit.api.PluginException;
import org.jspecify.annotations.Nullable;

/** Hands the settings of the plugin "consul" to the other plugins of its bundle. */
public final class Uplink {
  /** Each version of the bundle has its own. It holds no thread or connection. */
  public static final Uplink OF_BUNDLE = new Uplink();

  private @Nullable Settings settings;
  private @Nullable Consul consul;

  public synchronized void use(Settings next) {
    settings = next;
    consul = null;
  }

  public synchronized Settings settings() throws PluginException {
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
