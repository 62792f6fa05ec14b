package dev.davit.it.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.it.process.Command;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

/** The stock {@code nomad} binary drives a real agent. */
class NomadCliTest {
  @RegisterExtension static final SharedAgent AGENT = new SharedAgent();

  private static final String SLEEP = "exec sleep 600";

  /** Writes a job with one group {@code g} and one task {@code t}, and gives its file's name. */
  private static String job(String id, String inJob, String script) throws IOException {
    String text =
        """
        job "%s" {
          %s
          group "g" {
            task "t" {
              driver = "raw_exec"
              config {
                command = "/bin/sh"
                args    = ["-c", "%s"]
              }
            }
          }
        }
        """;
    return AGENT.sandbox.write(id + ".hcl", text.formatted(id, inJob, script)).toString();
  }

  private static String update(String more) {
    return "update {\n min_healthy_time = \"1ms\"\n" + more + "\n}";
  }

  private static String nomad(String line) throws Exception {
    return AGENT.nomad(line);
  }

  /** Gives the short id of its allocation, once that runs. */
  private static String started(String id, String script) throws Exception {
    nomad("job run -detach " + job(id, update(""), script));
    return AGENT.process.awaitAllocation(id, "running").get("ID").asString().substring(0, 8);
  }

  private static JsonNode deploymentOf(String job) throws Exception {
    return AGENT.process.get("/v1/job/" + job + "/deployment");
  }

  /** Gives the short id of the deployment, once its canary is healthy. */
  private static String canary(String job, String script) throws Exception {
    nomad("job run -detach " + job(job, update("canary = 1\nauto_revert = true"), script));
    Command.patiently()
        .until(() -> deploymentOf(job).at("/TaskGroups/g/HealthyAllocs").asInt() == 1);
    return deploymentOf(job).get("ID").asString().substring(0, 8);
  }

  @Test
  void validatesPlansRunsShowsAndStopsAJob() throws Exception {
    String file = job("web", update(""), SLEEP);

    assertThat(nomad("job validate " + file)).contains("successful");
    assertThat(AGENT.nomad(1, "job validate " + job("bad", "priority = 900", SLEEP)))
        .contains("riority");
    assertThat(AGENT.nomad(1, "job plan " + file)).contains("+ Job: \"web\"", "(1 create)");
    assertThat(nomad("job run " + file)).contains("created: node", "successful");
    assertThat(nomad("job plan " + file)).contains("(1 ignore)");
    assertThat(nomad("job status")).contains("web service 50 running");
    assertThat(nomad("job status we"))
        .contains("Latest Deployment", "g 0 0 1 0 0 0 0")
        .doesNotContain("Web UI");
    assertThat(nomad("job status -evals -all-allocs web")).contains("job-register");
    assertThat(nomad("status web")).contains("ID = web");
    assertThat(nomad("job inspect web")).contains(SLEEP);
    assertThat(nomad("job allocs web")).contains("run running");
    assertThat(nomad("job stop web")).contains("complete");
    assertThat(nomad("job status web")).contains("(stopped)");
    nomad("job stop -purge web");
    assertThat(AGENT.nomad(1, "job status web")).contains("No job(s)");
  }

  @Test
  void changesScalesRevertsAndRestartsAJob() throws Exception {
    started("changed", SLEEP);
    String file = job("changed", update(""), SLEEP + "1");

    assertThat(AGENT.nomad(1, "job plan " + file))
        .contains("1 create/destroy update", "=> \"exec sleep 6001\"", "forces create/destroy");
    assertThat(AGENT.nomad(1, "job run -check-index 1 " + file)).contains("index");
    nomad("job run " + file);
    assertThat(nomad("job scale changed 2")).contains("successful");
    assertThat(nomad("job scaling-events changed")).contains("g 2 1 ");
    assertThat(nomad("job history -p changed"))
        .contains("Version = 2", "Stable = true", "Count: \"1\" => \"2\"");
    assertThat(nomad("job revert changed 0")).contains("successful");
    assertThat(nomad("job restart -yes -on-error=fail changed")).contains("restarted successfully");
    assertThat(nomad("job restart -yes -on-error=fail -reschedule changed"))
        .contains("restarted successfully");
    assertThat(nomad("job eval -detach changed")).contains("Created eval ID");
  }

