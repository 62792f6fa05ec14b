package dev.davit.it.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.it.process.AgentProcess;
import dev.davit.it.process.Command;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Three agents on three members of etcd, through the loss of each kind of part. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FailoverTest {
  @RegisterExtension static final Cluster CLUSTER = new Cluster(3, 3);

  private static final int COUNT = 6;

  /** Each start of a task appends a word and its allocation's id here. */
  private static Path diary;

  @BeforeAll
  static void startAgents() throws Exception {
    diary = CLUSTER.machine(0).sandbox().write("diary", "");
    CLUSTER.start();
  }

  @Test
  @Order(1)
  void anyAgentTakesAJobAndEveryOtherKnowsOfItAtOnce() throws Exception {
    Machine leader = CLUSTER.leader(CLUSTER.machine(0));
    AgentProcess follower = CLUSTER.otherThan(leader).agent();

    follower.submit(web("v1"));

    for (Machine machine : CLUSTER.machines()) {
      assertThat(machine.agent().get("/v1/job/web").path("ID").asString()).isEqualTo("web");
      assertThat(machine.agent().get("/v1/status/peers")).hasSize(3);
      assertThat(machine.agent().get("/v1/agent/members").path("Members")).hasSize(3);
    }
    awaitDeployment(follower, 0);
    assertThat(running(follower, "web").map(CLUSTER::machineOf).distinct()).hasSize(3);
    JsonNode distant =
        running(follower, "web")
            .filter(it -> CLUSTER.machineOf(it) == leader)
            .findAny()
            .orElseThrow();
    Command.patiently().until(() -> follower.stdout(distant, "t"), "v1\n"::equals);
  }

  @Test
  @Order(2)
  void aDeploymentOutlivesItsLeaderAndNothingIsPlacedTwice() throws Exception {
    Machine leader = CLUSTER.leader(CLUSTER.machine(0));
    Machine survivor = CLUSTER.otherThan(leader);
    leader.agent().submit(web("v2"));
    Command.patiently().until(() -> !starts("v2").isEmpty());
    leader.agent().submit(once("before"));

    leader.kill();
    assertThat(starts("v2")).hasSizeLessThan(COUNT);
    survivor.agent().submit(once("meanwhile"));
    CLUSTER.awaitStatus(survivor, leader, "down");
    assertThat(CLUSTER.leader(survivor)).isNotSameAs(leader);
    leader.start();

    awaitDeployment(survivor.agent(), 1);
    for (String job : List.of("before", "meanwhile")) {
      Command.patiently().until(() -> !starts(job).isEmpty());
    }
    // One that was lost with the leader's node is replaced; no other has a double.
    List<JsonNode> kept =
        allocations(survivor.agent(), "web")
            .filter(it -> it.path("JobVersion").asInt() == 1)
            .filter(
                it ->
                    CLUSTER.machineOf(it) != leader
                        || it.path("DesiredStatus").asString().equals("run"))
            .toList();
    assertThat(kept)
        .extracting(it -> it.path("Name").asString())
        .hasSize(COUNT)
        .doesNotHaveDuplicates();
    assertThat(starts("")).doesNotHaveDuplicates();
    Command.patiently().until(() -> tasks().size() == COUNT);
  }

  @Test
  @Order(3)
  void jobsThatAreSubmittedWhileEtcdLosesItsLeaderRunOnceEach() throws Exception {
    List<String> acknowledged = new CopyOnWriteArrayList<>();
    AtomicBoolean enough = new AtomicBoolean();
    try (ExecutorService clients = Executors.newVirtualThreadPerTaskExecutor()) {
      try {
        CLUSTER
            .machines()
            .forEach(machine -> clients.submit(() -> submitUntil(enough, machine, acknowledged)));
        Command.patiently().until(() -> acknowledged.size() >= 3);
        CLUSTER
            .etcd()
            .kill(
                Command.patiently()
                    .until(CLUSTER.etcd()::leader, OptionalInt::isPresent)
                    .orElseThrow());
        int before = acknowledged.size();
        Command.patiently().until(() -> acknowledged.size() >= before + 6);
      } finally {
        enough.set(true);
      }
    }

    AgentProcess agent = CLUSTER.machine(0).agent();
    for (String job : acknowledged) {
      agent.awaitAllocation(job, "complete");
      assertThat(allocations(agent, job)).hasSize(1);
      assertThat(starts(job)).hasSize(1);
    }
  }

  private static boolean submitUntil(
      AtomicBoolean enough, Machine machine, List<String> acknowledged) throws Exception {
    for (int i = 0; !enough.get(); i++) {
      String job = machine.name() + "-" + i;
      if (trySubmit(machine.agent(), once(job)).statusCode() == 200) {
        acknowledged.add(job);
        Command.patiently().until(() -> enough.get() || !starts(job).isEmpty());
      }
    }
    return true;
  }

  @Test
  @Order(4)
  void withoutEtcdTasksGoOnAndWritesFailAndAfterwardsNoNodeIsLost() throws Exception {
    AgentProcess stayed = CLUSTER.machine(0).agent();
    Machine restarted =
        CLUSTER.machineOf(
            running(stayed, "web")
                .filter(it -> CLUSTER.machineOf(it).agent() != stayed)
                .findAny()
                .orElseThrow());
    Set<String> allocations = ids(running(stayed, "web"));
    List<Long> tasks = tasks();
    IntStream.range(0, 3).forEach(CLUSTER.etcd()::kill);

    HttpResponse<String> refused = trySubmit(stayed, once("refused"));
    assertThat(refused.statusCode()).isEqualTo(503);
    assertThat(refused.body()).contains("etcd is away", "Connection refused");
    assertThat(ids(running(stayed, "web"))).isEqualTo(allocations);

    assertThat(stayed.call("GET", "/v1/agent/health", "", "").statusCode()).isEqualTo(500);
    assertThat(stayed.call("GET", "/v1/agent/health?type=client", "", "").statusCode())
        .isEqualTo(200);

    restarted.kill();
    ProcessHandle victim =
        restarted.sandbox().processes().stream()
            .filter(FailoverTest::isTask)
            .findAny()
            .orElseThrow();
    victim.destroyForcibly();
    int starts = starts("v2").size();
    AgentProcess blind = restarted.launch().agent();
    blind.command().awaitStderr("has started");
    assertThat(blind.call("GET", "/v1/jobs", "", blind.token()).statusCode()).isEqualTo(503);
    assertThat(starts("v2")).as("the dead task waits for the cluster's word").hasSize(starts);

    CLUSTER.etcd().startAll();
    Command.patiently().until(() -> starts("v2").size() == starts + 1);
    Command.patiently().until(() -> trySubmit(blind, once("after")).statusCode() == 200);
    Command.patiently().until(() -> !starts("after").isEmpty());
    assertThat(ids(running(blind, "web"))).isEqualTo(allocations);
    assertThat(tasks()).containsAll(tasks.stream().filter(pid -> pid != victim.pid()).toList());
    assertThat(blind.call("GET", "/v1/job/refused", "", blind.token()).statusCode()).isEqualTo(404);
  }

  @Test
  @Order(5)
  void aLeaderThatIsCutOffIsReplacedAndOnceBackEndsWhatWasLost() throws Exception {
    Machine leader = CLUSTER.leader(CLUSTER.machine(0));
    Machine other = CLUSTER.otherThan(leader);
    leader.cut();

    assertThat(trySubmit(leader.agent(), once("cut")).body()).contains("etcd is away");
    CLUSTER.awaitStatus(other, leader, "down");
    AgentProcess agent = other.agent();
    String purge = "/v1/node/" + leader.id() + "/purge";
    Command.patiently()
        .until(() -> agent.call("PUT", purge, "", agent.token()).statusCode() == 200);
    leader.heal();

    leader.awaitReady();
    Command.patiently()
        .until(() -> leader.sandbox().processes().stream().noneMatch(FailoverTest::isTask));
    Command.patiently().until(() -> tasks().size() == COUNT);
    assertThat(CLUSTER.leader(leader)).isNotSameAs(leader);
    assertThat(starts("cut")).isEmpty();
  }

  private static String web(String version) {
    return """
        job "web" {
          group "g" {
            count = %d
            update {
              max_parallel     = 2
              min_healthy_time = "500ms"
              health_check     = "task_states"
            }
            spread { attribute = "${node.unique.id}" }
            restart { delay = "100ms" }
            %s
          }
        }
        """
        .formatted(COUNT, task(version, "echo " + version + "; exec sleep 600"));
  }

  private static String once(String name) {
    return "job \"%s\" {\n type = \"batch\"\n group \"g\" {\n%s}\n}\n"
        .formatted(name, task(name, "true"));
  }

  private static String task(String word, String then) {
    return """
        task "t" {
          driver = "raw_exec"
          config {
            command = "/bin/sh"
            args    = ["-c", "echo %s $NOMAD_ALLOC_ID >> %s; %s"]
          }
          resources {
            cpu    = 10
            memory = 32
          }
        }
        """
        .formatted(word, diary, then);
  }

  private static HttpResponse<String> trySubmit(AgentProcess agent, String hcl) throws Exception {
    JsonMapper json = JsonMapper.shared();
    String text = json.writeValueAsString(Map.of("JobHCL", hcl, "Canonicalize", true));
    HttpResponse<String> parsed = agent.call("PUT", "/v1/jobs/parse", text, agent.token());
    return agent.call("PUT", "/v1/jobs", "{\"Job\":" + parsed.body() + "}", agent.token());
  }

  private static void awaitDeployment(AgentProcess agent, int version) {
    Command.patiently()
        .until(
            () -> agent.get("/v1/job/web/deployment"),
            it ->
                it.path("JobVersion").asInt(-1) == version
                    && it.path("Status").asString().equals("successful"));
  }

  /** The diary's lines for one job or version, or for an empty word all of them. */
  private static List<String> starts(String word) throws IOException {
    return Files.readAllLines(diary).stream()
        .filter(line -> word.isEmpty() || line.startsWith(word + " "))
        .toList();
  }

  private static Stream<JsonNode> allocations(AgentProcess agent, String job) throws Exception {
    return agent.get("/v1/job/" + job + "/allocations").valueStream();
  }

  private static Stream<JsonNode> running(AgentProcess agent, String job) throws Exception {
    return allocations(agent, job).filter(it -> it.path("DesiredStatus").asString().equals("run"));
  }

  private static Set<String> ids(Stream<JsonNode> allocations) {
    return allocations.map(it -> it.path("ID").asString()).collect(Collectors.toSet());
  }

  private static List<Long> tasks() {
    return CLUSTER.machines().stream()
        .flatMap(machine -> machine.sandbox().processes().stream())
        .filter(FailoverTest::isTask)
        .map(ProcessHandle::pid)
        .toList();
  }

  private static boolean isTask(ProcessHandle process) {
    return process.info().command().orElse("").endsWith("/sleep");
  }
}
