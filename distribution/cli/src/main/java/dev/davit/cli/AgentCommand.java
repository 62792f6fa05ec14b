package dev.davit.cli;

import dev.davit.cli.console.Console;
import dev.davit.cli.console.Signal;
import dev.davit.cli.remote.LocalAgent;
import dev.davit.config.AgentConfig;
import dev.davit.hcl.Diagnostic;
import dev.davit.hcl.Diagnostics;
import dev.davit.launcher.Agent;
import dev.davit.launcher.AgentException;
import dev.davit.launcher.Causes;
import dev.davit.launcher.DataFolder;
import dev.davit.launcher.Distribution;
import dev.davit.launcher.Distribution.Shelf;
import dev.davit.launcher.HeadStart;
import dev.davit.launcher.Logging;
import dev.davit.launcher.Reloader;
import dev.davit.launcher.config.Configuration;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "agent",
    description = "Run the agent, which takes jobs over Nomad's HTTP API.",
    footer =
        "%nSIGINT and SIGTERM stop the agent and leave its tasks running.%nSIGHUP reloads the plugins' settings, log_level and log_json.")
final class AgentCommand implements Callable<Integer> {
  @Mixin AgentOptions options = new AgentOptions();

  @Option(names = "-log-json", description = "Log one JSON object a line, as log_json does.")
  boolean jsonFlag;

  @Override
  public Integer call() throws AgentException {
    HeadStart.begin();
    Logger log = LoggerFactory.getLogger("agent");
    boolean json = jsonFlag;
    try {
      Diagnostics diagnostics = new Diagnostics();
      Configuration configuration = read(diagnostics);
      json = configuration.logJson();
      if (json) {
        logAsJson(diagnostics, log);
      } else {
        Console.system().show(diagnostics.all());
      }
      if (diagnostics.hasErrors()) {
        return Davit.FAILURE;
      }
      Logging.setLevel(configuration.logLevel());
      serve(Distribution.current(), configuration.agent(), log);
      return 0;
    } catch (AgentException failure) {
      if (!json || !log.isErrorEnabled()) {
        throw failure;
      }
      Logging.setJson(true);
      log.error("{}", failure.getMessage());
      return Davit.FAILURE;
    }
  }

  private Configuration read(Diagnostics diagnostics) throws AgentException {
    Configuration configuration = options.read(diagnostics);
    return jsonFlag ? configuration.withJsonLog() : configuration;
  }

  private static void logAsJson(Diagnostics diagnostics, Logger log) {
    Logging.setJson(true);
    for (Diagnostic diagnostic : diagnostics.all()) {
      boolean isError = diagnostic.severity() == Diagnostic.Severity.ERROR;
      log.atLevel(isError ? Level.ERROR : Level.WARN).log("{}", diagnostic.render());
    }
  }

  private void serve(Distribution distribution, AgentConfig config, Logger log)
      throws AgentException {
    CompletableFuture<Signal> stop = new CompletableFuture<>();
    Signal.INT.handle(() -> stop.complete(Signal.INT));
    Signal.TERM.handle(() -> stop.complete(Signal.TERM));
    CompletableFuture<Reloader> reloader = new CompletableFuture<>();
    Signal.HUP.handleEvenIfIgnored(() -> reloader.join().reload());
    try (DataFolder folder = DataFolder.open(config.dataDir());
        Agent agent = Agent.start(distribution, Shelf.AGENT, config)) {
      agent.releaseTasks();
      reloader.complete(new Reloader(this::read, config, agent));
      try (Closeable _ = announce(config, log)) {
        log.info("{} has started, with its data in {}", Davit.nameAndVersion(), folder.path());
        log.info("Stopping at SIG{}; tasks keep running", agent.await(stop));
      } catch (IOException e) {
        throw new AgentException("cannot release the agent's address", e);
      }
    }
  }

  /** Tells the commands of this machine where the API is. The agent can do without. */
  private static Closeable announce(AgentConfig config, Logger log) {
    try {
      if (config.http().isPresent()) {
        AgentConfig.Http http = config.http().get();
        InetAddress bound = InetAddress.getByName(http.address());
        String host = bound.isAnyLocalAddress() ? "127.0.0.1" : bound.getHostAddress();
        URI address =
            new URI(
                http.tls().isPresent() ? "https" : "http",
                null,
                host,
                http.port(),
                null,
                null,
                null);
        return new LocalAgent(
                config.dataDir(),
                address.toString(),
                http.tls().map(tls -> tls.authorities().orElse(tls.certificate())))
            .announce();
      }
    } catch (IOException | URISyntaxException e) {
      log.warn("Commands will need DAVIT_ADDR and DAVIT_TOKEN: {}", Causes.describe(e));
    }
    return () -> {};
  }
}
