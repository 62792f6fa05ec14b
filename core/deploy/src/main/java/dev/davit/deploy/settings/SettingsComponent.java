package dev.davit.deploy.settings;

import dev.davit.api.data.Data;
import dev.davit.config.PluginSettings;
import dev.davit.deploy.service.SecondChance;
import dev.davit.lifecycle.Plugins;
import dev.davit.lifecycle.RefusedException;
import dev.davit.store.StoreException;
import java.io.IOException;
import java.util.Dictionary;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.osgi.service.cm.Configuration;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.cm.ConfigurationEvent;
import org.osgi.service.cm.ConfigurationListener;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps each plugin's settings in Configuration Admin, and the plugin in step with them. Settings
 * that a plugin refuses are taken back, so what is there is what it runs with.
 */
@Component(immediate = true)
public final class SettingsComponent implements PluginSettings, ConfigurationListener {
  private static final Logger LOG = LoggerFactory.getLogger(SettingsComponent.class);
  private static final String PID = "dev.davit.plugin.";

  /** Any bundle may read it. */
  private static final String UNBOUND = "?";

  private final ConfigurationAdmin admin;
  private final Plugins plugins;
  private final SecondChance deployment;
  private final Map<String, Data> accepted = new HashMap<>();

  @Activate
  public SettingsComponent(
      @Reference ConfigurationAdmin admin,
      @Reference Plugins plugins,
      @Reference SecondChance deployment)
      throws IOException {
    this.admin = admin;
    this.plugins = plugins;
    this.deployment = deployment;
    accepted.putAll(plugins.settings());
    for (String name : accepted.keySet()) {
      write(name, acceptedFor(name));
    }
  }

  @Override
  public synchronized Optional<String> replace(Map<String, Map<String, Object>> wanted) {
    Map<String, Data> before = Map.copyOf(accepted);
    Set<String> names = new TreeSet<>(before.keySet());
    names.addAll(wanted.keySet());
    for (String name : names) {
      Optional<String> refusal = change(name, Data.of(wanted.getOrDefault(name, Map.of())));
      if (refusal.isPresent()) {
        for (String changed : names) {
          change(changed, before.getOrDefault(changed, Data.EMPTY))
              .ifPresent(why -> LOG.error("Could not go back to the old settings: {}", why));
        }
        return refusal;
      }
    }
    if (!accepted.equals(before)) {
      deployment.retryRejected();
    }
    return Optional.empty();
  }

  private Optional<String> change(String name, Data settings) {
    try {
      if (!settings.equals(acceptedFor(name))) {
        write(name, settings);
        follow(name);
      }
      return Optional.empty();
    } catch (IOException | IllegalArgumentException | RefusedException failure) {
      return Optional.of("plugin \"" + name + "\": " + failure.getMessage());
    }
  }

  @Override
  public synchronized void configurationEvent(ConfigurationEvent event) {
    if (event.getPid().startsWith(PID)) {
      try {
        if (follow(event.getPid().substring(PID.length()))) {
          deployment.retryRejected();
        }
      } catch (IOException | RefusedException failure) {
        LOG.error("The change to {} is taken back: {}", event.getPid(), failure.getMessage());
      }
    }
  }

  /** Whether anything changed. */
  private boolean follow(String name) throws IOException, RefusedException {
    Dictionary<String, Object> properties = configurationOf(name).getProperties();
    try {
      Data settings = properties == null ? Data.EMPTY : ConfigurationForm.read(properties);
      if (settings.equals(acceptedFor(name))) {
        return false;
      }
      plugins.configure(name, settings.toMap());
      accepted.put(name, settings);
      return true;
    } catch (RefusedException | IllegalArgumentException | StoreException refused) {
      write(name, acceptedFor(name));
      throw new RefusedException(String.valueOf(refused.getMessage()));
    }
  }

  private Data acceptedFor(String name) {
    return accepted.getOrDefault(name, Data.EMPTY);
  }

  private void write(String name, Data settings) throws IOException {
    configurationOf(name).update(ConfigurationForm.of(settings));
  }

  private Configuration configurationOf(String name) throws IOException {
    return admin.getConfiguration(PID + name, UNBOUND);
  }
}
