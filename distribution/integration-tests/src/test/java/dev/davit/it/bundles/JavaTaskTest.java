package dev.davit.it.bundles;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.it.process.AgentProcess;
import dev.davit.it.process.Command;
import dev.davit.it.process.JobFiles;
import dev.davit.it.process.Sandbox;
import dev.davit.testing.Needs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

class JavaTaskTest {
  private static final String OWN_JAVA =
      "plugin \"java\" {\n config { java_home = \"%s\" }\n}\n"
          .formatted(System.getProperty("java.home"));
  private static final String TASK =
      """
      task "test" {
        driver = "java"
        config {
          jar_path    = "${NOMAD_ALLOC_DIR}/greeter.jar"
          jvm_options = ["-Xmx16m", "-Xint", "-Dgreeting=hello there"]
          args        = ["/local/go"]
        }
      }
      """;

  @RegisterExtension final Sandbox sandbox = new Sandbox();

  @Test
  void aJarRunsOnThroughSwapsOfItsDriverAndItsLauncherAndAnAgentsDeath() throws Exception {
    Needs.root();
    Deploying first = Deploying.start(sandbox, OWN_JAVA);
    String copy = "cp " + jar() + " $NOMAD_ALLOC_DIR";
    String fetch = JobFiles.task("fetch", copy, "lifecycle { hook = \"prestart\" }");
    first.agent().submit(JobFiles.job("batch", "", fetch + TASK));
    JsonNode allocation = first.agent().awaitAllocation("test", "running");
    Command.patiently().until(() -> first.agent().stdout(allocation, "test").contains("hello"));

    first.agent().swap(sandbox, "davit-driver-java");
    first.agent().swap(sandbox, "davit-driver-exec");
    first.assertUndisturbed("test");
    assertThat(first.agent().command().stderr()).doesNotContain("[WARN]", "\tat ");
    first.agent().command().kill();
    Deploying second = Deploying.start(sandbox, OWN_JAVA);
    second.assertUndisturbed("test");

    AgentProcess agent = second.agent();
    Path folder = agent.dataDir().resolve("alloc").resolve(Deploying.text(allocation, "ID"));
    Files.createFile(folder.resolve("test/local/go"));
    agent.awaitAllocation("test", "complete");
    assertThat(agent.stdout(allocation, "test")).isEqualTo("hello there nobody\ngoodbye\n");
    second.removeJobs();
  }

  private Path jar() throws IOException {
    try (InputStream code = Greeter.class.getResourceAsStream("Greeter.class")) {
      return TestBundle.plainJar()
          .header("Main-Class", Greeter.class.getName())
          .file("dev/davit/it/bundles/Greeter.class", code.readAllBytes())
          .writeTo(sandbox.path("greeter.jar"));
    }
  }
}
