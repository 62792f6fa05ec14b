package dev.davit.hook.consul.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.PluginException;
import dev.davit.hook.consul.client.Address;
import dev.davit.hook.consul.client.ConsulAgent;
import dev.davit.hook.consul.client.Settings;
import dev.davit.wire.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;

/** {@code consul connect envoy -bootstrap}, which knows every option of its version of Consul. */
record BootstrapCommand(Path program, Settings settings) {
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final int LONGEST_REASON = 500;

  static Optional<BootstrapCommand> find(Settings settings, Map<String, String> environment)
      throws PluginException {
    String name = settings.program();
    if (name.contains("/") && !Files.isExecutable(Path.of(name))) {
      throw PluginException.fatal("consul.program cannot be run: " + name);
    }
    return (name.contains("/")
            ? Stream.of(Path.of(name))
            : Stream.of(environment.getOrDefault("PATH", "").split(":", -1))
                .filter(folder -> folder.startsWith("/"))
                .map(folder -> Path.of(folder, name)))
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst()
        .map(program -> new BootstrapCommand(program, settings));
  }

  byte[] run(Bootstrap bootstrap, ConsulAgent agent)
      throws PluginException, IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder(
            program.toString(),
            "connect",
            "envoy",
            "-bootstrap",
            "-proxy-id=" + bootstrap.proxyId(),
            "-admin-bind=" + bootstrap.admin(),
            "-grpc-addr=unix://" + bootstrap.grpcSocket());
    builder.environment().clear();
    builder.environment().putAll(variables(bootstrap, agent));
    Process process = builder.start();
    try {
      process.getOutputStream().close();
      FutureTask<byte[]> output = drain(process.getInputStream());
      FutureTask<byte[]> errors = drain(process.getErrorStream());
      if (!process.waitFor(PATIENCE)) {
        throw PluginException.recoverable("consul connect envoy -bootstrap took too long");
      }
      // It may print a notice first.
      String json = new String(output.get(), UTF_8).replaceFirst("(?s)\\A.*?(?m:^)(?=\\{)", "");
      if (process.exitValue() != 0 || Json.readObject(json.getBytes(UTF_8)).isEmpty()) {
        String reason = new String(errors.get(), UTF_8).strip();
        throw PluginException.recoverable(
            "consul connect envoy -bootstrap failed: "
                + reason.substring(0, Math.min(reason.length(), LONGEST_REASON)));
      }
      return json.getBytes(UTF_8);
    } catch (ExecutionException e) {
      throw new IOException("cannot read the output of " + program, e);
    } finally {
      process.destroyForcibly();
    }
  }

  private static FutureTask<byte[]> drain(InputStream stream) {
    FutureTask<byte[]> reading = new FutureTask<>(stream::readAllBytes);
    Thread.ofPlatform().daemon().name("consul bootstrap").start(reading);
    return reading;
  }

  /** The token ends up in the file, so it is never the agent's. */
  private Map<String, String> variables(Bootstrap bootstrap, ConsulAgent agent) {
    Map<String, String> variables = new HashMap<>();
    variables.put("CONSUL_HTTP_ADDR", settings.address().toString());
    variables.put("CONSUL_HTTP_TOKEN", bootstrap.token().orElse(""));
    variables.put("CONSUL_HTTP_AUTH", settings.basicAuth().orElse(""));
    variables.put("CONSUL_NAMESPACE", bootstrap.scope().namespace());
    variables.put("CONSUL_PARTITION", bootstrap.scope().partition());
    if (settings.address().tls()) {
      variables.put("CONSUL_HTTP_SSL", "true");
      variables.put("CONSUL_HTTP_SSL_VERIFY", Boolean.toString(settings.verifiesTls()));
      variables.put("CONSUL_TLS_SERVER_NAME", settings.serverName());
      variables.put("CONSUL_CACERT", file("ca_file"));
      variables.put("CONSUL_CLIENT_CERT", file("cert_file"));
      variables.put("CONSUL_CLIENT_KEY", file("key_file"));
    }
    if (agent.grpcAddress(settings).filter(Address::tls).isPresent()) {
      variables.put(
          "CONSUL_GRPC_CACERT", file(file("grpc_ca_file").isEmpty() ? "ca_file" : "grpc_ca_file"));
    }
    variables.values().removeIf(String::isEmpty);
    return variables;
  }

  private String file(String key) {
    return settings.file(key).map(Path::toString).orElse("");
  }
}
