package dev.davit.it.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.it.process.AgentProcess;
import dev.davit.it.process.Command;
import dev.davit.it.process.Sandbox;
import dev.davit.testing.MotoServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/**
 * One ECS task, passed around three agents on three members of etcd. Every node reaches ECS at all
 * times, even when it is cut off from the others.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class RemoteTaskTest {
  @RegisterExtension static final Cluster CLUSTER = new Cluster(3, 3);

  /** How long no node can take the replacement. By default, just long enough for a sweep. */
  private static final Duration LATENESS =
      Duration.ofMillis(Long.getLong("davit.lateness.ms", 1500));

  private static MotoServer moto;
  private static EcsFront front;
  private static String arn;

  /** The allocation that has the task. */
  private static JsonNode holder;

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    moto = MotoServer.start(folder);
    front = new EcsFront(moto.address());
    for (Machine machine : CLUSTER.machines()) {
      machine.network().admit(front.port());
      machine.configure(
          """
          plugin "ecs" {
            config {
              cluster           = "%s"
              region            = "%s"
              endpoint          = "http://127.0.0.1:%d"
              access_key_id     = "test"
              secret_access_key = "test"
              poll_interval     = "200ms"
            }
          }
          """
              .formatted(MotoServer.CLUSTER, MotoServer.REGION, front.port()));
    }
    CLUSTER.start();
  }

  @AfterAll
  static void stop() {
    Optional.ofNullable(front).ifPresent(EcsFront::close);
    Optional.ofNullable(moto).ifPresent(MotoServer::close);
  }

  @Test
  @Order(1)
  void aNodeThatDiesJustAfterRunTaskLeavesEnoughToFindTheTask() throws Exception {
    front.withholdNextStart();
    AgentProcess agent = CLUSTER.machine(0).agent();
    agent.submit(job("one"));
    holder = await(agent, _ -> true);
    Command.patiently().until(() -> !front.changes().isEmpty());
    JsonNode first = holder;
    Machine dead = CLUSTER.machineOf(first);

    dead.kill();

    arn = moto.runningTasks().getFirst();
    awaitAdoption(CLUSTER.otherThan(dead));
    assertThat(moto.describe(arn)).contains("\"rendered-one\"", first.path("ID").asString());
    awaitLettingGo(dead.start(), first);
  }

  @Test
  @Order(2)
  void aDrainMovesItAndItsServiceKeepsTheAddress() throws Exception {
    JsonNode old = holder;
    Machine drained = CLUSTER.machineOf(old);
    AgentProcess agent = drained.agent();

    agent.put(
        "/v1/node/" + drained.id() + "/drain",
        Map.of("DrainSpec", Map.of("Deadline", Duration.ofHours(1).toNanos())));

    awaitAdoption(drained);
    awaitLettingGo(drained, old);
    JsonNode instances =
        Command.patiently()
            .until(
                () -> agent.get("/v1/service/web"),
                all -> all.size() == 1 && all.path(0).path("AllocID").equals(holder.path("ID")));
    assertThat(moto.describe(arn))
        .contains('"' + instances.path(0).path("Address").asString() + '"');
    Command.patiently()
        .until(() -> !agent.get("/v1/node/" + drained.id()).path("Drain").asBoolean());
    setEligible(agent, drained, true);
  }

  @Test
  @Order(3)
  void aNodeThatWasCutOffLetsGoThoughItWasToldToRestartTheTask() throws Exception {
    JsonNode old = holder;
    Machine cutOff = CLUSTER.machineOf(old);

    cutOff.cut();
    awaitAdoption(CLUSTER.otherThan(cutOff));
    cutOff.agent().put("/v1/client/allocation/" + old.path("ID").asString() + "/restart", Map.of());
    cutOff.heal();

    awaitLettingGo(CLUSTER.otherThan(cutOff), old);
  }

  @Test
  @Order(4)
  void itWaitsForALateReplacementAndTheFirstNodeReturnsToNoEffect() throws Exception {
    JsonNode old = holder;
    Machine dead = CLUSTER.machineOf(old);
    Machine late = CLUSTER.otherThan(dead);
    for (Machine machine : CLUSTER.machines()) {
      setEligible(late.agent(), machine, machine == dead);
    }

    dead.kill();
    CLUSTER.awaitStatus(late, dead, "down");
    Command.patiently()
        .during(LATENESS)
        .atMost(LATENESS.plusMinutes(1))
        .until(
            () ->
                front.changes().size() == 1
                    && allocations(late.agent()).stream().noneMatch(RemoteTaskTest::isNew));
    setEligible(late.agent(), late, true);

    awaitAdoption(late);
    awaitLettingGo(dead.start(), old);
  }

  @Test
  @Order(5)
  void swapsDisturbNothingAndLeaveNoOldClasses() throws Exception {
    Machine machine = CLUSTER.machineOf(holder);
    Sandbox sandbox = machine.sandbox();

    machine.agent().swap(sandbox, "davit-driver-ecs");
    machine.agent().swap(sandbox, "davit-hook-remote-task");
    assertThat(machine.agent().get("/v1/bundles"))
        .filteredOn(bundle -> bundle.path("Origin").asString().equals("deployed"))
        .map(bundle -> bundle.path("SymbolicName").asString())
        .containsExactlyInAnyOrder("dev.davit.driver.ecs", "dev.davit.hook.remote-task");

    // The histogram has a line for each class of this name that has an instance.
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    String pid = Long.toString(machine.agent().command().pid());
    Command.patiently()
        .until(
            () ->
                sandbox
                    .start(sandbox.command(jcmd, pid, "GC.class_histogram"))
                    .exitsWith(0)
                    .stdout(),
            heap ->
                heap.lines().filter(line -> line.endsWith(".awssdk.regions.Region")).count() == 1
                    && heap.lines().filter(line -> line.endsWith(".ecs.Settings")).count() == 1);
    assertThat(events(await(machine.agent(), it -> it.path("ID").equals(holder.path("ID")))))
        .isEqualTo(events(holder));
    assertUndisturbed();
  }

  @Test
  @Order(6)
  void aChangedTaskIsStoppedAndSoIsAStoppedJobs() throws Exception {
    AgentProcess agent = CLUSTER.machineOf(holder).agent();

    agent.submit(job("two"));
    holder = await(agent, it -> isNew(it) && isRunning(it));
    assertThat(front.changes()).containsExactly("RunTask", "StopTask", "RunTask");
    assertThat(moto.runningTasks()).hasSize(1).doesNotContain(arn);

    agent.delete("/v1/job/web");
    awaitEnd(agent, holder, "Killed");
    assertThat(moto.runningTasks()).isEmpty();
  }

  @Test
  @Order(7)
  void aJobThatIsPurgedWhileItsNodeIsDownHasItsTaskStopped() throws Exception {
    CLUSTER.machine(0).agent().submit(job("three"));
    holder = await(CLUSTER.machine(0).agent(), it -> isNew(it) && isRunning(it));
    assertThat(moto.runningTasks()).hasSize(1);
    Machine dead = CLUSTER.machineOf(holder);

    dead.kill();
    CLUSTER.otherThan(dead).agent().delete("/v1/job/web?purge=true");

    Command.patiently().until(() -> moto.runningTasks().isEmpty());
    assertThat(front.changes()).filteredOn("RunTask"::equals).hasSize(3);
  }

  private static String job(String word) {
    return """
        job "web" {
          group "g" {
            task "t" {
              driver = "ecs"
              config {
                task {
                  launch_type     = "FARGATE"
                  task_definition = "%s"
                  network_configuration {
                    aws_vpc_configuration { subnets = ["%s"] }
                  }
                }
              }
              resources { memory = 900000 }
              template {
                data        = "WORD={{ print \\"rendered-\\" \\"%s\\" }}"
                destination = "secrets/env"
                env         = true
              }
              service {
                name         = "web"
                provider     = "nomad"
                address_mode = "driver"
                port         = "8080"
              }
            }
          }
        }
        """
        .formatted(MotoServer.FARGATE_TASK, moto.subnet(), word);
  }

  private static void awaitAdoption(Machine asked) throws Exception {
    JsonNode old = holder;
    holder = await(asked.agent(), it -> isNew(it) && isRunning(it));
    assertThat(CLUSTER.machineOf(holder)).isNotSameAs(CLUSTER.machineOf(old));
    assertThat(holder.at("/TaskStates/t/Events").toString())
        .contains("Adopting the remote task of allocation " + old.path("ID").asString());
    assertThat(events(holder)).endsWith("Started");
    assertUndisturbed();
  }

  private static void awaitLettingGo(Machine asked, JsonNode old) throws Exception {
    awaitEnd(asked.agent(), old, "Detached");
    assertUndisturbed();
  }

  private static void awaitEnd(AgentProcess asked, JsonNode allocation, String event) {
    await(
        asked,
        it ->
            it.path("ID").equals(allocation.path("ID"))
                && it.at("/TaskStates/t/State").asString("").equals("dead")
                && events(it).contains(event));
  }

  private static void assertUndisturbed() throws Exception {
    assertThat(front.changes()).containsExactly("RunTask");
    assertThat(moto.runningTasks()).containsExactly(arn);
  }

  private static void setEligible(AgentProcess asked, Machine node, boolean eligible)
      throws Exception {
    asked.put(
        "/v1/node/" + node.id() + "/eligibility",
        Map.of("Eligibility", eligible ? "eligible" : "ineligible"));
  }

  private static JsonNode await(AgentProcess asked, Predicate<JsonNode> wanted) {
    return Command.patiently()
        .until(() -> allocations(asked), all -> all.stream().anyMatch(wanted))
        .stream()
        .filter(wanted)
        .findFirst()
        .orElseThrow();
  }

  private static List<JsonNode> allocations(AgentProcess asked) throws Exception {
    return asked.get("/v1/job/web/allocations").valueStream().toList();
  }

  private static boolean isNew(JsonNode allocation) {
    return allocation.path("CreateIndex").asLong() > holder.path("CreateIndex").asLong();
  }

  private static boolean isRunning(JsonNode allocation) {
    return allocation.path("ClientStatus").asString().equals("running");
  }

  private static List<String> events(JsonNode allocation) {
    return allocation
        .at("/TaskStates/t/Events")
        .valueStream()
        .map(event -> event.path("Type").asString())
        .toList();
  }
}