  @Test
  void saysWhyAJobDoesNotFit() throws Exception {
    String nowhere =
        "type = \"batch\"\nconstraint {\n attribute = \"${meta.x}\"\n value = \"y\"\n}";

    assertThat(AGENT.nomad(2, "job run " + job("waits", nowhere, SLEEP)))
        .contains("failed to place", "${meta.x}", "waiting for additional capacity");
    assertThat(nomad("job status waits")).contains("Placement Failure");
    String id = AGENT.process.get("/v1/job/waits/evaluations").at("/0/ID").asString();
    assertThat(nomad("eval list -job waits")).contains(id.substring(0, 8));
    assertThat(nomad("eval status " + id)).contains("Failed Placements");
  }

  @Test
  void dispatchesAndForcesLaunches() throws Exception {
    String parameterized = "type = \"batch\"\nparameterized {\n meta_required = [\"who\"]\n}";
    String periodic = "type = \"batch\"\nperiodic {\n crons = [\"0 0 1 1 *\"]\n}";
    Path payload = AGENT.sandbox.write("payload", "text");

    nomad("job run " + job("asked", parameterized, "echo $NOMAD_META_who"));
    assertThat(AGENT.nomad(1, "job dispatch asked")).contains("who");
    assertThat(nomad("job dispatch -meta who=ann asked " + payload)).contains("asked/dispatch-");
    assertThat(nomad("job status asked")).contains("Dispatched Jobs", "asked/dispatch-");
    String child = AGENT.process.get("/v1/jobs?prefix=asked/").at("/0/ID").asString();
    AGENT.process.awaitAllocation(child, "complete");
    assertThat(nomad("alloc logs -job " + child)).isEqualTo("ann\n");

    assertThat(nomad("job run " + job("yearly", periodic, "true"))).contains("next launch");
    assertThat(nomad("job periodic force yearly")).contains("yearly/periodic-");
    assertThat(nomad("job status yearly")).contains("Next Periodic Launch", "yearly/periodic-");
  }

  @Test
  void steersDeployments() throws Exception {
    nomad("job run " + job("canaries", update("auto_revert = true"), SLEEP));

    String id = canary("canaries", SLEEP + "1");
    assertThat(nomad("deployment list")).contains(id + " canaries 1 running");
    assertThat(nomad("deployment status " + id)).contains("Promoted", "Canaries");
    assertThat(nomad("deployment pause " + id)).contains("paused");
    nomad("deployment resume -detach " + id);
    assertThat(nomad("job promote canaries")).contains("successful");

    id = canary("canaries", SLEEP + "2");
    nomad("deployment promote -detach " + id);
    assertThat(nomad("deployment status -monitor " + id)).contains("successful");

    id = canary("canaries", SLEEP + "3");
    assertThat(nomad("deployment fail " + id)).contains("Auto-reverted to job version 2");
    assertThat(nomad("job deployments canaries")).contains(id + " canaries 3 failed");
  }

  @Test
  void showsSignalsRestartsAndStopsAnAllocation() throws Exception {
    String id = started("signalled", "trap 'echo got' HUP; echo up; while :; do sleep 0.1; done");
    Command log = AGENT.start("alloc logs -f " + id).awaitStdout("up\n");

    assertThat(nomad("alloc status " + id)).contains("Task \"t\" is \"running\"", "Started");
    assertThat(nomad("alloc status -stats -verbose " + id)).contains("Memory Stats", "CPU Stats");
    nomad("alloc signal -s hup " + id);
    log.awaitStdout("up\ngot\n");
    nomad("alloc restart " + id);
    log.awaitStdout("got\nup\n");
    nomad("alloc restart -all-tasks " + id);
    log.awaitStdout("got\nup\nup\n").kill();
    assertThat(nomad("alloc stop " + id)).contains("complete");
    Command.patiently().until(() -> nomad("alloc status " + id).contains("Replacement Alloc ID"));
  }

  @Test
  void readsLogsAndFiles() throws Exception {
    String id = started("writer", "seq 3 >local/f; echo oops >&2; seq 100; " + SLEEP);
    Command.patiently().until(() -> nomad("alloc logs " + id).endsWith("99\n100\n"));

    assertThat(nomad("alloc logs -stderr " + id)).isEqualTo("oops\n");
    assertThat(nomad("alloc logs -tail -n 2 " + id)).isEqualTo("99\n100\n");
    assertThat(nomad("alloc fs " + id + " t")).contains("drwx", "local/").doesNotContain("secrets");
    assertThat(nomad("alloc fs -stat " + id + " t/local/f")).contains("6 B", "text/plain");
    assertThat(nomad("alloc fs " + id + " t/local/f")).isEqualTo("1\n2\n3\n");
    assertThat(nomad("alloc fs -tail -n 1 " + id + " t/local/f")).isEqualTo("3\n");
    AGENT.start("alloc fs -f " + id + " t/local/f").awaitStdout("3\n").kill();
    assertThat(AGENT.nomad(1, "alloc fs " + id + " t/secrets")).contains("never shown");
  }

