package dev.davit.it.process;

import static dev.davit.it.process.JobFiles.batch;
import static dev.davit.it.process.JobFiles.job;
import static dev.davit.it.process.JobFiles.task;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunTest {
  private static final String POLITE =
      "trap 'echo bye; exit' TERM INT; echo ready; while :; do sleep 1 & wait; done";

  @RegisterExtension final Sandbox sandbox = new Sandbox();

  private Command run(String job) throws IOException {
    return sandbox.davit("run", sandbox.write("job.hcl", job).toString());
  }

  private Command runInPipeline(String job, String reader) throws IOException {
    sandbox.write("job.hcl", job);
    String script = "set -o pipefail; \"$0\" run job.hcl | " + reader;
    return sandbox.start(sandbox.command("bash", "-c", script, Sandbox.HOME + "/bin/davit"));
  }

  private void assertNothingIsLeft() throws IOException {
    assertThat(sandbox.processes()).isEmpty();
    assertThat(sandbox.temporaryFiles()).isEmpty();
  }

  @Test
  void theFirstExampleGreetsAndLeavesNothing() throws Exception {
    Command run = sandbox.davit("run", Sandbox.CHECKOUT + "/examples/hello.nomad.hcl").exitsWith(0);

    assertThat(run.stdout()).isEqualTo("Hello from hello.greeter[0]!\n");
    assertThat(run.stderr().lines()).allMatch(line -> line.startsWith("==> hello: "));
    assertThat(run.stderr()).containsSubsequence("Started", "Terminated").doesNotContain("\033");
    assertNothingIsLeft();
  }

  @Test
  void severalTasksAreLabelled() throws Exception {
    Command run =
        sandbox.davit(
            "run",
            "-var",
            "words=[\"b\",\"a\"]",
            Sandbox.CHECKOUT + "/examples/lifecycle.nomad.hcl");

    assertThat(run.exitsWith(0).stdout().lines())
        .containsSubsequence("prepare | prepared", "work | a", "work | b", "tidy | tidied");
    assertNothingIsLeft();
  }

  @Test
  void eachStreamStaysItselfToTheLastByte() throws Exception {
    Command run = run(batch("printf 'one\\ntwo'; echo oops >&2")).exitsWith(0);

    assertThat(run.stdout()).isEqualTo("one\ntwo");
    assertThat(run.stderr()).contains("\noops\n");
  }

  @Test
  void aSlowReaderLosesNothingToRotation() throws Exception {
    Path done = sandbox.path("done");
    String job =
        batch("seq 1000000; touch " + done, "logs {\n max_files = 2\n max_file_size = 1\n}");

    Command run = runInPipeline(job, "{ until [ -e done ]; do sleep 0.05; done; cat; }");

    String expected =
        IntStream.rangeClosed(1, 1_000_000).mapToObj(n -> n + "\n").collect(Collectors.joining());
    assertThat(run.exitsWith(0).stdout().equals(expected)).as("every line, in order").isTrue();
  }

  @Test
  void aFailureIsExplained() throws Exception {
    Command run = run(batch("exit 7")).exitsWith(1);

    assertThat(run.stderr().lines().toList().getLast())
        .startsWith("davit: job \"test\" failed: task t: ")
        .contains("7");
    assertNothingIsLeft();
  }

  @Test
  void aCommandThatIsMissingIsNamed() throws Exception {
    Command run = run(batch("").replace("/bin/sh", "/no/such/program")).exitsWith(1);

    assertThat(run.stderr().lines().toList().getLast()).contains("failed", "/no/such/program");
  }

  @Test
  void aFailureThatARescheduleMendsIsNone() throws Exception {
    String policy = "restart { attempts = 0 }\nreschedule {\n attempts = 1\n delay = \"5s\"\n}";
    String script = "mkdir " + sandbox.path("tried") + " 2>/dev/null && exit 1; echo second";

    Command run = run(job("batch", policy, task("t", script, ""))).exitsWith(0);

    assertThat(run.stdout()).isEqualTo("second\n");
    assertThat(run.stderr()).containsPattern("test.g\\[0] failed; waiting \\ds to reschedule");
  }

  @Test
  void aJobThatFitsNowhereSaysWhy() throws Exception {
    Command run = run(batch("echo ran", "resources { memory = 100000000 }")).exitsWith(2);

    assertThat(run.stdout()).isEmpty();
    assertThat(run.stderr()).contains("job \"test\" cannot be placed", "memory");
    assertNothingIsLeft();
  }

  @Test
  void batchWorkQueuesForRoom() throws Exception {
    String onePort =
        "count = 3\nnetwork {\n port \"p\" { static = " + AgentProcess.freePort() + " }\n}";

    Command run = run(job("batch", onePort, task("t", "echo done", ""))).exitsWith(0);

    assertThat(run.stdout().lines())
        .containsExactlyInAnyOrder("t[0] | done", "t[1] | done", "t[2] | done");
    assertThat(run.stderr()).contains("waiting for running tasks to make room");
  }

  @Test
  void theNodeIsWhereTheJobWantsToBe() throws Exception {
    String place = "region = \"eu\"\ndatacenters = [\"ams\"]\nnode_pool = \"gpu\"\ntype";

    Command run = run(batch("echo $NOMAD_REGION $NOMAD_DC").replaceFirst("type", place));

    assertThat(run.exitsWith(0).stdout()).isEqualTo("eu ams\n");
  }

  @ParameterizedTest
  @CsvSource({"INT, 130", "TERM, 143", "HUP, 129"})
  void aSignalStopsTheTasksPolitely(String signal, int exitCode) throws Exception {
    Command run = run(job("service", "", task("t", POLITE, ""))).awaitStdout("ready");

    assertThat(run.signal(signal).exitsWith(exitCode).stdout()).isEqualTo("ready\nbye\n");
    assertNothingIsLeft();
  }

  @Test
  void aSecondCtrlCCutsEveryDelayShort() throws Exception {
    String stubborn =
        task("t", "trap '' TERM INT; echo ready; sleep 600", "shutdown_delay = \"10m\"");
    Command run = run(job("service", "", stubborn)).awaitStdout("ready");

    run.signal("INT").awaitStderr("Ctrl-C again").signal("INT").exitsWith(130);

    assertNothingIsLeft();
  }

  @Test
  void aClosedPipeStopsTheTasks() throws Exception {
    String chatty = task("t", "while :; do echo line; sleep 0.01; done", "");

    Command run = runInPipeline(job("service", "", chatty), "head -n 1");

    assertThat(run.exitsWith(141).stdout()).isEqualTo("line\n");
    assertNothingIsLeft();
  }

  @Test
  void outputThatCannotBeWrittenIsAFailure() throws Exception {
    sandbox.write("job.hcl", batch("echo lost"));
    String script = "exec \"$0\" run job.hcl >/dev/full";

    Command run = sandbox.start(sandbox.command("sh", "-c", script, Sandbox.HOME + "/bin/davit"));

    assertThat(run.exitsWith(1).stderr()).contains("cannot write the tasks' output: No space left");
  }

  @Test
  void aLaterRunClearsUpAfterAKilledOneAndSparesALiveOne() throws Exception {
    String service = job("service", "", task("t", "echo $$; exec sleep 600", ""));
    Command killed = run(service).awaitStdout("\n");
    Command alive = run(service).awaitStdout("\n");
    ProcessHandle orphan = ProcessHandle.of(Long.parseLong(killed.stdout().strip())).orElseThrow();
    ProcessHandle spared = ProcessHandle.of(Long.parseLong(alive.stdout().strip())).orElseThrow();
    killed.kill();

    assertThat(run(batch("true")).exitsWith(0).stderr()).contains("a run that was killed");

    assertThat(orphan.isAlive()).isFalse();
    assertThat(spared.isAlive()).isTrue();
    alive.signal("TERM").exitsWith(143);
    assertNothingIsLeft();
  }

  @Test
  void tasksInheritOnlyTheUsersHarmlessVariables() throws Exception {
    sandbox.write("job.hcl", batch("env"));
    ProcessBuilder command = sandbox.davitCommand("run", "job.hcl");
    command.environment().put("AWS_SECRET_ACCESS_KEY", "hush");
    command.environment().put("TZ", "Europe/Oslo");

    assertThat(sandbox.start(command).exitsWith(0).stdout())
        .contains("TZ=Europe/Oslo")
        .doesNotContain("hush", "LC_ALL", "JAVA_HOME");
  }

  @Test
  void anOrdinaryUserRunsACopyThroughALinkWithNoLocale() throws Exception {
    Path copy = sandbox.path("dävit 1.0");
    sandbox
        .start(sandbox.command("cp", "-r", Sandbox.HOME.toString(), copy.toString()))
        .exitsWith(0);
    Files.createSymbolicLink(sandbox.path("link"), copy.resolve("bin/davit"));
    sandbox.write(
        "grüße 世界.hcl", "variable \"v\" {}\n" + batch("id -u; echo ${var.v}; chmod 500 ."));
    ProcessBuilder command = sandbox.command();
    if (Needs.isRoot()) {
      Needs.that(Files.isExecutable(Path.of("/usr/bin/setpriv")), "setpriv");
      command
          .command()
          .addAll(List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"));
    }
    command.command().addAll(List.of("./link", "run", "-var=v=é✓", "grüße 世界.hcl"));

    Command run = sandbox.start(command).exitsWith(0);

    assertThat(run.stdout()).matches("[1-9]\\d*\né✓\n");
    assertThat(run.stderr().lines()).allMatch(line -> line.startsWith("==> t: "));
    assertNothingIsLeft();
  }

  @Test
  void aFolderThatCannotBeRemovedIsNamedAndLeftForALaterRun() throws Exception {
    Needs.that(Needs.isRoot(), "root");
    Command run = run(batch("mkdir m && mount -t tmpfs x m && echo $PWD/m")).awaitStdout("\n");
    try {
      assertThat(run.exitsWith(0).stderr()).contains("cannot remove", "is mounted on \"m\"");
    } finally {
      sandbox.start(sandbox.command("umount", run.stdout().strip())).exitsWith(0);
    }

    run(batch("true")).exitsWith(0);

    assertNothingIsLeft();
  }
}
