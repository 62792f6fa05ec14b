package dev.davit.it.process;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.client.DavitClient;
import dev.davit.testing.NetworkNamespace;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** {@code davit agent} on a free loopback port, with its data in a sandbox. */
public record AgentProcess(Command command, int port, Path dataDir) {
  public static final String RAW_EXEC = "plugin \"raw_exec\" {\n config { enabled = true }\n}\n";

  private static final JsonMapper JSON = JsonMapper.shared();
  private static final HttpClient CLIENT =
      HttpClient.newBuilder()
          .proxy(HttpClient.Builder.NO_PROXY)
          .version(HttpClient.Version.HTTP_1_1)
          .build();

  /** Returns once the node is ready. The wrapper is a command that runs the agent's. */
  public static AgentProcess start(Sandbox sandbox, String configuration, String... wrapper)
      throws Exception {
    return start(sandbox, freePort(), configuration, wrapper);
  }

  /** Runs it inside the namespace. Its port is the same there and on the test's loopback. */
  public static AgentProcess start(
      Sandbox sandbox, NetworkNamespace network, String configuration, String... wrapper)
      throws Exception {
    String[] inside = network.command(wrapper).toArray(String[]::new);
    return start(sandbox, network.sharedPort(), configuration, inside);
  }

  private static AgentProcess start(
      Sandbox sandbox, int port, String configuration, String... wrapper) throws Exception {
    Command command = launch(sandbox, port, configuration, wrapper).awaitStderr("has started");
    AgentProcess agent = new AgentProcess(command, port, sandbox.dataDir());
    Command.patiently()
        .ignoreExceptions()
        .until(() -> agent.get("/v1/nodes").findValuesAsString("Status").contains("ready"));
    return agent;
  }

  /** Starts one that may well fail. */
  public static Command launch(Sandbox sandbox, int port, String configuration, String... wrapper)
      throws IOException {
    sandbox.write(
        "base.hcl", "ports { http = " + port + " }\nclient { network_interface = \"lo\" }");
    sandbox.write("agent.hcl", configuration);
    ProcessBuilder agent =
        sandbox.davitCommand(
            "agent",
            "-config",
            "base.hcl",
            "-config=agent.hcl",
            "-data-dir",
            sandbox.dataDir().toString());
    agent.command().addAll(0, List.of(wrapper));
    return sandbox.start(agent);
  }

  public static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  /** Empty if the agent wrote none. */
  public String token() throws IOException {
    Path file = dataDir.resolve("admin.token");
    return Files.exists(file) ? Files.readString(file).strip() : "";
  }

  public HttpResponse<String> call(String method, String path, String body, String token)
      throws Exception {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
            .timeout(Duration.ofSeconds(60))
            .header("Content-Type", "application/json")
            .method(method, BodyPublishers.ofString(body));
    if (!token.isEmpty()) {
      request.header("X-Nomad-Token", token);
    }
    return CLIENT.send(request.build(), BodyHandlers.ofString());
  }

  public JsonNode get(String path) throws Exception {
    return successful(call("GET", path, "", token()));
  }

  public JsonNode put(String path, Object body) throws Exception {
    return successful(call("PUT", path, JSON.writeValueAsString(body), token()));
  }

  public JsonNode delete(String path) throws Exception {
    return successful(call("DELETE", path, "", token()));
  }

  public String stdout(JsonNode allocation, String task) throws Exception {
    String path =
        "/v1/client/fs/logs/%s?task=%s&type=stdout&plain=true"
            .formatted(allocation.path("ID").asString(), task);
    return call("GET", path, "", token()).body();
  }

  public JsonNode submit(String hcl) throws Exception {
    JsonNode job = put("/v1/jobs/parse", Map.of("JobHCL", hcl, "Canonicalize", true));
    return put("/v1/jobs", Map.of("Job", job));
  }

  /** A copy of a built-in bundle that counts as another build. */
  public static Path rebuild(Sandbox sandbox, String artifact) throws IOException {
    return rebuild(sandbox, Sandbox.HOME.resolve("bundles/plugins/" + artifact + ".jar"));
  }

  public static Path rebuild(Sandbox sandbox, Path bundle) throws IOException {
    String build = UUID.randomUUID().toString();
    Path jar = Files.copy(bundle, sandbox.path(build + ".jar"));
    try (FileSystem content = FileSystems.newFileSystem(jar)) {
      Files.writeString(content.getPath("build"), build);
    }
    return jar;
  }

  /** Deploys a rebuild of a built-in bundle, and returns once it has taken over. */
  public void swap(Sandbox sandbox, String artifact) throws Exception {
    Path jar = rebuild(sandbox, artifact);
    DavitClient.builder()
        .address("http://127.0.0.1:" + port)
        .token(token())
        .build()
        .put("bundles")
        .body(Files.readAllBytes(jar), "application/java-archive")
        .send();
  }

  /** Waits until the job's first allocation has this client status, and gives it. */
  public JsonNode awaitAllocation(String job, String status) {
    return Command.patiently()
        .until(
            () -> get("/v1/job/" + job + "/allocations").path(0),
            allocation -> allocation.path("ClientStatus").asString("").equals(status));
  }

  private static JsonNode successful(HttpResponse<String> response) {
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return JSON.readTree(response.body());
  }
}
