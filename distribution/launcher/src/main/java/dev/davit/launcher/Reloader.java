package dev.davit.launcher;

import dev.davit.config.AgentConfig;
import dev.davit.config.PluginSettings;
import dev.davit.hcl.Diagnostics;
import dev.davit.launcher.config.Configuration;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the configuration again, and applies what can change while the agent runs. */
public final class Reloader {
  private static final Logger LOG = LoggerFactory.getLogger("agent");

  /** Reads the files as they are now. */
  public interface Reader {
    Configuration read(Diagnostics diagnostics) throws AgentException;
  }

  private final Reader reader;
  private final AgentConfig atStart;
  private final Agent agent;

  public Reloader(Reader reader, AgentConfig atStart, Agent agent) {
    this.reader = reader;
    this.atStart = atStart;
    this.agent = agent;
  }

  /** Changes all or nothing, and logs which. */
  public synchronized void reload() {
    try {
      Diagnostics diagnostics = new Diagnostics();
      Configuration next = reader.read(diagnostics);
      if (diagnostics.hasErrors()) {
        throw new AgentException(diagnostics.render().strip());
      }
      diagnostics.all().forEach(warning -> LOG.warn("{}", warning.render()));
      Optional<String> refusal =
          agent
              .findService(PluginSettings.class)
              .orElseThrow(() -> new AgentException("Configuration Admin is not running"))
              .replace(next.agent().plugins());
      if (refusal.isPresent()) {
        throw new AgentException(refusal.get());
      }
      Logging.setLevel(next.logLevel());
      Logging.setJson(next.logJson());
      if (needsRestart(next.agent())) {
        LOG.warn(
            "Only plugin settings, log_level and log_json are reloaded; the other changes need a restart");
      }
      LOG.info("Reloaded the configuration");
    } catch (AgentException refused) {
      LOG.error(
          "The configuration was not reloaded, and nothing has changed: {}", refused.getMessage());
    }
  }

  private boolean needsRestart(AgentConfig next) {
    return !next.dataDir().equals(atStart.dataDir())
        || !next.region().equals(atStart.region())
        || !next.client().equals(atStart.client())
        || !next.http().equals(atStart.http());
  }
}
