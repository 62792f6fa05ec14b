package dev.davit.it.bundles;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.davit.it.process.Command;
import dev.davit.it.process.JobFiles;
import dev.davit.it.process.Sandbox;
import dev.davit.testing.Needs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import tools.jackson.databind.JsonNode;

/** The artifact bundle as it is shipped, with the libraries that it embeds. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ArtifactTest {
  private static final String BUNDLE = "dev.davit.hook.artifact";
  private static final String SHOW = "cat local/*/note; exec sleep 600";

  private final Sandbox sandbox = new Sandbox();
  private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private HttpServer server;
  private Deploying node;

  @BeforeAll
  void start() throws Exception {
    sandbox.beforeEach(null);
    sandbox.write("note", "hello\n");
    server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
    server.setExecutor(threads);
    server.createContext(
        "/",
        exchange -> {
          String path = exchange.getRequestURI().getPath();
          boolean stalls = path.equals("/slow/note") && !requests.contains(path);
          requests.add(path);
          byte[] content = Files.readAllBytes(sandbox.path(Path.of(path).getFileName().toString()));
          exchange.sendResponseHeaders(200, content.length);
          exchange.getResponseBody().write(content, 0, stalls ? 1 : content.length);
          exchange.getResponseBody().flush();
          if (!stalls) {
            exchange.close();
          }
        });
    server.start();
    node = Deploying.start(sandbox, "client {\n artifact { http_max_size = \"20kB\" }\n}\n");
  }

  @AfterAll
  void stop() throws Exception {
    try {
      node.removeJobs();
    } finally {
      server.stop(0);
      threads.close();
      sandbox.afterEach(null);
    }
  }

  @Test
  void unpacksEveryFormatAndReadsABucket() throws Exception {
    String pack =
        "tar czf a.tgz note; tar cjf a.tbz2 note; tar cJf a.txz note; tar -H pax --zstd -cf a.tzst note";
    Needs.that(
        sandbox.start(sandbox.command("sh", "-ec", pack)).exitCode() == 0, "bzip2, xz and zstd");
    try (var zip = new ZipOutputStream(Files.newOutputStream(sandbox.path("a.zip")))) {
      zip.putNextEntry(new ZipEntry("note"));
      zip.write("hello\n".getBytes(UTF_8));
    }
    sandbox.write("bucket", "<List><Key>note</Key></List>");
    String blocks =
        Stream.of("tgz", "tbz2", "txz", "tzst", "zip")
            .map(format -> artifact("", "/a." + format, format))
            .collect(Collectors.joining());
    submit(
        "formats",
        blocks + artifact("s3::", "/bucket?aws_access_key_id=a&aws_access_key_secret=b", "s3"));
    awaitOutput("formats", "hello\n".repeat(6));
  }

  @Test
  void aSwapRepeatsOnlyTheUnfinishedDownloadAndLeavesARunningTaskAlone() throws Exception {
    submit("swap", artifact("", "/quick/note", "a") + artifact("", "/slow/note", "b"));
    Command.patiently().until(() -> requests.contains("/slow/note"));

    swapTo("7.0.0");
    awaitOutput("swap", "hello\nhello\n");
    swapTo("8.0.0");

    node.assertUndisturbed("swap");
    assertThat(requests)
        .containsOnlyOnce("/quick/note")
        .filteredOn("/slow/note"::equals)
        .hasSize(2);
    assertThat(node.agent().dataDir().resolve("plugins/artifact/work")).isEmptyDirectory();
    try (Stream<Path> all =
        Files.list(Path.of("/proc/" + node.agent().command().pid() + "/task"))) {
      assertThat(all.map(ArtifactTest::threadName))
          .contains("VM Thread")
          .doesNotContain("artifact");
    }
  }

  @Test
  void failsATaskWhoseArtifactIsOverNomadsSetting() throws Exception {
    sandbox.write("large", "x".repeat(20_001));
    submit("large", artifact("", "/large", "a"));
    JsonNode task =
        node.agent().awaitAllocation("large", "failed").path("TaskStates").path("large");
    assertThat(task.path("Events").toString())
        .contains("Downloading Artifacts", "Failed Artifact Download", "larger than 20.0 kB")
        .doesNotContain("\"Started\"");
  }

  private static String threadName(Path thread) {
    try {
      return Files.readString(thread.resolve("comm")).strip();
    } catch (IOException _) {
      return ""; // It has ended.
    }
  }

  private void swapTo(String version) throws IOException {
    TestBundle.shipped("davit-hook-artifact.jar", version).writeTo(node.file("artifact.jar"));
    node.awaitVersion(BUNDLE, version);
  }

  private String artifact(String prefix, String path, String folder) {
    return "artifact {\n source = \"%shttp://127.0.0.1:%d%s\"\n destination = \"local/%s\"\n}\n"
        .formatted(prefix, server.getAddress().getPort(), path, folder);
  }

  private void submit(String name, String artifacts) throws Exception {
    String once = "restart { attempts = 0 }\nreschedule { attempts = 0 }";
    String job = JobFiles.job("batch", once, JobFiles.task(name, SHOW, artifacts));
    node.agent().submit(job.replace("job \"test\"", "job \"" + name + "\""));
  }

  private void awaitOutput(String job, String output) throws Exception {
    JsonNode allocation =
        Command.patiently()
            .until(
                () -> node.allocationOf(job),
                it -> Deploying.text(it, "ClientStatus").matches("running|failed"));
    assertThat(allocation.path("TaskStates").toString()).contains("\"Started\"");
    Command.patiently()
        .untilAsserted(() -> assertThat(node.agent().stdout(allocation, job)).isEqualTo(output));
  }
}
