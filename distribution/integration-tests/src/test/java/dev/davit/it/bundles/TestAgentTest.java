package dev.davit.it.bundles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.hook.standard.Logs;
import dev.davit.it.process.JobFiles;
import dev.davit.testkit.TestAgent;
import dev.davit.testkit.TestJob;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TestAgentTest {
  private static final String DESCRIPTOR =
      """
      hook "t" {
        config {
          attribute "n" { type = number }
          attribute "word" { default = "usual" }
        }
      }
      """;

  @TempDir Path folder;

  @Test
  void runsAJobInOneLine() throws Exception {
    TestJob job = TestAgent.run(JobFiles.batch("echo öut; echo err >&2"), Logs.class);

    assertThat(job.stdout("t")).isEqualTo("öut\n");
    assertThat(job.stderr("t")).isEqualTo("err\n");
    assertThat(job.events("t")).contains("Terminated: Exit code 0");
  }

  @Test
  void deploysClassesSwapsThemExplainsFailuresAndLeavesNothing() throws Exception {
    Path data;
    long task;
    try (TestAgent agent = TestAgent.start("")) {
      data = agent.dataDirectory();
      assertThatThrownBy(() -> agent.deploy(folder)).hasMessageContaining("has no manifest");
      agent.deploy(unpacked(TestBundle.hook("t", "1.0.0").describing(DESCRIPTOR)));
      String job =
          agent.submit(
              JobFiles.batch(
                  "echo $$; exec sleep 600", "hook \"t\" { n = \"${NOMAD_ALLOC_INDEX}7\" }"));
      agent.await(job, "running");

      agent.swap(Logs.class);

      assertThat(agent.job(job).events("t")).contains("Configured: {n=7, word=usual}");
      assertThat(agent.job(job).events("t")).filteredOn(it -> it.startsWith("Started")).hasSize(1);
      task = Long.parseLong(agent.job(job).stdout("t").strip());
      String failing = agent.submit(JobFiles.batch("echo why; exit 3").replace("test", "other"));
      assertThatThrownBy(() -> agent.await(failing, "complete"))
          .hasMessageContainingAll("is failed", "Exit code 3", "why", "has started");
      assertThatThrownBy(() -> agent.submit("job {")).isInstanceOf(AssertionError.class);
    }
    assertThat(ProcessHandle.of(task)).isEmpty();
    assertThat(data.getParent()).doesNotExist();
  }

  private Path unpacked(TestBundle bundle) throws Exception {
    Path classes = folder.resolve("classes");
    try (FileSystem jar = FileSystems.newFileSystem(bundle.writeTo(folder.resolve("t.jar")));
        Stream<Path> files = Files.walk(jar.getPath("/"))) {
      for (Path file : files.toList()) {
        Files.copy(file, Path.of(classes + file.toString()));
      }
    }
    return classes;
  }
}
