package dev.davit.cli.remote;

import dev.davit.client.DavitClient;
import dev.davit.launcher.config.Host;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say which agent to call, and as whom. */
public final class Connection {
  @Option(
      names = "-address",
      paramLabel = "URL",
      order = 100,
      description = "The agent. Overrides DAVIT_ADDR and NOMAD_ADDR.")
  String address = "";

  @Option(
      names = "-token",
      paramLabel = "SECRET",
      order = 101,
      description = "Overrides DAVIT_TOKEN and NOMAD_TOKEN, which other users cannot see.")
  String token = "";

  @Option(
      names = "-data-dir",
      paramLabel = "DIR",
      order = 102,
      description = "Call the agent that runs in this folder, with its admin token.")
  @Nullable Path dataDir;

  @Option(
      names = "-namespace",
      paramLabel = "NAME",
      order = 103,
      description = "The namespace; * is all of them.")
  List<String> namespaces = new ArrayList<>();

  @Option(names = "-region", hidden = true)
  String region = "";

  @Option(
      names = "-ca-cert",
      paramLabel = "FILE",
      order = 104,
      description = "The authorities to trust, as PEM.")
  String caCertificate = "";

  @Option(
      names = "-client-cert",
      paramLabel = "FILE",
      order = 105,
      description = "The certificate to show, as PEM.")
  String clientCertificate = "";

  @Option(names = "-client-key", paramLabel = "FILE", order = 106, description = "Its key, as PEM.")
  String clientKey = "";

  @Option(
      names = "-tls-server-name",
      paramLabel = "NAME",
      order = 107,
      description = "The name to expect in the agent's certificate.")
  String serverName = "";

  @Option(names = "-tls-skip-verify", order = 108, description = "Accept any certificate. Unsafe.")
  @Nullable Boolean skipVerify;

  /** The data folder of the local agent, whether or not one runs there. */
  public Path dataDir(Host host) {
    return dataDir == null ? host.defaultDataDir() : dataDir;
  }

  /** Whether the user has named an agent, or one runs on this machine. */
  boolean knowsAgent(Host host) {
    return dataDir != null
        || !address.isEmpty()
        || !address(host.environment()).isEmpty()
        || LocalAgent.find(dataDir(host)).isPresent();
  }

  DavitClient.Builder settings(Host host) {
    // Flags go by the names of their variables, and override those.
    Map<String, String> settings = new HashMap<>(host.environment());
    Optional<LocalAgent> local = LocalAgent.find(dataDir(host));
    if (dataDir != null) {
      if (local.isEmpty()) {
        throw new CommandException(
            "no agent runs in " + dataDir + ", or you may not read that folder");
      }
      // The environment's address and token are meant for some other agent.
      settings.keySet().removeAll(Set.of("DAVIT_ADDR", "NOMAD_ADDR", "DAVIT_TOKEN", "NOMAD_TOKEN"));
    }
    override(settings, "ADDR", address);
    override(settings, "TOKEN", token);
    override(settings, "NAMESPACE", namespaces.isEmpty() ? "" : namespaces.getLast());
    override(settings, "REGION", region);
    override(settings, "CACERT", caCertificate);
    override(settings, "CLIENT_CERT", clientCertificate);
    override(settings, "CLIENT_KEY", clientKey);
    override(settings, "TLS_SERVER_NAME", serverName);
    override(settings, "SKIP_VERIFY", skipVerify == null ? "" : skipVerify.toString());

    DavitClient.Builder client = DavitClient.builder();
    String named = address(settings);
    if (local.isPresent() && (named.isEmpty() || local.get().isAt(named))) {
      override(settings, "ADDR", local.get().address());
      client.token(local.get().token().orElse(""));
      if (local.get().caFile().isPresent()) {
        client.caCertificate(local.get().caFile().get());
      }
    }
    return client.environment(settings);
  }

  private static String address(Map<String, String> settings) {
    String own = settings.getOrDefault("DAVIT_ADDR", "");
    return own.isEmpty() ? settings.getOrDefault("NOMAD_ADDR", "") : own;
  }

  private static void override(Map<String, String> settings, String name, String value) {
    if (!value.isEmpty()) {
      settings.put("DAVIT_" + name, value);
    }
  }
}
