package dev.davit.it.cli;

import static dev.davit.it.process.Command.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.client.Allocation;
import dev.davit.client.Json;
import dev.davit.client.ReadOptions;
import dev.davit.it.process.JobFiles;
import dev.davit.it.process.PseudoTerminal;
import dev.davit.it.process.Sandbox;
import dev.davit.it.process.SharedAgent;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The commands against one real agent. Each test has jobs of its own. */
class CommandLineTest {
  @RegisterExtension static final SharedAgent AGENT = new SharedAgent();

  private static final String IDLE = "exec sleep 600";
  private static final String QUICK = "update {\n min_healthy_time = \"10ms\"\n}\n";

  private static InProcess davit(String line) {
    return given("", line);
  }

  private static InProcess given(String input, String line) {
    return new InProcess(AGENT, input, line.split(" "));
  }

  private static String ok(String line) throws Exception {
    return davit(line).exitsWith(0).stdout();
  }

  private static String job(
      String id, String type, String moreOfTheJob, String moreOfTheGroup, String script) {
    return JobFiles.job(type, moreOfTheGroup, JobFiles.task("t", script, SharedAgent.SMALL))
        .replace("job \"test\" {", "job \"" + id + "\" {\n" + moreOfTheJob);
  }

  /** Gives the id of its allocation. */
  private static String runService(String id, String script) throws Exception {
    given(job(id, "service", "", QUICK, script), "job run -").exitsWith(0);
    return running(id).getFirst().id();
  }

  private static List<Allocation> running(String job) throws IOException {
    return AGENT.client().jobs().allocations(job).stream()
        .filter(one -> one.status().equals("running") && one.desiredStatus().equals("run"))
        .toList();
  }

  private static String field(String output, String name) {
    Matcher line = Pattern.compile("(?m)^" + name + " += (.*)$").matcher(output);
    assertThat(line.find()).as("%s in:%n%s", name, output).isTrue();
    return line.group(1);
  }

  @Test
  void plansRunsChangesRevertsAndStopsService() throws Exception {
    String first = job("web", "service", "", QUICK, IDLE);
    String second = job("web", "service", "", QUICK, "exec sleep 601");
    assertThat(given(first, "plan -").exitsWith(1).stdout())
        .contains("Task Group: \"g\" (1 create)", "-check-index 0 -");
    assertThat(given(first, "job run -check-index 0 -").exitsWith(0).stdout())
        .contains("1 of 1 healthy", "is successful");
    given(first, "job plan -").exitsWith(0);
    given(second, "job run -check-index 0 -").exitsWith(1);
    assertThat(given(second, "job plan -").exitsWith(1).stdout())
        .containsPattern("sleep 600.* => .*sleep 601");
    given(second, "job run -").exitsWith(0);
    assertThat(ok("job history -p web")).contains("Version     = 1", "sleep 601");
    assertThat(ok("inspect -version 0 web")).contains("sleep 600");
    given(ok("job inspect web"), "job plan -").exitsWith(0);

    ok("job revert web 0");
    ok("job scale web 2");
    assertThat(running("web")).hasSize(2);
    assertThat(ok("job scaling-events web")).containsPattern("g +2 +1 ");
    assertThat(ok("job status -evals we"))
        .containsPattern("g +0 +0 +2 ")
        .contains("Evaluations", "Latest Deployment");
    assertThat(ok("job deployments web").lines()).hasSize(5);
    assertThat(Json.parse(ok("job status -json web")).items().getFirst().members())
        .containsOnlyKeys("Summary", "Allocations", "LatestDeployment", "Evaluations");
    ok("job eval web");

    assertThat(davit("stop we").exitsWith(1).stderr()).contains("Stop the job \"web\"?");
    davit("stop web nothing").exitsWith(1);
    assertThat(running("web")).hasSize(2);
    given("y\n", "stop we").exitsWith(0);
    assertThat(field(ok("job status -short web"), "Status")).endsWith("(stopped)");
    ok("job start web");
    assertThat(running("web")).hasSize(2);
    ok("job stop -purge web");
    assertThat(davit("job status web").exitsWith(1).stderr()).contains("no job has an id");
    ok("system gc");
  }

  @Test
  void stopsEveryJobEvenIfItsOutputFails() throws Exception {
    runService("first-of-two", IDLE);
    runService("second-of-two", IDLE);
    String script = "exec \"$0\" job stop first-of-two second-of-two >/dev/full";
    ProcessBuilder stop =
        AGENT.sandbox.command("sh", "-c", script, Sandbox.HOME.resolve("bin/davit").toString());

    assertThat(AGENT.sandbox.start(AGENT.finding(stop)).exitCode()).isNotZero();
    assertThat(running("first-of-two")).isEmpty();
    assertThat(running("second-of-two")).isEmpty();
  }

