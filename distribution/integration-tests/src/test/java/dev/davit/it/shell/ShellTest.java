package dev.davit.it.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.it.process.AgentProcess;
import dev.davit.it.process.Command;
import dev.davit.it.process.JobFiles;
import dev.davit.it.process.PseudoTerminal;
import dev.davit.it.process.Sandbox;
import dev.davit.it.process.SharedAgent;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ShellTest {
  @RegisterExtension static final SharedAgent AGENT = new SharedAgent();

  private static String allocation;

  @BeforeAll
  static void runAJob() throws Exception {
    allocation =
        AGENT.runService(
            "web",
            "trap 'echo hung up' HUP; echo one; echo two; echo oops >&2; while :; do sleep 0.1; done");
    awaitLog("web", "two");
  }

  private static void awaitLog(String job, String text) {
    Command.patiently().until(() -> AGENT.shell("logs " + job).contains(text));
  }

  @Test
  void runsTheStockCommands() throws Exception {
    assertThat(
            AGENT
                .script("lb", "scr:list", "inspect cap service dev.davit.driver.exec", "help")
                .exitsWith(0)
                .stdout())
        .containsPattern("Active.*Gogo Runtime")
        .containsSubsequence(
            "START LEVEL",
            "dev.davit.shell.ShellComponent in bundle",
            "dev.davit.api.driver.Driver",
            "davit:why",
            "felix:lb")
        .doesNotContain("telnetd", "gosh");
    assertThat(AGENT.shell("lb -s | grep driver.exec")).hasLineCount(1);
  }

  @Test
  void listsJobsAllocationsTasksAndEvents() throws Exception {
    String id = allocation.substring(0, 8);
    assertThat(
            AGENT
                .script("davit:jobs", "allocs web", "tasks " + id, "events we t")
                .exitsWith(0)
                .stdout())
        .containsPattern("web +default +service +0 +running +1 +0 +0")
        .containsPattern(id + " +web.g\\[0] +\\w+ +0 +run +running")
        .containsPattern(id + " +web.g\\[0] +t +running")
        .containsPattern(id + " +t +Started +Started by the raw_exec driver");
  }

  @Test
  void listsDriversAndHooksInOrderWithTheirBundles() throws Exception {
    assertThat(AGENT.shell("drivers"))
        .containsPattern("raw_exec +dev.davit.driver.exec +\\d\\S+ +\\d+ +[1-9]\\d* +running");
    assertThat(AGENT.shell("hooks"))
        .containsSubsequence("allocdir", "validate", "taskdir", "logs", "stats")
        .containsPattern("taskdir +task +directories +dev.davit.hook.standard +\\d");
  }

  @Test
  void showsLogsAndSignalsAndRestartsTasks() throws Exception {
    assertThat(AGENT.shell("logs -stderr web t")).startsWith("oops\n");
    AGENT.runService("other", "trap 'echo hung up' HUP; echo up; while :; do sleep 0.1; done");
    awaitLog("other", "up");
    AGENT.shell("signal hup other");
    awaitLog("other", "up\nhung up\n");
    assertThat(AGENT.shell("logs -n 1 other")).isEqualTo("hung up\n");
    AGENT.shell("restart other t");
    awaitLog("other", "hung up\nup\n");
  }

  @Test
  void followsALogUntilItsTaskEnds() throws Exception {
    Path gate = AGENT.sandbox.path("ending");
    AGENT.submit(
        "brief",
        JobFiles.batch(
            "echo first; until [ -e " + gate + " ]; do sleep 0.05; done; echo last",
            SharedAgent.SMALL));
    AGENT.process.awaitAllocation("brief", "running");
    Command follower = AGENT.davit("shell", "-c", "logs -f brief").awaitStdout("first");
    Files.createFile(gate);
    assertThat(follower.exitsWith(0).stdout()).isEqualTo("first\nlast\n");
  }

  @Test
  void takesIdsThatLookLikeNumbersAsTheyAreTyped() throws Exception {
    assertThat(
            AGENT
                .script(
                    "why 00e12z9",
                    "why 0012e345",
                    "logs -n 3 -f 00123456 t",
                    "restart 1234567d",
                    "events 0012e345 t",
                    "why null")
                .exitsWith(1)
                .stderr()
                .lines())
        .containsExactlyElementsOf(
            Stream.of("00e12z9", "0012e345", "00123456", "1234567d", "0012e345", "null")
                .map(id -> "davit: no job or allocation matches \"" + id + "\"")
                .toList());
  }

  @Test
  void aFailedCommandGivesOneLineAndAnExitCode() throws Exception {
    assertThat(AGENT.davit("shell", "-c", "frobnicate; echo on").exitsWith(1).stderr())
        .isEqualTo("davit: there is no command \"frobnicate\"; 'help' lists them\n");
    assertThat(AGENT.davit("shell", "-c", "logs nothing | cat").exitsWith(1).stderr())
        .contains("no job or allocation");
    String deep = "echo (".repeat(150) + "echo" + ")".repeat(150);
    assertThat(
            AGENT
                .script("start 9999", "why", "signal LOUD web", deep, "echo 'open")
                .exitsWith(1)
                .stderr())
        .hasLineCount(5)
        .containsSubsequence(
            "no bundle has the id", "see 'help why'", "is no signal", "are nested", "syntax error");
    assertThat(AGENT.davit("shell", "-c", "lb | grep nothing").exitsWith(1).stdout()).isEmpty();
  }

  @Test
  void pipedCommandsShareASessionAndGoOnAfterAFailure() throws Exception {
    Command script =
        AGENT.script(
            "word = 'grüß'",
            "",
            "# a comment",
            "nonsense",
            "each [1 2] {",
            "  echo $word $it",
            "}; echo end",
            "echo saved > saved.txt",
            "exit",
            "echo late");
    assertThat(script.exitsWith(1).stdout()).isEqualTo("grüß\ngrüß 1\ngrüß 2\nend\n");
    assertThat(AGENT.sandbox.path("saved.txt")).hasContent("saved");
  }

  @Test
  void leavesTheCoreAndTheFrameworkAlone() throws Exception {
    List<String> commands =
        List.of(
            "stop 0",
            "felix:stop dev.davit.driver.exec dev.davit.lifecycle",
            "stop org.apache.felix.gogo.runtime",
            "refresh dev.davit.api",
            "uninstall dev.davit.store",
            "felix:update 0",
            "scr:disable dev.davit.shell.ShellComponent",
            "disable dev.davit.shell.ShellComponent");
    assertThat(AGENT.script(commands.toArray(String[]::new)).exitsWith(1).stderr().lines())
        .hasSameSizeAs(commands)
        .allMatch(line -> line.endsWith("changes only with a restart of the agent"));
    assertThat(AGENT.script("frameworklevel 0", "bundlelevel -s 5 1").exitsWith(1).stderr())
        .hasLineCount(2);
    assertThat(AGENT.shell("refresh; lb")).doesNotContain("Resolved", "Installed");
  }

  @Test
  void aTaskOutlivesTheStopAndRefreshOfItsDriver() throws Exception {
    AGENT.shell("stop dev.davit.driver.exec");
    try {
      assertThat(AGENT.shell("lb -s driver.exec")).contains("Resolved");
    } finally {
      AGENT.shell("start dev.davit.driver.exec; refresh dev.davit.driver.exec");
    }
    AGENT.shell("signal HUP web");
    awaitLog("web", "hung up");
    assertThat(AGENT.shell("logs web")).containsOnlyOnce("one");
  }

  @Test
  void changesBundlesThroughTheDeployFolder() throws Exception {
    GateHook.writeBundle(AGENT.sandbox.path("gate 1.jar"), "1.0.0");
    Path second = GateHook.writeBundle(AGENT.sandbox.path("gate-2.jar"), "2.0.0");
    GateHook.writeBundle(
        AGENT.sandbox.path("gate-3.jar"), "3.0.0", "dev.davit.api.driver;version=99");
    AGENT.sandbox.write("text.jar", "no jar");

    assertThat(AGENT.shell("install 'gate 1.jar'; hooks")).containsPattern("example.gate +1.0.0");
    assertThat(AGENT.process.dataDir().resolve("deploy")).isDirectoryContaining("glob:**gate*.jar");
    assertThat(AGENT.shell("felix:update example.gate " + second.toUri() + "; hooks"))
        .containsPattern("example.gate +2.0.0");

    Command refused =
        AGENT.script(
            "update example.gate gate-3.jar",
            "felix:install text.jar",
            "install absent.jar",
            "install " + Sandbox.HOME.resolve("bundles/core/davit-api.jar"),
            "update dev.davit.driver.exec gate-2.jar",
            "start " + second.toUri(),
            "hooks");
    assertThat(refused.exitsWith(1).stderr()).hasLineCount(6).contains("restart");
    assertThat(refused.stdout()).containsPattern("example.gate +2.0.0");

    assertThat(AGENT.shell("rollback example.gate; hooks")).containsPattern("example.gate +1.0.0");
    assertThat(AGENT.shell("felix:uninstall example.gate; lb -s")).doesNotContain("example.gate");
    assertThat(AGENT.process.dataDir().resolve("deploy"))
        .isDirectoryNotContaining("glob:**gate*.jar");
  }

  @Test
  void aTerminalHasCompletionAndHistoryThatOutlastsTheSession() throws Exception {
    try (PseudoTerminal terminal = new PseudoTerminal(AGENT, "exec \"$DAVIT\" shell")) {
      terminal.atPrompt().type("davit:dri\t\r").expect("raw_exec");
      terminal.atPrompt().type("why we\t\r").expect("Job \"web\" is running");
      terminal.atPrompt().type("echo %(6*7)\r").expect("42");
      terminal.atPrompt().type("\u0004");
      assertThat(terminal.exitCode()).isZero();
      assertThat(terminal.shown()).doesNotContain("WARNING");
    }
    try (PseudoTerminal terminal = new PseudoTerminal(AGENT, "exec \"$DAVIT\" shell")) {
      terminal.atPrompt().type("\033OA\r").expect("42");
      terminal.atPrompt().type("exit\r");
      assertThat(terminal.exitCode()).isZero();
    }
    assertThat(mode(AGENT.sandbox.path(".davit_history"))).isEqualTo("rw-------");
  }

  @Test
  void controlCEndsTheCommandAndKeepsTheSession() throws Exception {
    try (PseudoTerminal terminal = new PseudoTerminal(AGENT, "exec \"$DAVIT\" shell")) {
      terminal.atPrompt().type("kept = 41\r");
      terminal.atPrompt().type("logs -f web\r").expect("two").type("\u0003");
      terminal.atPrompt().type("while { echo %(5*111); 1 } { }\r").expect("555").type("\u0003");
      terminal.atPrompt().type("echo {\r").expect("> ").type("\u0003");
      terminal.atPrompt().type("echo $kept$kept\r").expect("4141");
    }
  }

  @Test
  void aVanishedClientLeavesNoThread() throws Exception {
    List<Command> clients = new ArrayList<>();
    for (String command :
        List.of(
            "logs -f web", "logs -f web | grep two", "logs -f web & while { echo two; 1 } { }")) {
      clients.add(AGENT.davit("shell", "-c", command).awaitStdout("two"));
    }
    assertThat(shellThreads()).hasSizeGreaterThan(6);
    clients.removeFirst().signal("INT").exitsWith(130);
    for (Command client : clients) {
      client.kill();
    }
    // The one that is left waits for connections.
    Command.patiently().untilAsserted(() -> assertThat(shellThreads()).hasSize(1));
  }

  private static List<String> shellThreads() throws IOException {
    List<String> names = new ArrayList<>();
    try (DirectoryStream<Path> threads =
        Files.newDirectoryStream(Path.of("/proc/" + AGENT.process.command().pid() + "/task"))) {
      for (Path thread : threads) {
        try {
          names.add(Files.readString(thread.resolve("comm")).strip());
        } catch (IOException _) {
          continue; // It has just ended.
        }
      }
    }
    return names.stream()
        .filter(name -> name.matches("(shell-|gogo|pipe-|job control).*"))
        .toList();
  }

  @Test
  void theSocketIsTheOwnersAlone() throws Exception {
    assertThat(mode(AGENT.process.dataDir().resolve("shell"))).isEqualTo("rwx------");
    assertThat(mode(AGENT.process.dataDir().resolve("shell/gogo.sock"))).isEqualTo("rw-------");
  }

  private static String mode(Path path) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
  }

  @Test
  void servesADataFolderTooDeepForASocketAddressAgainAfterAKill() throws Exception {
    String folder = AGENT.sandbox.path("deep".repeat(40)).toString();
    AGENT.sandbox.write(
        "deep.hcl",
        "ports { http = " + AgentProcess.freePort() + " }\nclient { network_interface = \"lo\" }");
    for (int boot = 0; boot < 2; boot++) {
      assertThat(AGENT.davit("shell", "-data-dir", folder, "-c", "lb").exitsWith(1).stderr())
          .contains("no agent runs in");
      Command agent =
          AGENT
              .davit("agent", "-config", "deep.hcl", "-data-dir", folder)
              .awaitStderr("has started");
      assertThat(AGENT.davit("shell", "-data-dir", folder, "-c", "jobs").exitsWith(0).stdout())
          .hasLineCount(1);
      agent.kill();
    }
  }
}