  @Test
  void runsCommandsInATask() throws Exception {
    String id = started("shell", SLEEP);
    String script = "cat; echo $NOMAD_TASK_NAME >&2; exit 3";
    ProcessBuilder piped = AGENT.nomadCommand("alloc", "exec", id, "sh", "-c", script);
    String input = "0123456789\n".repeat(30_000);

    Command command =
        AGENT.sandbox.start(piped.redirectInput(AGENT.sandbox.write("input", input).toFile()));
    assertThat(command.exitsWith(3).stdout()).isEqualTo(input);
    assertThat(command.stderr()).isEqualTo("t\n");
    assertThat(AGENT.nomad(1, "alloc exec " + id + " /absent")).contains("/absent");

    // script(1) gives the CLI a terminal.
    ProcessBuilder onTerminal = AGENT.nomadCommand();
    String nomad = onTerminal.command().removeLast();
    String line =
        "stty rows 31 cols 97; %s alloc exec -t %s sh -c 'tty; until stty size | grep 97; do :; done'";
    onTerminal.command().addAll(List.of("script", "-qec", line.formatted(nomad, id), "/dev/null"));
    assertThat(AGENT.sandbox.start(onTerminal).exitsWith(0).stdout())
        .contains("/dev/pts/", "31 97");
  }

  @Test
  void showsTheNodeAndTheAgent() throws Exception {
    String allocation = started("resident", SLEEP);
    String node = AGENT.process.get("/v1/nodes").at("/0/ID").asString().substring(0, 8);

    assertThat(nomad("node status")).contains(node + " default dc1", "eligible ready");
    assertThat(nomad("node status " + node))
        .contains("raw_exec", "Allocated Resources", "Host Resource Utilization", allocation);
    assertThat(nomad("node status -self -stats -verbose")).contains("CPU Stats", "kernel.name");
    assertThat(nomad("server members")).contains("alive true");
    assertThat(nomad("agent-info")).contains("node_id");
  }

  @Test
  void managesNamespacesPoolsAndGarbage() throws Exception {
    nomad("namespace apply -description ours team");
    assertThat(nomad("namespace list")).contains("team ours");
    assertThat(nomad("namespace status team")).contains("Name = team");
    nomad("job run -namespace team " + job("done", "type = \"batch\"", "true"));
    Command.patiently().until(() -> nomad("job status -namespace team").contains("dead"));

    nomad("system gc");
    assertThat(nomad("job status -namespace team")).contains("No running jobs");
    nomad("namespace delete team");

    nomad("node pool apply " + AGENT.sandbox.write("pool.hcl", "node_pool \"gpu\" {}"));
    assertThat(nomad("node pool list")).contains("all", "default", "gpu");
    assertThat(nomad("node pool nodes default")).contains("ready");
    nomad("node pool delete gpu");
  }

  @Test
  void managesTokens() throws Exception {
    assertThat(AGENT.nomad(1, "acl bootstrap")).contains("already done", "admin.token");
    String created = nomad("acl token create -name ci -policy read -policy namespace:web -ttl 1h");
    String accessor = created.replaceAll("(?s).*Accessor ID = (\\S+).*", "$1");
    String secret = created.replaceAll("(?s).*Secret ID = (\\S+).*", "$1");

    assertThat(nomad("acl token list")).contains("ci client", accessor);
    assertThat(nomad("acl token info " + accessor)).contains("[read namespace:web]");
    assertThat(nomad("acl token self -token " + secret)).contains(accessor);
    nomad("job status -namespace web -token " + secret);
    assertThat(AGENT.nomad(1, "job status -token " + secret)).contains("Permission denied");
    nomad("acl token delete " + accessor);
  }

  @Test
  void followsEvents() throws Exception {
    Command events = AGENT.start("operator api -X GET /v1/event/stream?topic=Job:watched");
    events.awaitStdout("{}\n");
    started("watched", SLEEP);

    events.awaitStdout("\"Type\":\"JobRegistered\",\"Key\":\"watched\"").kill();
  }
}
