package dev.davit.scheduler.plan;

import static dev.davit.scheduler.Samples.constraint;
import static dev.davit.scheduler.Samples.data;
import static dev.davit.scheduler.Samples.group;
import static dev.davit.scheduler.Samples.key;
import static dev.davit.scheduler.Samples.network;
import static dev.davit.scheduler.Samples.node;
import static dev.davit.scheduler.Samples.service;
import static dev.davit.scheduler.Samples.task;
import static dev.davit.scheduler.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.AssignedPort;
import dev.davit.api.HostNetwork;
import dev.davit.api.data.Data;
import dev.davit.store.AllocationRecord;
import dev.davit.store.JobRecord.Status;
import dev.davit.store.NodePool;
import dev.davit.store.NodeRecord;
import dev.davit.store.Table;
import dev.davit.store.Unplaced;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlacementTest {
  private static final Data GROUP = group("g", 1, 100);

  private final World world = World.withOneNode();

  @Test
  void whatDoesNotFitWaitsAndIsPlacedWhenRoomAppears() {
    world.register(service("first", group("g", 1, 600)));
    world.register(service("second", group("g", 3, 300)));
    assertThat(world.state().unplaced(key("second")))
        .containsExactly(
            Map.entry(
                "g",
                new Unplaced(
                    2,
                    List.of(
                        "it needs 300 MB of memory, but other allocations hold too much of the 1000 on node n1"),
                    Map.of("eu-west-1", 1),
                    Map.of(),
                    Map.of("memory", 1))));

    world.stop("first");
    assertThat(world.settle("second").isEmpty()).isTrue();

    world.obey("first");
    world.settle("second");
    assertThat(world.live("second")).hasSize(3);
    assertThat(world.reasons("second")).isEmpty();
  }

  @Test
  void withNoNodeAJobIsPending() {
    World empty = new World();
    empty.register(service("web", GROUP));

    assertThat(empty.head("web").status()).isEqualTo(Status.PENDING);
    assertThat(empty.reasons("web")).containsExactly("no node has registered");
  }

  @ParameterizedTest
  @CsvSource({
    "cpu, 3900, MHz of CPU",
    "memory, 1000, MB of memory",
  })
  void whatIsReservedIsNotGivenOut(String resource, long most, String unit) {
    for (long asked : List.of(most + 1, most)) {
      world.register(service("j" + asked, GROUP.with("task", task("t", resource, asked))));
    }

    assertThat(world.live("j" + most)).hasSize(1);
    assertThat(world.reasons("j" + (most + 1)))
        .containsExactly(
            "it needs %d %s, but node n1 has only %d for tasks".formatted(most + 1, unit, most));
  }

  @Test
  void diskCounts() {
    assertThat(reasons(GROUP.with("ephemeral_disk", data("size", 1001))))
        .contains("1001 MB of disk");
  }

  @Test
  void enormousRequestsDoNotAddUpToSmallOnes() {
    List<Data> tasks =
        List.of(task("a", "memory", Long.MAX_VALUE), task("b", "memory", Long.MAX_VALUE));

    assertThat(reasons(GROUP.with("task", tasks))).contains("memory");
  }

  @Test
  void tasksThatNeverRunTogetherShareResources() {
    List<Data> tasks =
        List.of(
            task("init", "memory", 700).with("lifecycle", data("hook", "prestart")),
            task("proxy", "memory", 50)
                .with("lifecycle", data("hook", "prestart", "sidecar", true)),
            task("main", "memory", 600),
            task("notify", "memory", 200).with("lifecycle", data("hook", "poststart")),
            task("tidy", "memory", 750).with("lifecycle", data("hook", "poststop")));
    world.register(service("web", GROUP.with("task", tasks)));

    assertThat(world.live("web").getFirst().resources().memoryMb()).isEqualTo(850);
  }

  @Test
  void coresAreGivenOutOnceAndCountAsCpu() {
    world.register(service("web", group("g", 4, 1).with("task", task("t", "cores", 1))));

    assertThat(world.live("web"))
        .extracting(allocation -> allocation.cores().get("t"))
        .containsExactly(List.of(0), List.of(1), List.of(2));
    assertThat(world.reasons("web")).singleElement().asString().contains("1000 MHz");
    assertThat(reasons(GROUP.with("task", task("t", "cores", 2)))).contains("2 cores");
  }

  @ParameterizedTest
  @CsvSource({
    "*, true",
    "eu-west-1, true",
    "eu-*, true",
    "*-west-*, true",
    "eu-west-1*, true",
    "eu-west, false",
    "us-*, false",
    "eu-west-1*1, false",
    "eu.west.1, false"
  })
  void datacentersMayHaveWildcards(String pattern, boolean placed) {
    world.register(with(service("web", GROUP), "datacenters", List.of("dc1", pattern)));

    assertThat(world.live("web")).hasSize(placed ? 1 : 0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          node_pool | all    |
          node_pool | gpu    | the job asks for node pool "gpu", but node n1 is in "default"
          region    | global |
          region    | europe |
          region    | asia   | the job asks for region "asia", but node n1 is in "europe"
          """)
  void poolAndRegionMustMatch(String key, String value, String reason) {
    world.put(Table.NODE_POOLS, new NodePool("gpu", "", Map.of()));
    world.register(with(service("web", GROUP), key, value));

    assertThat(world.reasons("web")).isEqualTo(reason == null ? List.of() : List.of(reason));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          docker | driver "docker" is not available on node n1: start Docker
          qemu   | node n1 has no driver "qemu"
          logs   | node n1 has no driver "logs"
          """)
  void theDriverMustBeThere(String driver, String reason) {
    assertThat(reasons(GROUP.with("task", task("t").with("driver", driver)))).isEqualTo(reason);
  }

  @Test
  void aTasksConstraintCountsAndIsExplained() {
    Data task = task("t").with("constraint", constraint("${attr.kernel.name}", "=", "darwin"));

    assertThat(reasons(GROUP.with("task", task)))
        .isEqualTo(
            "node n1 does not meet the constraint ${attr.kernel.name} = darwin: ${attr.kernel.name} is \"linux\"");
  }

  @Test
  void distinctHostsCoversTheGroupOrTheJobThatHasIt() {
    Data apart = constraint("", "distinct_hosts", "true");
    world.put(Table.NODES, node("n2", "r1"));
    world.register(
        service(
            "groups",
            group("a", 3, 1).with("constraint", apart),
            group("b", 2, 1).with("constraint", apart)));
    world.register(with(service("job", group("a", 1, 1), group("b", 2, 1)), "constraint", apart));

    assertThat(world.live("groups"))
        .extracting(AllocationRecord::nodeId)
        .containsExactly("n1", "n2", "n1", "n2");
    assertThat(world.live("job")).extracting(AllocationRecord::nodeId).containsExactly("n1", "n2");
  }

  @Test
  void distinctPropertyLimitsEachValue() {
    world.put(Table.NODES, node("n2", "r1"));
    world.put(Table.NODES, node("n3", "r2"));
    Data twoPerRack = constraint("${meta.rack}", "distinct_property", "2");
    world.register(service("web", group("g", 5, 1).with("constraint", twoPerRack)));

    assertThat(world.live("web"))
        .extracting(AllocationRecord::nodeId)
        .containsExactlyInAnyOrder("n1", "n2", "n3", "n3");
  }

  @Test
  void groupsAndTasksGetPorts() {
    Data group =
        GROUP
            .with(
                "network",
                network(data("name", "any"), data("name", "http", "static", 80, "to", 8080)))
            .with("task", task("t", "network", network(data("name", "own", "static", 81))));
    world.register(service("web", group));

    List<AssignedPort> ports = world.live("web").getFirst().ports();
    assertThat(ports.getFirst().port()).isBetween(20000, 20009);
    assertThat(ports)
        .endsWith(
            AssignedPort.of("http", "127.0.0.1", 80).mappedTo(8080),
            AssignedPort.of("own", "127.0.0.1", 81).ownedBy("t"));
  }

  @Test
  void dynamicPortsSkipReservedOnesAndRunOut() {
    world.register(service("web", group("g", 10, 1).with("network", network(data("name", "p")))));

    assertThat(ports("web")).hasSize(9).doesNotHaveDuplicates().doesNotContain(20005);
    assertThat(world.reasons("web"))
        .containsExactly("node n1 has too few free ports from 20000 to 20009");
  }

  @Test
  void portsThatWereJustInUseAreTakenLast() {
    Data group = group("g", 4, 1).with("network", network(data("name", "p")));
    world.register(service("old", group));
    List<Integer> released = ports("old");
    world.purge("old");
    world.obey("old");
    world.register(service("new", group.with("count", 5)));
    world.register(service("last", group));

    assertThat(ports("new")).hasSize(5).doesNotContainAnyElementsOf(released);
    assertThat(ports("last")).containsExactlyInAnyOrderElementsOf(released);
  }

  @Test
  void reservedPortsAndUnknownNetworksAreExplained() {
    assertThat(reasons(GROUP.with("network", network(data("name", "ssh", "static", 22)))))
        .isEqualTo("port 22 (\"ssh\") is reserved on node n1");
    assertThat(reasons(GROUP.with("network", network(data("name", "p", "host_network", "vpn")))))
        .isEqualTo("node n1 has no host network \"vpn\", which port \"p\" asks for");
  }

  @Test
  void aHostNetworkHasAnAddressAndPortsOfItsOwn() {
    var lan = HostNetwork.of("r1", "eth1", "192.0.2.1", Set.of(81, 20000, 20001, 20002, 20003));
    var hook =
        new NodeRecord.PluginStatus(false, true, "", List.of(), List.of(), List.of(lan), false);
    world.put(Table.NODES, node("n1", "r1", hook));
    Data onLan = data("name", "p", "host_network", "${meta.rack}");
    world.register(service("a", GROUP.with("network", network(data("name", "p", "static", 80)))));
    world.register(service("b", GROUP.with("network", network(onLan.with("static", 80)))));
    world.register(service("c", group("g", 6, 1).with("network", network(onLan))));

    assertThat(world.live("b").getFirst().ports())
        .containsExactly(AssignedPort.of("p", "192.0.2.1", 80));
    assertThat(ports("c")).containsExactlyInAnyOrder(20004, 20006, 20007, 20008, 20009);
    assertThat(reasons(GROUP.with("network", network(onLan.with("static", 80))))).contains("held");
    assertThat(reasons(GROUP.with("network", network(onLan.with("static", 81)))))
        .contains("reserved");
  }

  @Test
  void aNetworkModeMustBeOffered() {
    assertThat(reasons(GROUP.with("network", List.of(data("mode", "cni/lab")))))
        .startsWith("node n1 offers no network mode \"cni/lab\"");
  }

  private List<Integer> ports(String id) {
    return world.live(id).stream().map(allocation -> allocation.ports().getFirst().port()).toList();
  }

  private String reasons(Data group) {
    world.register(service("probe", group));
    return String.join("\n", world.reasons("probe"));
  }
}