  @Test
  void followsCanariesThroughPromotionAndFailureThroughRevert() throws Exception {
    String policy =
        "count = 2\nrestart { attempts = 0 }\nreschedule {\nattempts = 0\nunlimited = false\n}\nupdate {\n canary = 1\n progress_deadline = \"0s\"\n auto_revert = true\n min_healthy_time = \"%s\"\n}\n";
    given(job("canary", "service", "", policy.formatted("10ms"), IDLE), "job run -").exitsWith(0);
    InProcess rollout =
        given(job("canary", "service", "", policy.formatted("10ms"), "exec sleep 601"), "job run -")
            .awaitStdout("1 of 2 healthy");
    String deployment = field(ok("job deployments -latest canary"), "ID");
    ok("deployment pause " + deployment);
    assertThat(field(ok("status " + deployment), "Status")).isEqualTo("paused");
    ok("deployment resume -detach " + deployment);
    ok("job promote canary");
    assertThat(rollout.exitsWith(0).stdout()).contains("2 of 2 healthy");
    ok("deployment status -monitor " + deployment);

    InProcess failing =
        given(job("canary", "service", "", policy.formatted("1m"), "exit 1"), "job run -");
    assertThat(failing.exitsWith(1).stdout())
        .contains("version 2 is failed", "is unhealthy", "version 3 is successful");

    given(job("canary", "service", "", policy.formatted("1m"), IDLE), "job run -detach -")
        .exitsWith(0);
    ok("deployment fail -detach " + field(ok("job deployments -latest canary"), "ID"));
    assertThat(ok("deployment list")).containsPattern("canary +4 +failed");
  }

  @Test
  void saysWhyJobFindsNoRoom() throws Exception {
    String job = job("huge", "batch", "", "", "true").replace("memory = 10", "memory = 99999999");
    assertThat(given(job, "job run -").exitsWith(2).stdout())
        .contains("\"memory\" is exhausted on 1 node");
    assertThat(ok("job status huge")).contains("Placement Failure", "\"memory\" is exhausted");
    String evaluation =
        ok("eval list -job huge -status complete").lines().toList().get(1).split(" ")[0];
    assertThat(ok("eval status " + evaluation)).contains("Failed Placements");
    davit("eval status -monitor " + evaluation).exitsWith(2);
  }

  @Test
  void agentsObjectionsComeWithTheirPlacesInTheFile() throws Exception {
    String job = job("wrong", "batch", "", "", "true").replace("raw_exec", "raw_exac");
    for (String command : List.of("job run -", "validate -", "job plan -")) {
      InProcess refused = given(job, command).exitsWith(command.contains("plan") ? 255 : 1);
      assertThat(refused.stderr())
          .containsPattern("<stdin>:\\d+")
          .containsOnlyOnce("No driver named");
    }
    assertThat(given(job("right", "batch", "", "", "true"), "validate -").exitsWith(0).stdout())
        .contains("is valid");
  }

  @Test
  void launchesChildren() throws Exception {
    String parameters = "parameterized {\n meta_required = [\"who\"]\n}\n";
    String job =
        job("greet", "batch", parameters, "", "cat local/in; echo \" $NOMAD_META_who\"")
            .replace("resources {", "dispatch_payload { file = \"in\" }\nresources {");
    assertThat(given(job, "job run -").exitsWith(0).stdout()).contains("is registered");
    assertThat(davit("job dispatch greet").exitsWith(1).stderr()).contains("who");
    String dispatch = "job dispatch -meta who=a=b -idempotency-token once gree -";
    String child = field(given("héllo", dispatch).exitsWith(0).stdout(), "Dispatched Job ID");
    assertThat(given("héllo", dispatch).exitsWith(0).stdout()).contains(child);
    patiently().untilAsserted(() -> assertThat(ok("logs -job " + child)).isEqualTo("héllo a=b\n"));
    assertThat(ok("status greet")).contains("Required Metadata = who", child);

    given(
            job("nightly", "batch", "periodic {\n crons = [\"0 0 29 2 *\"]\n}\n", "", "true"),
            "job run -")
        .exitsWith(0);
    assertThat(ok("job periodic force nightly")).contains("nightly/periodic-");
    assertThat(ok("job status nightly")).contains("0 0 29 2 *", "nightly/periodic-");
    assertThat(ok("status")).contains("batch/periodic", "batch/parameterized");
  }

