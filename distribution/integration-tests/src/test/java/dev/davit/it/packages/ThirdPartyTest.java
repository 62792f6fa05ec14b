package dev.davit.it.packages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.davit.it.process.AgentProcess;
import dev.davit.it.process.Command;
import dev.davit.it.process.Sandbox;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What someone does who has only the archive and the docs. */
class ThirdPartyTest {
  /** A block of a page whose fence names the file that it replaces. */
  private static final Pattern LISTING = Pattern.compile("(?ms)^```\\w+ (\\S+)\n(.*?)^```$");

  private static final String JOB =
      """
      job "both" {
        group "g" {
          hook "webhook" {
            url = "http://127.0.0.1:%d/${NOMAD_JOB_NAME}"
          }
          task "t" {
            driver = "script"
            config { script = "echo $$ $RUN_ID; exec sleep 600" }
            hook "run-id" {}
          }
        }
      }
      """;

  @RegisterExtension final Sandbox sandbox = new Sandbox();
  private final List<JsonNode> webhooks = new CopyOnWriteArrayList<>();
  private Path home;
  private Maven maven;

  @BeforeEach
  void unpack() throws Exception {
    home = Built.unpack(sandbox);
    maven = Maven.in(sandbox);
  }

  @Test
  void generatedPluginsAreBuiltDeployedAndUpgradedUnderAJobThatUsesThem() throws Exception {
    sandbox.davit("bundle", "new", "driver", "script").exitsWith(0);
    sandbox.davit("bundle", "new", "hook", "run-id").exitsWith(0);
    String example = Sandbox.CHECKOUT.resolve("examples/webhook").toString();
    sandbox.start(sandbox.command("cp", "-R", example, "webhook")).exitsWith(0);
    assertThat(maven.run("script", "package")).contains("Tests run:");
    assertThat(maven.run("run-id", "package")).contains("Tests run:");
    assertThat(maven.run("webhook", "package", "-Ddavit.home=" + home)).contains("Tests run:");

    HttpServer receiver = receiveWebhooks();
    try {
      AgentProcess agent = AgentProcess.start(sandbox, AgentProcess.RAW_EXEC);
      for (String project : List.of("script", "run-id", "webhook")) {
        deploy(agent, project, "1.0.0");
      }
      agent.submit(JOB.formatted(receiver.getAddress().getPort()));
      upgradeUnder(agent, agent.awaitAllocation("both", "running"));
      agent.delete("/v1/job/both");
      Command.patiently().until(() -> webhooks.size() >= 4);
    } finally {
      receiver.stop(0);
    }
    assertThat(webhooks)
        .extracting(body -> body.path("event").asString() + " " + body.path("task").asString())
        .containsExactly("start t", "exit t", "start t", "exit t");
  }

  private void upgradeUnder(AgentProcess agent, JsonNode allocation) throws Exception {
    String first = awaitLines(agent, allocation, 1).getFirst();
    ProcessHandle task = ProcessHandle.of(Long.parseLong(first.split(" ")[0])).orElseThrow();
    String runId = first.split(" ")[1];

    buildSecondVersion("script", "writing-a-driver.md");
    buildSecondVersion("run-id", "writing-a-hook.md");
    deploy(agent, "script", "1.1.0");
    deploy(agent, "run-id", "1.1.0");
    Path webhook = AgentProcess.rebuild(sandbox, sandbox.path("webhook/target/webhook-1.0.0.jar"));
    ProcessBuilder install = sandbox.davitCommand("bundle", "install", webhook.toString());
    install.environment().put("DAVIT_DATA_DIR", agent.dataDir().toString());
    sandbox.start(install).exitsWith(0);

    String id = allocation.path("ID").asString();
    assertThat(task.isAlive()).isTrue();
    assertThat(agent.stdout(allocation, "t")).isEqualTo(first + "\n");

    agent.put("/v1/client/allocation/" + id + "/restart", Map.of());
    assertThat(awaitLines(agent, allocation, 2).getLast()).endsWith(" " + runId);
    assertThat(task.isAlive()).isFalse();
    Command.patiently()
        .untilAsserted(
            () ->
                assertThat(agent.get("/v1/allocation/" + id).path("TaskStates").toString())
                    .contains(runId + " exited with 130", "Running the script with /bin/sh"));
  }

