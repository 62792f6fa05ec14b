package dev.davit.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.data.Data;
import dev.davit.api.files.Directory;
import dev.davit.wire.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** The process behind a {@link TestAgent}, and its HTTP API. */
final class AgentProcess implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final String JAVA_HOME = System.getProperty("java.home");
  private static final String BASE =
      """
      client { network_interface = "lo" }
      plugin "raw_exec" {
        config { enabled = true }
      }
      """;

  private final Path folder;
  private final int port;
  private final Process process;
  private final HttpClient http;

  AgentProcess(String configuration) throws IOException {
    String program = program().toString();
    folder = Files.createTempDirectory("davit-test-").toRealPath();
    Directory.of(folder).createFolder("", 0711); // Tasks may run as other users.
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Files.writeString(folder.resolve("1-base.hcl"), BASE + "ports { http = " + port + " }");
    Files.writeString(folder.resolve("2-test.hcl"), configuration);
    ProcessBuilder command =
        new ProcessBuilder(
            program, "agent", "-config=" + folder, "-data-dir=" + folder.resolve("data"));
    Map<String, String> variables = command.environment();
    variables.keySet().retainAll(Set.of("PATH", "DAVIT_JAVA_OPTS"));
    variables.put("JAVA_HOME", JAVA_HOME);
    variables.put("HOME", folder.toString());
    variables.put("CONSUL_HTTP_ADDR", "unix://" + folder.resolve("no-consul"));
    variables.put("DOCKER_HOST", "unix://" + folder.resolve("no-docker"));
    // The JDK's caches would otherwise pass for leaks.
    variables.merge("DAVIT_JAVA_OPTS", " -XX:SoftRefLRUPolicyMSPerMB=0", String::concat);
    process =
        command.redirectErrorStream(true).redirectOutput(folder.resolve("log").toFile()).start();
    http = HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
  }

  private static Path program() {
    return Optional.ofNullable(System.getProperty("davit.home", System.getenv("DAVIT_HOME")))
        .map(home -> Path.of(home, "bin/davit").toAbsolutePath())
        .filter(Files::isExecutable)
        .orElseThrow(
            () ->
                new AssertionError(
                    "set the property davit.home, or DAVIT_HOME, to the folder that has bin/davit"));
  }

  void awaitReady() throws Exception {
    await("the agent's start", () -> log().contains("has started"));
    await(
        "a ready node",
        () -> list("nodes").stream().anyMatch(node -> node.text("Status").equals("ready")));
  }

  Path dataDirectory() {
    return folder.resolve("data");
  }

  boolean holdsAllocations() throws IOException {
    Path allocations = dataDirectory().resolve("alloc");
    return Files.exists(allocations) && !Directory.of(allocations).list("").isEmpty();
  }

  String log() {
    try {
      return new String(Files.readAllBytes(folder.resolve("log")), UTF_8);
    } catch (IOException failure) {
      throw new AssertionError("the agent's log has gone", failure);
    }
  }

  AssertionError failure(String message) {
    return new AssertionError(message + "\nThe agent's log:\n" + log());
  }

  byte[] call(String method, String path, byte[] body) throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/v1/" + path))
            .version(HttpClient.Version.HTTP_1_1)
            .timeout(PATIENCE)
            .header("Content-Type", "application/json")
            .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
    Path token = dataDirectory().resolve("admin.token");
    if (Files.exists(token)) {
      request.header("X-Nomad-Token", Files.readString(token).strip());
    }
    var reply = http.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
    if (reply.statusCode() != 200) {
      throw failure(new String(reply.body(), UTF_8));
    }
    return reply.body();
  }

  List<Data> list(String path) throws IOException, InterruptedException {
    Object items = Json.read(call("GET", path, new byte[0])).orElseThrow();
    return Data.EMPTY.with("items", items).blocks("items");
  }

  void await(String what, Callable<Boolean> condition) throws Exception {
    await(what, condition, () -> "");
  }

  void await(String what, Callable<Boolean> condition, Callable<String> details) throws Exception {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!condition.call()) {
      if (process.waitFor(20, TimeUnit.MILLISECONDS)) {
        throw failure("the agent ended with code " + process.exitValue());
      }
      if (Instant.now().isAfter(deadline)) {
        throw failure("waited in vain for " + what + ". " + details.call());
      }
    }
  }

  /** How many class loaders have a class of this name, after a full collection. */
  long copiesInMemory(Class<?> type) throws IOException, InterruptedException {
    Path script = folder.resolve("commands");
    Files.writeString(script, "GC.run\nVM.class_hierarchy " + type.getName() + "\n");
    Process jcmd =
        new ProcessBuilder(JAVA_HOME + "/bin/jcmd", "" + process.pid(), "-f", script.toString())
            .redirectErrorStream(true)
            .start();
    String answer = new String(jcmd.getInputStream().readAllBytes(), UTF_8);
    if (jcmd.waitFor() != 0) {
      throw failure("jcmd failed: " + answer);
    }
    long copies = answer.lines().filter(line -> line.contains("-" + type.getName() + "/")).count();
    if (copies == 0) {
      throw failure("the agent has not loaded " + type.getName());
    }
    return copies;
  }

  /** A folder with allocations stays, since only it leads to their tasks. */
  @Override
  public void close() throws IOException {
    http.shutdownNow();
    process.destroy();
    process.onExit().completeOnTimeout(process, PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
    process.destroyForcibly().onExit().join();
    if (!holdsAllocations()) {
      Directory.of(folder).delete("");
    }
  }
}