  @Test
  void showsLogsAndFiles() throws Exception {
    String id =
        runService(
            "chatty", "trap 'echo hup' HUP; seq 20000; echo oops >&2; while :; do sleep 0.1; done");
    patiently().untilAsserted(() -> assertThat(ok("logs -stderr " + id)).isEqualTo("oops\n"));
    assertThat(ok("logs " + id.substring(0, 7)).lines()).hasSize(20_000);
    assertThat(ok("logs -tail " + id).lines()).hasSize(10).startsWith("19991");
    assertThat(ok("logs -n 9000 " + id + " t").lines()).hasSize(9000).startsWith("11001");
    assertThat(ok("logs -c 3 " + id)).isEqualTo("00\n");
    assertThat(ok("logs -c 0 " + id)).isEmpty();
    assertThat(davit("logs " + id + " x").exitsWith(1).stderr()).contains("these are: t");
    assertThat(ok("fs " + id)).contains("alloc/", "t/");
    assertThat(ok("fs -n 1 " + id + " alloc/logs/t.stdout.0")).isEqualTo("20000\n");
    assertThat(ok("fs -stat -H " + id + " alloc/logs/t.stderr.0"))
        .containsPattern(" 5 .*t.stderr.0");
    davit("fs " + id + " ../..").exitsWith(1);

    InProcess log = davit("logs -f -n 1 " + id).awaitStdout("20000\n");
    InProcess file = davit("fs -f -n 1 " + id + " alloc/logs/t.stdout.0").awaitStdout("20000\n");
    try (InputStream news =
        AGENT.client().allocations().stdout(id, "t", new ReadOptions().last(0).follow(true))) {
      ok("alloc signal -s HUP " + id);
      assertThat(log.awaitStdout("hup\n").stdout()).isEqualTo("20000\nhup\n");
      assertThat(file.awaitStdout("hup\n").stdout()).isEqualTo("20000\nhup\n");
      assertThat(news.readNBytes(4)).asString().isEqualTo("hup\n");
    } finally {
      log.abandon();
      file.abandon();
      ok("stop chatty");
    }
  }

  @Test
  void restartsAndReplacesAllocations() throws Exception {
    given(job("again", "service", "", "count = 2\n" + QUICK, IDLE), "job run -").exitsWith(0);
    assertThat(ok("job restart again")).contains("Restarted 2 of 2");
    assertThat(running("again")).hasSize(2).allMatch(one -> one.tasks().get("t").restarts() == 1);
    ok("job restart -task t -group g -batch-size 100% again");
    List<String> before = running("again").stream().map(Allocation::id).toList();
    assertThat(ok("alloc status -stats " + before.getFirst()))
        .contains("Total Restarts", "Recent Events")
        .containsPattern("Memory += .*/10 MiB");
    ok("alloc restart -all-tasks " + before.getFirst());
    patiently()
        .untilAsserted(
            () ->
                assertThat(field(ok("status " + before.getFirst()), "Total Restarts"))
                    .isEqualTo("3"));
    ok("job restart -reschedule again");
    assertThat(running("again")).hasSize(2).noneMatch(one -> before.contains(one.id()));
    String id = running("again").getFirst().id();
    ok("alloc stop " + id);
    assertThat(field(ok("alloc status -short " + id), "Desired Status")).isEqualTo("stop");
  }

  @Test
  void execPassesArgumentsStreamsAndTheExitCode() throws Exception {
    String id = runService("host", IDLE);
    String input = "0123456789".repeat(300_000);
    InProcess exec =
        new InProcess(
                AGENT,
                input,
                "exec",
                "--task",
                "t",
                id,
                "sh",
                "-c",
                "cat; echo \"$@\" >&2; exit 3",
                "sh",
                "-task",
                "--help",
                "",
                "a b")
            .exitsWith(3);
    assertThat(exec.stdout().equals(input)).isTrue();
    assertThat(exec.stderr()).isEqualTo("-task --help  a b\n");
    assertThat(given(input, "exec -job host -- echo unread").exitsWith(0).stdout())
        .isEqualTo("unread\n");
    assertThat(given(input, "exec -i=false " + id + " cat").exitsWith(0).stdout()).isEmpty();
    assertThat(davit("exec " + id + " /no/such").exitsWith(1).stderr()).contains("/no/such");
  }

