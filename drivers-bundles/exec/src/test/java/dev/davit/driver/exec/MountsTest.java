package dev.davit.driver.exec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.driver.Mount;
import dev.davit.testkit.FakeLaunch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class MountsTest extends SandboxFixture {
  @Test
  void aMountMayGoInsideASystemFolderWithoutChangingTheHosts() throws Exception {
    Path volume = openFolder("volume");
    Path file = Files.writeString(temporary.resolve("file"), "mine\n");
    String fresh = "/etc/davit-" + UUID.randomUUID();
    FakeLaunch task =
        command(
                "sh",
                "-c",
                "cat /etc/group $0/a/f; ! touch /etc/new $0/new && touch $0/a/new",
                fresh)
            .mount(Mount.of(file, fresh + "/a/f"))
            .mount(Mount.of(volume, fresh + "/a"))
            .mount(Mount.of(file, "/etc/group"));
    assertThat(outputOf(task.user("root"))).isEqualTo("mine\nmine\n");
    assertThat(names(volume)).containsExactly("f", "new");
    assertThat(Path.of(fresh)).doesNotExist();
    assertThat(outputOf(shell("ls -A /etc").mount(Mount.of(file, "/etc/group"))).lines())
        .containsExactlyInAnyOrderElementsOf(names(Path.of("/etc")));
  }

  @Test
  void whatHooksPutWhereASystemFolderGoesIsSeen() throws Exception {
    Files.writeString(
        Files.createDirectories(taskFolder.resolve("usr/lib/app")).resolve("a"), "a\n");
    Files.writeString(
        Files.createDirectories(taskFolder.resolve("etc")).resolve("app.conf"), "b\n");
    for (int start = 0; start < 2; start++) {
      assertThat(outputOf(shell("cat /usr/lib/app/a /etc/app.conf; id -un")))
          .isEqualTo("a\nb\nnobody\n");
    }
  }

  @Test
  void aDeviceIsOpenToTheTasksUser() throws Exception {
    Mount zero = Mount.of(Path.of("/dev/zero"), "/dev/cards/0");
    String script = "head -c3 /dev/cards/0 | wc -c; ! test -w /dev/cards/0 || echo writable";
    assertThat(outputOf(shell(script).device(zero))).isEqualTo("3\nwritable\n");
    assertThat(outputOf(shell(script).device(zero.readOnly()))).isEqualTo("3\n");
  }

  @Test
  void mountsPropagateOnlyAsAsked() throws Exception {
    Path volume = openFolder("volume");
    configure("allow_caps", List.of("sys_admin"));
    host("mount", "-t", "tmpfs", "test", "" + volume);
    try {
      host("mount", "--make-shared", "" + volume);
      FakeLaunch task = command("sleep", "600").user("root").with("cap_add", List.of("sys_admin"));
      for (String mode : List.of(Mount.PRIVATE, Mount.HOST_TO_TASK, Mount.BIDIRECTIONAL)) {
        task.mount(Mount.of(volume, "/" + mode).withPropagation(mode));
        Files.createDirectory(volume.resolve(mode));
      }
      launch(task);
      host("mount", "-t", "tmpfs", "test", "" + Files.createDirectory(volume.resolve("late")));
      Files.createFile(volume.resolve("late/f"));
      assertThat(inside(task, "echo /*/late/f"))
          .isEqualTo("/bidirectional/late/f /host-to-task/late/f\n");
      inside(
          task,
          "for m in private host-to-task bidirectional; do mount -t tmpfs t /$m/$m; touch /$m/$m/f; done");
      assertThat(names(volume).stream().filter(name -> Files.exists(volume.resolve(name + "/f"))))
          .containsExactly("bidirectional", "late");
    } finally {
      host("umount", "-l", "" + volume);
    }
  }

  @Test
  void mountsMayAddToAtMost255ReadOnlyFolders() throws Exception {
    Path volume = openFolder("volume");
    assertThat(outputOf(withTwoMountsInEach(volume, 255))).isEqualTo("510\n");
    assertFatal(withTwoMountsInEach(volume, 256), "more than 255 read-only folders");
    assertThat(volume.resolve("0")).isEmptyDirectory();
  }

  private FakeLaunch withTwoMountsInEach(Path volume, int folders) throws Exception {
    Path file = Files.writeString(temporary.resolve("file"), "line\n");
    FakeLaunch task = shell("cat /v/*/* | wc -l").mount(Mount.of(volume, "/v").readOnly());
    for (int folder = 0; folder < folders; folder++) {
      Files.createDirectories(volume.resolve("" + folder));
      task.mount(Mount.of(file, "/v/" + folder + "/a"))
          .mount(Mount.of(file, "/v/" + folder + "/b"));
    }
    return task;
  }
}
