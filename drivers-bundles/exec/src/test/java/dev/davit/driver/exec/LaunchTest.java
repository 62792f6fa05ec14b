package dev.davit.driver.exec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.data.Data;
import dev.davit.api.driver.Exit;
import dev.davit.testing.Needs;
import dev.davit.testkit.FakeLaunch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LaunchTest extends DriverFixture {
  @Test
  void passesArgumentsAsTheyAre() throws Exception {
    assertThat(outputOf(command("printf", "[%s]", "two words", "", "*", "$HOME", "a=\né😀")))
        .isEqualTo("[two words][][*][$HOME][a=\né😀]");
  }

  @Test
  void givesExactlyTheTasksEnvironment() throws Exception {
    String large = "é".repeat(50_000);
    assertThat(outputOf(command("env").variable("LARGE", large)))
        .isEqualTo("PATH=/usr/bin:/bin\nLARGE=" + large + "\n");
  }

  @Test
  void startsInACleanProcess() throws Exception {
    assertThat(outputOf(command("grep", "-E", "^Sig(Blk|Ign)", "/proc/self/status")))
        .isEqualTo("SigBlk:\t0000000000000000\nSigIgn:\t0000000000000000\n");
    assertThat(outputOf(shell("ls /proc/$$/fd; readlink /proc/$$/fd/0; pwd")))
        .isEqualTo("0\n1\n2\n/dev/null\n" + taskFolder + "\n");
  }

  @Test
  void leavesTheAgentNoChildAndSecretsNoTrace() throws Exception {
    FakeLaunch task = launch(command("sleep", "987").variable("TOKEN", "s3cret"));
    assertThat(ProcessHandle.current().children()).isEmpty();
    assertThat(LinuxProcess.of(shimPid(task)).orElseThrow().session()).isEqualTo(shimPid(task));
    Path shim = Path.of("/proc/" + shimPid(task));
    for (Path file :
        List.of(shim.resolve("cmdline"), shim.resolve("environ"), fileOf(task, ".record"))) {
      assertThat(Files.readString(file)).doesNotContain("s3cret", "sleep");
    }
  }

  @Test
  void reportsCodesAndSignals() throws Exception {
    assertThat(run(shell("exit 255"))).isEqualTo(Exit.withCode(255));
    assertThat(run(shell("kill -TERM $$"))).isEqualTo(Exit.bySignal(15));
  }

  @ParameterizedTest
  @CsvSource({
    "tool, t/local/tool",
    "local/tool, t/local/tool",
    "/local/tool, t/local/tool",
    "./own, t/own",
    "../alloc/shared, alloc/shared",
    "true, t/true"
  })
  void findsTheTasksOwnProgramsAndMakesThemExecutable(String command, String file)
      throws Exception {
    for (String path : List.of("t/local/tool", "t/tool", "t/own", "t/true", "alloc/shared")) {
      Files.writeString(allocation.resolve(path), "#!/bin/sh\necho " + path);
    }
    assertThat(outputOf(command(command).with("work_dir", "/"))).isEqualTo(file + "\n");
  }

  @Test
  void searchesTheAgentsPathThenTheTasks() throws Exception {
    Path bin = Files.createDirectory(taskFolder.resolve("bin"));
    Files.writeString(bin.resolve("only-here"), "#!/bin/sh\necho found");
    assertThat(outputOf(command("only-here").variable("PATH", bin.toString()))).contains("found");
    assertThat(outputOf(command("echo", "too").variable("PATH", bin.toString()))).contains("too");
  }

  @Test
  void neverChangesTheModeOfAFileOutside() throws Exception {
    Path marker = Files.writeString(temporary.resolve("marker"), "#!/bin/sh\n");
    Files.createSymbolicLink(taskFolder.resolve("soft"), marker);
    Files.createSymbolicLink(taskFolder.resolve("folder"), temporary);
    Files.createLink(taskFolder.resolve("hard"), marker);
    for (String command :
        List.of("soft", "hard", "folder/marker", "../../../marker", "" + marker)) {
      assertFatal(command(command), "cannot run", "Permission denied");
    }
    assertThat(Files.isExecutable(marker)).isFalse();
  }

  @Test
  void namesWhatIsWrong() throws Exception {
    Files.writeString(taskFolder.resolve("crlf"), "#!/bin/sh\r\n");
    Files.writeString(taskFolder.resolve("text"), "echo\n");
    assertFatal(command("/no/such/prögram"), "\"/no/such/prögram\" was not found");
    assertFatal(command("nowhere"), "\"nowhere\"", "PATH");
    assertFatal(command(""), "command is empty");
    assertFatal(command("crlf"), "crlf", "interpreter");
    assertFatal(command("text"), "#! line");
    assertFatal(command("true").user("nobody-at-all"), "no user \"nobody-at-all\"");
    assertFatal(command("true").with("work_dir", "local"), "absolute");
    assertFatal(command("true").with("work_dir", "/no/where"), "/no/where");
    assertFatal(command("true").with("oom_score_adj", -1), "oom_score_adj");
    assertFatal(command("true").with("oom_score_adj", 1001), "oom_score_adj");
    assertFatal(command("true").variable("A", "x\0user=root"), "variable A", "NUL");
    assertFatal(command("true", "x".repeat(200_000)), "too long");
    assertFatal(command("true", "x".repeat(17 << 20)), "too large");
  }

  @Test
  void appliesWorkDirAndOomScore() throws Exception {
    FakeLaunch task = shell("pwd; cat /proc/self/oom_score_adj");
    assertThat(outputOf(task.with("work_dir", "/usr").with("oom_score_adj", 1000)))
        .isEqualTo("/usr\n1000\n");
  }

  @Test
  void leavesOutDeniedVariables() throws Exception {
    context.settings(context.settings().with("denied_envvars", List.of("*_TOKEN", "A*B*A")));
    swap();
    FakeLaunch task = command("env").with("denied_envvars", List.of("PATH", "X.*"));
    List.of("MY_TOKEN", "ABA", "AB", "X.1", "XY", "PATHS").forEach(name -> task.variable(name, ""));
    assertThat(outputOf(task)).isEqualTo("AB=\nXY=\nPATHS=\n");
  }

  @Test
  void refusesDeniedIds() throws Exception {
    Data enabled = context.settings();
    for (String kind : List.of("uid", "gid")) {
      Object own = Files.getAttribute(temporary, "unix:" + kind);
      context.settings(enabled.with("denied_host_" + kind + "s", "70000 - 70010, " + own));
      swap();
      assertFatal(command("true"), kind + " " + own);
    }
    context.settings(enabled.with("denied_host_uids", "70000-70010"));
    swap();
    assertThat(run(command("true")).isSuccess()).isTrue();
  }

  @Test
  void takesNoWorkWithBadSettings() throws Exception {
    for (String ranges : List.of("root", "5-1", "1,,2")) {
      context.settings(context.settings().with("denied_host_uids", ranges));
      swap();
      assertThat(context.unavailable()).contains("denied_host_uids");
      assertFatal(command("true"), "denied_host_uids");
    }
  }

  @Test
  void switchesUserOnlyAsRoot() throws Exception {
    FakeLaunch task =
        shell("id -un; id -G; echo $USER $LOGNAME $HOME > /dev/stdout").user("daemon");
    if (Needs.isRoot()) {
      task.variable("HOME", System.getenv().getOrDefault("HOME", "/usr/sbin"));
      assertThat(outputOf(task.variable("LOGNAME", "chosen")))
          .matches("daemon\n[1-9]\\d*\ndaemon chosen /(usr/)?sbin\n");
    } else {
      assertFatal(task, "\"daemon\"", "not root");
      String self = System.getProperty("user.name");
      assertThat(outputOf(shell("echo $USER").user(self))).isEqualTo(self + "\n");
    }
  }

  @Test
  @Tag(ROOT)
  void judgesTheTasksUserNotTheAgents() throws Exception {
    Needs.root();
    context.settings(
        context.settings().with("denied_host_uids", "0").with("denied_host_gids", "0"));
    swap();
    assertFatal(command("true").user("root"), "uid 0");
    assertThat(run(command("true").user("nobody")).isSuccess()).isTrue();
  }
}
