package dev.davit.driver.exec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.Signal;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Command;
import dev.davit.api.driver.Execution;
import dev.davit.api.driver.Exit;
import dev.davit.api.driver.Mount;
import dev.davit.testkit.FakeLaunch;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class IsolationTest extends SandboxFixture {
  private static final String WHO =
      "id -un; grep -E '^(Cap(Eff|Bnd)|NoNewPrivs)' /proc/self/status";
  private static final String NAMESPACES =
      "for n in mnt pid ipc; do readlink /proc/self/ns/$n; done";

  private static String who(String user, long capabilities) {
    return "%s\nCapEff:\t%016x\nCapBnd:\t%016x\nNoNewPrivs:\t1\n"
        .formatted(user, capabilities, capabilities);
  }

  @Test
  void aTaskSeesOnlyItsOwnProcesses() throws Exception {
    launch(command("sleep", "600"));
    assertThat(outputOf(shell("cd /proc; echo [0-9]*; cat 1/comm")))
        .isEqualTo("1 2\ndavit-keeper\n");
  }

  @Test
  void aTaskSeesNeitherTheAgentsDataNorAnotherAllocation() throws Exception {
    Path other = Files.createDirectories(allocation.resolveSibling("other"));
    Files.writeString(Files.createDirectory(taskFolder.resolve("private")).resolve("token"), "x");
    String look = "for p; do test -e \"$p\" && echo \"$p\"; done; ls /private /root /home; true";
    FakeLaunch task =
        command(
            "sh",
            "-c",
            look,
            "sh",
            "" + state,
            "" + other,
            "/../../other",
            "/alloc/../t",
            "/local");
    assertThat(outputOf(task.user("root"))).isEqualTo("/local\n/private:\n");
  }

  @Test
  void theAgentsDataStaysHiddenInsideASystemFolder() throws Exception {
    Files.createFile(temporary.resolve("visible"));
    configure(
        "chroot_env",
        Map.of(
            "/bin",
            "/bin",
            "/usr",
            "/usr",
            "/lib",
            "/lib",
            "/lib64",
            "/lib64",
            "" + temporary,
            "/opt"));
    assertThat(
            outputOf(shell("find /opt -mindepth 2; ls /opt/visible; test ! -e /etc").user("root")))
        .isEqualTo("/opt/visible\n");
  }

  @Test
  void notEvenRootWritesOutsideTheTasksFolders() throws Exception {
    String name = "davit-" + UUID.randomUUID();
    String script =
        "for d in / /alloc /local /secrets /tmp /dev/shm /etc /usr /usr/lib /bin /dev /proc /sys; do"
            + " touch $d/$0 && echo $d; done; grep -q ' /proc/sys ro,' /proc/self/mountinfo && echo sealed";
    for (String user : List.of("nobody", "root")) {
      FakeLaunch task = command("sh", "-c", script, name + user).user(user);
      assertThat(outputOf(task)).isEqualTo("/\n/alloc\n/local\n/secrets\n/tmp\n/dev/shm\nsealed\n");
      assertThat(taskFolder.resolve(name + user)).exists();
      assertThat(Path.of("/tmp", name + user)).doesNotExist();
      assertThat(Path.of("/dev/shm", name + user)).doesNotExist();
    }
  }

  @Test
  void theSecretsAreItsUsersAlone() throws Exception {
    assertThat(outputOf(shell("stat -c '%U %a' /secrets").user("daemon")))
        .isEqualTo("daemon 700\n");
  }

  @Test
  void aTaskStartsAsNobodyWithNothing() throws Exception {
    assertThat(outputOf(shell(WHO))).isEqualTo(who("nobody", 0));
    assertThat(outputOf(shell(WHO).user("root"))).isEqualTo(who("root", 0));
    assertThat(outputOf(shell("pwd; ls /proc/$$/fd; echo $USER > /dev/stdout; cd /dev; echo *")))
        .isEqualTo(
            "/\n0\n1\n2\nnobody\nfd full null ptmx pts random shm stderr stdin stdout tty urandom zero\n");
  }

  @Test
  void capabilitiesAreAddedWithinWhatTheOperatorAllows() throws Exception {
    assertThat(outputOf(shell(WHO).with("cap_add", List.of("CAP_NET_BIND_SERVICE", "chown"))))
        .isEqualTo(who("nobody", 0x401));
    assertFatal(shell(WHO).with("cap_add", List.of("net_raw")), "net_raw", "allow_caps");
    assertFatal(shell(WHO).with("cap_drop", List.of("flying")), "cap_drop", "flying");
    configure("allow_caps", List.of("net_raw", "kill"));
    FakeLaunch most = shell(WHO).with("cap_add", List.of("all")).with("cap_drop", List.of("kill"));
    assertThat(outputOf(most)).isEqualTo(who("nobody", 0x2000));
    FakeLaunch one = shell(WHO).with("cap_add", List.of("kill")).with("cap_drop", List.of("all"));
    assertThat(outputOf(one)).isEqualTo(who("nobody", 0x20));
  }

  @Test
  void aNodeThatATaskMakesOpensNothing() throws Exception {
    FakeLaunch task = shell("mknod /local/zero c 1 5 && ! head -c1 /local/zero");
    assertThat(outputOf(task.with("cap_add", List.of("mknod")))).isEmpty();
  }

  @Test
  void theModesChooseWhichNamespacesAreShared() throws Exception {
    assertThat(outputOf(shell(NAMESPACES)))
        .doesNotContain(ownNamespace("mnt"), ownNamespace("pid"), ownNamespace("ipc"));
    assertThat(outputOf(shell(NAMESPACES).with("pid_mode", "host")))
        .contains(ownNamespace("pid"))
        .doesNotContain(ownNamespace("mnt"), ownNamespace("ipc"));
    configure("default_ipc_mode", "host");
    assertThat(outputOf(shell(NAMESPACES)))
        .contains(ownNamespace("ipc"))
        .doesNotContain(ownNamespace("pid"));
    assertThat(outputOf(shell(NAMESPACES).with("ipc_mode", "private")))
        .doesNotContain(ownNamespace("ipc"));
  }

  @Test
  void aCommandEntersTheSameSandboxAfterASwap() throws Exception {
    String describe =
        WHO + "; pwd; ls /proc/$$/fd; grep -o 'davit-[^/]*' /proc/self/cgroup; " + NAMESPACES;
    FakeLaunch task = shell(describe + "; echo ready; exec sleep 600").with("work_dir", "/local");
    launch(task.with("cap_add", List.of("kill")));
    until(() -> stdout().endsWith("ready\n"));
    swap();
    assertThat(inside(task, describe + "; echo ready")).isEqualTo(stdout());

    ByteArrayOutputStream output = new ByteArrayOutputStream();
    try (Execution execution = driver.exec(task, Command.of(List.of("tty")).onTerminal())) {
      assertThat(execution.await(output, output)).isEqualTo(Exit.withCode(0));
    }
    assertThat(output).hasToString("/dev/pts/0\r\n");
    inside(task, "(setsid sleep 601 &)");
    until(() -> inside(task, "cd /proc; set [0-9]*; echo $#").equals("3\n"));
    driver.stop(task, Signal.INT, Duration.ofHours(1));
    assertThat(driver.await(task)).isEqualTo(Exit.bySignal(2));
  }

  @Test
  void nothingOutlivesTheTaskOrItsShim() throws Exception {
    for (String mode : List.of("private", "host")) {
      for (boolean byShim : List.of(false, true)) {
        FakeLaunch task = launch(command("sleep", "600").with("pid_mode", mode));
        List<LinuxProcess> family = ProcessTable.read().families(p -> p.parent() == shimPid(task));
        if (byShim) {
          killShim(task);
        } else {
          driver.signal(task, Signal.TERM);
        }
        assertThat(driver.await(task).code()).isEqualTo(byShim ? -1 : 143);
        assertThat(family).hasSize(2).noneMatch(process -> isAlive(process.pid()));
        assertThat(cgroupsOf(task)).isEmpty();
      }
    }
  }

  @Test
  void findsTheTasksOwnProgramsAndThoseOfTheSystem() throws Exception {
    Files.createDirectory(taskFolder.resolve("bin"));
    Map<String, String> commands =
        Map.of(
            "one",
            "t/local/one",
            "local/two",
            "t/local/two",
            "/alloc/three",
            "alloc/three",
            "four",
            "t/bin/four");
    for (Map.Entry<String, String> command : commands.entrySet()) {
      Files.writeString(allocation.resolve(command.getValue()), "#!/bin/sh\necho $0");
      assertThat(outputOf(command(command.getKey())))
          .isEqualTo("/" + command.getValue().replaceFirst("^t/", "") + "\n");
    }
  }

  @Test
  void namesWhatIsWrongAndLeavesNothing() throws Exception {
    Path volume = openFolder("volume");
    Files.createSymbolicLink(taskFolder.resolve("local/link"), volume);
    assertFatal(command("nowhere"), "\"nowhere\" was not found");
    assertFatal(command("true").user("nobody-at-all"), "no user \"nobody-at-all\"");
    assertFatal(command("true").with("work_dir", "" + volume), "working directory " + volume);
    assertFatal(command("true").with("pid_mode", "shared"), "pid_mode", "shared");
    assertFatal(command("true").mount(Mount.of(Path.of("/no/volume"), "/v")), "/no/volume");
    assertFatal(command("true").mount(Mount.of(volume, "/..")), "beneath the root");
    assertFatal(command("true").mount(Mount.of(volume, "/local/link/v")), "/local/link/v", "link");
    assertFatal(command("true").device(Mount.of(volume, "/dev/v")), volume + " is not a device");
    assertFatal(command("true").device(Mount.of(Path.of("/dev/zero"), "/z")), "beneath /dev");
    assertThat(volume).isEmptyDirectory();
    assertThat(Files.readString(Path.of("/proc/self/mountinfo"))).doesNotContain("" + temporary);
  }

  @Test
  void takesNoWorkWithBadSettings() throws Exception {
    Map<String, Object> mistakes =
        Map.of(
            "default_pid_mode",
            "none",
            "allow_caps",
            List.of("flying"),
            "cgroup_parent",
            "../up",
            "pids_limit",
            -1,
            "chroot_env",
            Map.of("/usr", "/"));
    for (Map.Entry<String, Object> mistake : mistakes.entrySet()) {
      context.settings(Data.EMPTY);
      configure(mistake.getKey(), mistake.getValue());
      assertThat(context.unavailable()).contains(mistake.getKey());
      assertThat(context.reportedAttributes()).isEmpty();
      assertFatal(command("true"), mistake.getKey());
    }
  }
}