  @Test
  void terminalGetsLiveProgressAndAnExecThatFollowsItsSize() throws Exception {
    AGENT.sandbox.write(
        "tty.hcl", job("tty", "service", "", "update {\n min_healthy_time = \"1s\"\n}\n", IDLE));
    String script =
        """
        tty > tty.name; before=$(stty -g)
        "$DAVIT" job run tty.hcl
        "$DAVIT" exec -job tty sh -c 'trap "echo interrupted; exit 7" INT; while :; do stty size; sleep 0.1; done'
        echo "code $?"; [ "$(stty -g)" = "$before" ] && echo restored
        """;
    try (PseudoTerminal terminal = new PseudoTerminal(AGENT, script)) {
      terminal.expect("\033[32msuccessful").expect("50 160");
      String device = Files.readString(AGENT.sandbox.path("tty.name")).strip();
      AGENT
          .sandbox
          .start(AGENT.sandbox.command("stty", "-F", device, "rows", "33", "cols", "99"))
          .exitsWith(0);
      terminal
          .expect("33 99")
          .type("\003")
          .expect("interrupted")
          .expect("code 7")
          .expect("restored");
    }
  }

  @Test
  void namespacesAndTokensLimitWhatCanBeDone() throws Exception {
    given("name = \"team\"\nmeta { owner = \"ops\" }", "namespace apply -").exitsWith(0);
    ok("namespace apply -description Ours team");
    assertThat(ok("namespace status tea")).contains("Ours", "owner = ops");
    assertThat(given("name = \"x\"\nquota = \"q\"", "namespace apply -").exitsWith(1).stderr())
        .contains("<stdin>:2");
    String writer =
        " -token "
            + ok("token create -role submit -namespace team -name ci -ttl 1h -quiet").strip();
    String created = ok("token create -role read");
    String reader = " -token " + field(created, "Secret ID");
    assertThat(ok("token list"))
        .containsPattern("submit +team .* ci")
        .doesNotContain(field(created, "Secret ID"));

    String job = job("theirs", "batch", "", "", "true");
    assertThat(given(job, "job run -" + writer).exitsWith(1).stderr()).contains("DAVIT_TOKEN");
    given(job, "job run -namespace team -" + reader).exitsWith(1);
    given(job, "job run -namespace team -" + writer).exitsWith(0);
    given(job("own", "batch", "namespace = \"team\"", "", "true"), "job run -" + writer)
        .exitsWith(0);
    assertThat(ok("job status -namespace *" + reader))
        .containsPattern("theirs +team")
        .containsPattern("own +team");
    davit("job status theirs").exitsWith(1);
    String allocation =
        ok("job allocs -namespace * theirs" + writer).lines().toList().get(1).split(" ")[0];
    assertThat(field(ok("alloc status " + allocation + writer), "Job ID")).isEqualTo("theirs");
    assertThat(davit("exec" + reader + " " + allocation + " true").exitsWith(1).stderr())
        .contains("read");

    ok("token revoke " + field(created, "Accessor ID").substring(0, 8));
    davit("job status" + reader).exitsWith(1);
    ok("namespace apply spare");
    ok("namespace delete spare");
    assertThat(ok("namespace list")).contains("team").doesNotContain("spare");
  }

  @Test
  void showsNodesAndPools() throws Exception {
    String id = ok("node status -quiet").strip();
    assertThat(ok("node status")).contains(id.substring(0, 8), "eligible", "ready");
    assertThat(ok("node status -self -stats -verbose"))
        .contains(id, "raw_exec", "kernel.name", "Host Resource Utilization");
    assertThat(ok("status " + id.substring(0, 11))).contains("Allocated Resources");
    given("node_pool \"gpu\" {\n description = \"Fast\"\n}", "node pool apply -").exitsWith(0);
    given(ok("node pool info -json gp").replace("Fast", "Faster"), "node pool apply -")
        .exitsWith(0);
    assertThat(ok("node pool list")).containsPattern("gpu +Faster");
    assertThat(davit("node pool list -per-page 1").exitsWith(0).stderr()).contains("-page-token");
    ok("node pool delete gpu");
    davit("node pool info gpu").exitsWith(1);
  }

  @Test
  void textOfJobReachesNoTableAsControlCodes() throws Exception {
    String job =
        job("odd", "batch", "", "restart { attempts = 0 }\nreschedule { attempts = 0 }", "true")
            .replace("/bin/sh", "/no\\u001b[2J\\u009b\\nID = forged");
    String plan = given(job, "plan -verbose -").exitsWith(1).stdout();
    given(job, "job run -").exitsWith(0);
    String id = AGENT.process.awaitAllocation("odd", "failed").path("ID").asString();
    assertThat(List.of(plan, ok("alloc status " + id), ok("job inspect odd")))
        .allSatisfy(
            text ->
                assertThat(text).contains("[2J").doesNotContain("\033", "\233", "\nID = forged"));
  }
}
