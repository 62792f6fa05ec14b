package dev.davit.hook.template;

import static dev.davit.hook.template.Rig.template;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.files.Directory;
import dev.davit.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where templates read and write. The marker lies beside the allocation. */
class TemplateFilesTest {
  @TempDir Path root;
  private Rig rig;
  private Path marker;

  @BeforeEach
  void prepare() throws Exception {
    rig = new Rig(root);
    marker =
        Files.writeString(
            Files.createDirectory(root.resolve("outside")).resolve("marker"), "marked");
  }

  @AfterEach
  void nothingTouchedTheMarker() throws Exception {
    rig.close();
    assertThat(marker).hasContent("marked");
    assertThat(marker.getParent().toFile().list()).containsExactly("marker");
  }

  @ParameterizedTest
  @CsvSource({
    "local/a/b/c, web/local/a/b/c",
    "/etc/app.conf, web/etc/app.conf",
    "../alloc/x, alloc/x",
    "${HOST}/local/x, web/local/x",
    "${INSIDE}/x, alloc/x"
  })
  void aDestinationIsAsTheTaskSeesIt(String destination, String place) throws Exception {
    Rig.Work task = rig.task(template(destination, "text", "noop"));
    task.context.variables().putAll(Map.of("HOST", task.folder.toString(), "INSIDE", "/alloc"));
    task.start();

    assertThat(task.folder.resolveSibling(place)).hasContent("text");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"../../outside/marker", "ABSOLUTE", "../other/secrets/x", ".", "/local/../../x"})
  void aPathThatLeadsOutOnceExpandedFailsTheTask(String path) throws Exception {
    for (Data block :
        List.of(
            template("${P}", "text", "noop"),
            template("local/x", "", "noop").with("source", "${P}"),
            template("local/x", "{{file (env `P`)}}", "noop"))) {
      Rig.Work task = rig.task(block);
      task.context.variables().put("P", path.replace("ABSOLUTE", marker.toString()));

      assertThatThrownBy(task::start).hasMessageContaining("the task's folder");
      assertThat(task.folder.resolve("local/x")).doesNotExist();
    }
  }

  @Test
  void aLinkInPlaceOfTheFileIsReplacedAndOneOnTheWayIsRefused() throws Exception {
    Rig.Work task = rig.task(template("local/conf/marker", "text", "noop"));
    task.context.with("restart", Map.of("render_templates", true));
    Path file = task.folder.resolve("local/conf/marker");
    task.start();

    Files.delete(file);
    Files.createSymbolicLink(file, marker);
    task.start();
    assertThat(Files.isSymbolicLink(file)).isFalse();
    assertThat(file).hasContent("text");

    Files.delete(file);
    Files.delete(file.getParent());
    Files.createSymbolicLink(file.getParent(), marker.getParent());
    assertThatThrownBy(task::start)
        .isInstanceOf(PluginException.class)
        .hasMessageContaining("link");
  }

  @ParameterizedTest
  @ValueSource(strings = {"local/file", "local/folder/marker"})
  void noLinkIsRead(String path) throws Exception {
    for (Data block :
        List.of(
            template("local/x", "", "noop").with("source", path),
            template("local/x", "{{file `" + path + "`}}", "noop"))) {
      Rig.Work task = rig.task(block);
      Files.createSymbolicLink(task.folder.resolve("local/file"), marker);
      Files.createSymbolicLink(task.folder.resolve("local/folder"), marker.getParent());

      assertThatThrownBy(task::start).hasMessageContaining("link");
      assertThat(task.folder.resolve("local/x")).doesNotExist();
    }
  }

  @Test
  void aFolderThatKeepsTurningIntoALinkLeadsNowhere() throws Exception {
    Rig.Work task = rig.task(template("local/conf/marker", "text", "noop"));
    Path local = task.folder.resolve("local");
    Path link = Files.createSymbolicLink(local.resolve("link"), marker.getParent());
    Path real = Files.createDirectory(local.resolve("real"));
    Thread swapper =
        Thread.ofPlatform()
            .start(
                () -> {
                  while (!Thread.currentThread().isInterrupted()) {
                    for (Path one : List.of(link, real)) {
                      if (one.toFile().renameTo(local.resolve("conf").toFile())) {
                        local.resolve("conf").toFile().renameTo(one.toFile());
                      }
                    }
                  }
                });
    try {
      for (int i = 0; i < 50; i++) {
        task.hook.detach();
        task.hook = rig.hookFor(task.context);
        try {
          task.hook.prestart();
        } catch (PluginException e) {
          assertThat(e).hasMessageStartingWith("local/conf/marker: ");
        }
      }
    } finally {
      swapper.interrupt();
      swapper.join();
    }
  }

  @Test
  void bytesModeAndOwnerAreAsAsked() throws Exception {
    Needs.root();
    Rig.Work task =
        rig.task(
            template("local/x", "{{base64Decode `/wCA`}}", "noop")
                .with("perms", "440")
                .with("uid", 1234)
                .with("gid", 4321));
    task.start();

    Path file = task.folder.resolve("local/x");
    assertThat(file).hasBinaryContent(new byte[] {-1, 0, -128});
    assertThat(Files.readAttributes(file, "unix:mode,uid,gid"))
        .isEqualTo(Map.of("mode", 0100440, "uid", 1234, "gid", 4321));
  }

  @Test
  void aSourceThatItsOutputReplacesIsRenderedAgainAfterASwap() throws Exception {
    rig.set("a", "1");
    Rig.Work task = rig.task(template("local/x", "", "noop").with("source", "local/x"));
    Files.writeString(task.folder.resolve("local/x"), "a={{key `a`}}");
    task.start();
    task.detach();
    task.resume();
    rig.set("a", "2");

    task.awaitFile("local/x", "a=2");
  }

  @Test
  void aFileIsAwaitedAndFollowed() throws Exception {
    Rig.Work task =
        rig.task(
            template("local/x", "{{file `local/y`}}{{file `../alloc/new/z`}}", "noop"),
            template("local/y", "y", "noop"));
    var started = task.startLater();
    task.awaitEvent("Template: Missing: the file ../alloc/new/z");

    Directory shared = task.context.allocationDirectory().resolve("alloc");
    shared.createFolder("new", 0755);
    shared.write("new/z", "1".getBytes(UTF_8), 0644);
    started.call();
    assertThat(task.read("local/x")).isEqualTo("y1");

    Files.writeString(shared.path().resolve("new/z"), "2");
    task.awaitFile("local/x", "y2");
  }

  @Test
  void anOutputPastTheLimitKillsTheTaskAndLeavesNoFile() throws Exception {
    Rig.Work task = rig.task(template("local/x", "{{range 600000}}ab{{end}}", "noop"));

    assertThatThrownBy(task::start)
        .isInstanceOfSatisfying(PluginException.class, e -> assertThat(e.killsTask()).isTrue())
        .hasMessage("local/x: line 1: the text would pass the limit of 1048576 bytes");
    assertThat(task.folder.resolve("local")).isEmptyDirectory();
  }
}
