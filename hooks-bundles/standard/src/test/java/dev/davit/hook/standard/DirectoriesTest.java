package dev.davit.hook.standard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.davit.api.driver.Capability;
import dev.davit.api.files.Directory;
import dev.davit.api.hook.Contribution;
import dev.davit.api.hook.TaskHook;
import dev.davit.testing.Needs;
import dev.davit.testkit.FakeHookContext;
import dev.davit.testkit.FakePluginContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The allocdir and taskdir hooks, on a real file system. */
class DirectoriesTest {
  @TempDir Path dataDir;
  private FakePluginContext node;
  private FakeHookContext task;
  private Path allocation;
  private Path secrets;
  private TaskHook taskdir;

  @BeforeEach
  void prerun() throws Exception {
    Files.setAttribute(dataDir, "unix:mode", 0755);
    node = new FakePluginContext(dataDir.resolve("plugins/hook"));
    allocation = dataDir.resolve("alloc/one");
    secrets = allocation.resolve("web/secrets");
    task = new FakeHookContext(allocation);
    taskdir = new TaskDir().create(task);
    allocdir().create(task).prerun();
  }

  @AfterEach
  void destroy() throws Exception {
    allocdir().create(task).destroy();
    assertThat(allocation).doesNotExist();
    assertThat(mounts()).isEmpty();
  }

  private AllocDir allocdir() {
    AllocDir allocdir = new AllocDir();
    allocdir.start(node);
    return allocdir;
  }

  private List<String> mounts() throws IOException {
    return Files.readAllLines(Path.of("/proc/self/mounts")).stream()
        .filter(line -> line.contains(dataDir.toString()))
        .toList();
  }

  private void needsMounting() throws IOException {
    Directory probe = Directory.of(Files.createDirectory(dataDir.resolve("probe")));
    boolean mayMount = Users.agentIsRoot() && Tmpfs.mount(probe, 1);
    Tmpfs.unmount(probe);
    Needs.that(mayMount, "root, with the right to mount");
  }

  private boolean succeedsAs(String user, String script) throws Exception {
    return new ProcessBuilder(
                "setpriv", "--reuid", user, "--regid=65534", "--clear-groups", "sh", "-ec", script)
            .directory(allocation.toFile())
            .start()
            .waitFor()
        == 0;
  }

  @Test
  void buildsTheFoldersAndNamesThem() throws Exception {
    Contribution given = taskdir.prestart();
    assertThat(Directory.of(allocation).list("alloc")).containsExactly("data", "logs", "tmp");
    assertThat(Directory.of(allocation).list("web")).containsExactly("local", "secrets", "tmp");
    assertThat(given.variables())
        .isEqualTo(
            Map.of(
                "NOMAD_ALLOC_DIR", allocation + "/alloc",
                "NOMAD_TASK_DIR", allocation + "/web/local",
                "NOMAD_SECRETS_DIR", secrets.toString()));
    assertThat(given.isDoneUntilReboot()).isTrue();
    assertThat(task.events()).containsExactly("Task Setup: Building Task Directory");
  }

  @Test
  void aTaskWithItsOwnRootGetsShortPathsAndAClosedFolder() throws Exception {
    task.driverCapabilities().add(Capability.OWN_ROOT);
    assertThat(taskdir.prestart().variables().values())
        .containsExactly("/alloc", "/local", "/secrets");
    assertThat((int) Files.getAttribute(secrets, "unix:mode") & 0777).isEqualTo(0777);
    assertThat((int) Files.getAttribute(secrets.getParent(), "unix:mode") & 0777).isEqualTo(0700);
  }

  @Test
  void mountsSecretsOnceAtTheAskedSize() throws Exception {
    needsMounting();
    task.with("resources", Map.of("secrets", 3));
    taskdir.prestart();
    Files.writeString(secrets.resolve("token"), "kept");
    taskdir.prestart();
    assertThat(mounts()).singleElement().asString().contains("tmpfs", "noexec", "size=3072k");
    assertThat(secrets.resolve("token")).hasContent("kept");
    taskdir.stop();
    assertThat(mounts()).isEmpty();
  }

  @Test
  void onlyTheTasksUserReadsItsSecrets() throws Exception {
    needsMounting();
    task.with("user", "daemon");
    taskdir.prestart();
    assertThat(
            succeedsAs(
                "daemon", "touch web/a web/local/a web/tmp/a web/secrets/a alloc/a alloc/data/a"))
        .isTrue();
    assertThat(succeedsAs("nobody", "cat web/local/a")).isTrue();
    assertThat(succeedsAs("nobody", "cat web/secrets/a")).isFalse();
    assertThat(succeedsAs("nobody", "ls ..")).isFalse();
  }

  @Test
  void stopRemovesOnlySecretsAndIsHarmlessBeforePrestartOrTwice() throws Exception {
    taskdir.stop();
    taskdir.prestart();
    Files.writeString(secrets.resolve("token"), "secret");
    Path result = Files.writeString(allocation.resolve("web/local/result"), "42");
    taskdir.stop();
    taskdir.stop();
    assertThat(secrets).doesNotExist();
    assertThat(result).exists();
  }

  @Test
  void aPlantedLinkIsNeitherBuiltOnNorRemovedThrough() throws Exception {
    Path outside = Files.createDirectories(dataDir.resolve("outside/secrets")).getParent();
    Path marker = Files.writeString(outside.resolve("secrets/marker"), "mine");
    Files.createSymbolicLink(allocation.resolve("web"), outside);
    assertThatIOException().isThrownBy(taskdir::prestart).withMessageContaining("link");
    taskdir.stop();
    allocdir().create(task).destroy();
    assertThat(marker).hasContent("mine");
    assertThat(outside.resolve("local")).doesNotExist();
  }

  @Test
  void aVolumeThatIsStillMountedKeepsItsDataAndTheFolder() throws Exception {
    needsMounting();
    taskdir.prestart();
    Directory volume = Directory.of(Files.createDirectory(allocation.resolve("web/local/volume")));
    Tmpfs.mount(volume, 1);
    Path marker = Files.writeString(volume.path().resolve("marker"), "mine");
    try {
      assertThatIOException()
          .isThrownBy(allocdir().create(task)::destroy)
          .withMessageContaining("mounted on \"volume\"");
      assertThat(marker).hasContent("mine");
    } finally {
      Tmpfs.unmount(volume);
    }
  }

  @Test
  void theSweepKeepsKnownAllocationsAndAnyFiles() throws Exception {
    taskdir.prestart();
    node.allocations().add("one");
    allocdir().recovered();
    assertThat(secrets).exists();

    node.allocations().clear();
    Path result = Files.writeString(allocation.resolve("alloc/data/result"), "42");
    allocdir().recovered();
    assertThat(result).exists();
    assertThat(mounts()).isEmpty();

    Files.delete(result);
    allocdir().recovered();
    assertThat(allocation).doesNotExist();
  }
}
