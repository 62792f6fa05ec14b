package dev.davit.it.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.it.process.AgentProcess;
import dev.davit.it.process.Command;
import dev.davit.it.process.Sandbox;
import dev.davit.testing.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

/** Work that is drained from one node to another, which is then cut off and comes back. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class DrainAndLossTest {
  @RegisterExtension static final Cluster CLUSTER = new Cluster(2, 1);

  private static final Path DAVIT = Sandbox.HOME.resolve("bin/davit");

  /** Each allocation adds its node's name to the disk, and prints all that it finds there. */
  private static final String JOB =
      """
      job "%s" {
        type = "%s"
        group "g" {
          update { max_parallel = 0 }
          %s
          task "t" {
            driver       = "raw_exec"
            kill_timeout = "500ms"
            config {
              command = "sh"
              args = ["-c", "cd $NOMAD_ALLOC_DIR/data; echo ${node.unique.name} >> log; cat log; exec sleep $0", "%d"]
            }
          }
        }
      }
      """;

  private static final String LISTED = "service {\n name = \"listed\"\n provider = \"nomad\"\n}\n";

  private static Machine first;
  private static Machine second;

  @BeforeAll
  static void startOne() throws Exception {
    first = CLUSTER.machine(0).start();
    second = CLUSTER.machine(1).launch();
  }

  @Test
  @Order(1)
  void aDrainMovesAServiceWithItsDiskAndStopsSystemJobsLast() throws Exception {
    submit("everywhere", "system", 601, "");
    submit(
        "db",
        "service",
        602,
        prefer(first)
            + """
            count = 2
            ephemeral_disk { migrate = true }
            migrate { min_healthy_time = "200ms" }
            """);
    await("db", "node-0 running", "node-0 running");
    await("everywhere", "node-0 running", "node-1 running");
    for (JsonNode allocation : allocations("db")) {
      Command.patiently().until(() -> first.agent().stdout(allocation, "t"), "node-0\n"::equals);
    }

    Command drain = call(Programs.NOMAD.path(), "node drain -enable -yes " + first.id());

    assertThat(drain.stdout()).contains("Drain complete", "have stopped");
    await("db", "node-0 complete", "node-0 complete", "node-1 running", "node-1 running");
    List<JsonNode> moved = on(second, "db");
    for (JsonNode allocation : moved) {
      Command.patiently()
          .until(() -> first.agent().stdout(allocation, "t"), "node-0\nnode-1\n"::equals);
    }
    Instant judged = time(moved.getFirst().at("/DeploymentStatus/Timestamp"));
    assertThat(finished(on(first, "db").getLast()))
        .isAfter(judged)
        .isBefore(finished(on(first, "everywhere").getFirst()));

    call(Programs.NOMAD.path(), "node eligibility -enable " + first.id());
    await("everywhere", "node-0 complete", "node-0 running", "node-1 running");
  }

  @Test
  @Order(2)
  void nomadReachesATaskThroughAnotherNode() throws Exception {
    String id = on(second, "db").getFirst().path("ID").asString();
    Path nomad = Programs.NOMAD.path();

    assertThat(call(nomad, "alloc logs " + id).stdout()).isEqualTo("node-0\nnode-1\n");
    assertThat(call(nomad, "alloc fs " + id + " alloc/data/log").stdout())
        .isEqualTo("node-0\nnode-1\n");
    assertThat(call(nomad, "alloc exec -i=false " + id + " printenv NOMAD_ALLOC_DIR").stdout())
        .startsWith(second.sandbox().dataDir().toString());
    assertThat(first.agent().get("/v1/client/allocation/" + id + "/stats").path("Tasks").has("t"))
        .isTrue();
    assertThat(first.agent().call("GET", "/v1/client/fs/ls/" + id, "", "").statusCode())
        .isEqualTo(403);
  }

  @Test
  @Order(3)
  void aBundleGoesNodeByNodeAndStopsAtTheFirstFailure() throws Exception {
    String install =
        "bundle install -all-nodes " + AgentProcess.rebuild(first.sandbox(), "davit-driver-exec");
    Path deploy = first.sandbox().dataDir().resolve("deploy");
    Set<PosixFilePermission> usual = Files.getPosixFilePermissions(deploy);

    Files.setPosixFilePermissions(deploy, PosixFilePermissions.fromString("rwxrwxrwx"));
    assertThat(start(DAVIT, install).exitsWith(1).stderr())
        .contains("stopped at node-0", "Not tried: node-1");
    assertThat(deployed(second)).isEmpty();

    Files.setPosixFilePermissions(deploy, usual);
    assertThat(call(DAVIT, install).stdout()).containsSubsequence("node-0: ", "node-1: ");
    assertThat(deployed(second)).hasSize(1).isEqualTo(deployed(first));
    await("db", "node-0 complete", "node-0 complete", "node-1 running", "node-1 running");
  }

  @Test
  @Order(4)
  void aNodeThatIsCutOffLosesOrKeepsItsTasksAsEachJobSays() throws Exception {
    submit("plain", "service", 603, prefer(second));
    submit("patient", "service", 604, prefer(second) + LISTED + "max_client_disconnect = \"1h\"");
    submit(
        "fenced", "service", 605, prefer(second) + "disconnect { stop_on_client_after = \"1s\" }");
    for (String job : List.of("plain", "patient", "fenced")) {
      await(job, "node-1 running");
    }

    awaitListedOnlyOn(second);

    second.cut();

    await("plain", "node-0 running", "node-1 lost");
    await("patient", "node-0 running", "node-1 unknown");
    await("fenced", "node-0 running", "node-1 lost");
    Command.patiently().until(() -> !sleeps(second, 605));
    assertThat(sleeps(second, 603) && sleeps(second, 604)).isTrue();
    CLUSTER.awaitStatus(first, second, "disconnected");
    Path jar = AgentProcess.rebuild(first.sandbox(), "davit-hook-remote-task");
    assertThat(call(DAVIT, "bundle install -all-nodes " + jar).stdout())
        .contains("node-1: skipped");
    assertThat(first.agent().get("/v1/why/patient").path("Text").asString())
        .contains("Node node-1 went down", "It counts as lost in 59m");

    awaitListedOnlyOn(first);

    second.heal();

    await("plain", "node-0 running", "node-1 complete");
    await("patient", "node-0 complete", "node-1 running");
    await("fenced", "node-0 running", "node-1 failed");
    await("everywhere", "node-0 complete", "node-0 running", "node-1 complete", "node-1 running");
    awaitListedOnlyOn(second);
    assertThat(sleeps(second, 603)).isFalse();
    assertThat(on(second, "patient").getFirst().at("/TaskStates/t/Restarts").asInt()).isZero();
  }

  @Test
  @Order(5)
  void aForcedDrainCanSpareSystemJobs() throws Exception {
    Command drain = call(DAVIT, "node drain -enable -force -ignore-system " + second.id());

    assertThat(drain.stdout()).contains("Node node-1 is drained");
    assertThat(sleeps(second, 604)).isFalse();
    assertThat(sleeps(second, 601)).isTrue();
    assertThat(call(DAVIT, "node eligibility -enable " + second.id()).stdout())
        .isEqualTo("Node node-1 is eligible\n");
  }

  private static String prefer(Machine machine) {
    return "affinity {\n attribute = \"${node.unique.name}\"\n value = \"%s\"\n}\n"
        .formatted(machine.name());
  }

  private static void submit(String id, String type, int seconds, String more) throws Exception {
    first.agent().submit(JOB.formatted(id, type, more, seconds));
  }

  private static List<String> deployed(Machine machine) throws Exception {
    return machine
        .agent()
        .get("/v1/bundles")
        .valueStream()
        .filter(it -> it.path("Origin").asString().equals("deployed"))
        .map(it -> it.path("SHA256").asString())
        .toList();
  }

  private static Command call(Path program, String line) throws Exception {
    return start(program, line).exitsWith(0);
  }

  private static Command start(Path program, String line) throws Exception {
    ProcessBuilder builder = first.sandbox().command(program.toString());
    builder.command().addAll(List.of(line.split(" ")));
    builder.environment().put("NOMAD_ADDR", "http://127.0.0.1:" + first.agent().port());
    builder.environment().put("NOMAD_TOKEN", first.agent().token());
    return first.sandbox().start(builder);
  }

  /** Oldest first, and by name among those that were placed together. */
  private static List<JsonNode> allocations(String job) throws Exception {
    List<JsonNode> all = new ArrayList<>();
    first.agent().get("/v1/job/" + job + "/allocations").forEach(all::add);
    all.sort(
        Comparator.<JsonNode>comparingLong(it -> it.path("CreateIndex").asLong())
            .thenComparing(it -> it.path("Name").asString()));
    return all;
  }

  private static List<JsonNode> on(Machine machine, String job) throws Exception {
    return allocations(job).stream().filter(it -> CLUSTER.machineOf(it) == machine).toList();
  }

  private static void await(String job, String... nodesAndStatuses) {
    Command.patiently()
        .untilAsserted(
            () ->
                assertThat(allocations(job))
                    .as(job)
                    .map(
                        it ->
                            CLUSTER.machineOf(it).name() + " " + it.path("ClientStatus").asString())
                    .containsExactlyInAnyOrder(nodesAndStatuses));
  }

  /** As the first machine sees it. */
  private static void awaitListedOnlyOn(Machine machine) {
    Command.patiently()
        .untilAsserted(
            () ->
                assertThat(first.agent().get("/v1/service/listed").findValuesAsString("NodeID"))
                    .containsExactly(machine.id()));
  }

  private static boolean sleeps(Machine machine, int seconds) {
    return machine.sandbox().processes().stream()
        .anyMatch(it -> it.info().commandLine().orElse("").endsWith("sleep " + seconds));
  }

  private static Instant finished(JsonNode allocation) {
    return time(allocation.at("/TaskStates/t/FinishedAt"));
  }

  private static Instant time(JsonNode text) {
    return Instant.parse(text.asString());
  }
}