  @Test
  void theArchetypesGiveTheSameProjects() throws Exception {
    Files.createDirectory(sandbox.path("maven"));
    for (String kind : List.of("driver", "hook")) {
      String artifact = "davit-" + kind + "-archetype";
      maven.install(home.resolve("sdk/archetypes"), artifact);
      maven.run(
          "maven",
          System.getProperty("maven.archetypePlugin") + ":generate",
          "-DarchetypeCatalog=local",
          "-DarchetypeGroupId=dev.davit",
          "-DarchetypeArtifactId=" + artifact,
          "-DarchetypeVersion=" + Built.VERSION,
          "-DdavitHome=" + home.toString().replace("&", "&amp;"),
          "-DgroupId=org.acme",
          "-DartifactId=my-" + kind,
          "-Dpackage=org.acme.my" + kind,
          "-Dversion=1.0.0");
      sandbox.davit("bundle", "new", "-group=org.acme", kind, "my-" + kind).exitsWith(0);

      assertThat(filesIn(sandbox.path("maven/my-" + kind)))
          .containsKey("pom.xml")
          .isEqualTo(filesIn(sandbox.path("my-" + kind)));
    }
  }

  private void buildSecondVersion(String project, String page) throws Exception {
    String text = Files.readString(Sandbox.CHECKOUT.resolve("docs").resolve(page));
    assertThat(text).as("a page with code that is not compiled").doesNotContain("```java\n");
    for (MatchResult listing : LISTING.matcher(text).results().toList()) {
      Path file = sandbox.path(project).resolve(listing.group(1));
      assertThat(file).exists();
      Files.writeString(file, listing.group(2));
    }
    Path pom = sandbox.path(project + "/pom.xml");
    Files.writeString(pom, Files.readString(pom).replaceFirst(">1.0.0<", ">1.1.0<"));
    maven.run(project, "package", "-Dmaven.test.skip");
  }

  private void deploy(AgentProcess agent, String project, String version) throws IOException {
    String jar = project + "-" + version + ".jar";
    Files.copy(sandbox.path(project + "/target/" + jar), agent.dataDir().resolve("deploy/" + jar));
    Command.patiently()
        .untilAsserted(
            () ->
                assertThat(agent.get("/v1/bundles").valueStream())
                    .filteredOn(bundle -> bundle.path("State").asString().equals("ACTIVE"))
                    .filteredOn(
                        bundle ->
                            bundle.path("SymbolicName").asString().equals("com.example." + project))
                    .extracting(bundle -> bundle.path("Version").asString())
                    .containsExactly(version));
  }

  private HttpServer receiveWebhooks() throws IOException {
    HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext(
        "/both",
        exchange -> {
          try (exchange) {
            byte[] body = exchange.getRequestBody().readAllBytes();
            webhooks.add(JsonMapper.shared().readTree(new String(body, UTF_8)));
            exchange.sendResponseHeaders(204, -1);
          }
        });
    server.start();
    return server;
  }

  private static List<String> awaitLines(AgentProcess agent, JsonNode allocation, int count) {
    return Command.patiently()
        .until(
            () -> agent.stdout(allocation, "t"), log -> log.matches("(\\d+ \\S+\n){" + count + "}"))
        .lines()
        .toList();
  }

  private static Map<String, String> filesIn(Path folder) throws IOException {
    Map<String, String> texts = new TreeMap<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        texts.put(folder.relativize(file).toString(), Files.readString(file));
      }
    }
    return texts;
  }
}
