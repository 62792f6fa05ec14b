package dev.davit.scheduler.plan;

import static dev.davit.scheduler.Samples.constraint;
import static dev.davit.scheduler.Samples.data;
import static dev.davit.scheduler.Samples.group;
import static dev.davit.scheduler.Samples.service;
import static dev.davit.scheduler.Samples.task;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.Device;
import dev.davit.api.HostVolume;
import dev.davit.api.data.Data;
import dev.davit.scheduler.Samples;
import dev.davit.store.NodeRecord;
import dev.davit.store.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VolumesAndDevicesTest {
  private static final Device SMALL = gpu("small", "s0", "2 GiB");
  private static final Device BIG = gpu("big", "b0", "16384 MiB");
  private static final Device BIG_TOO = gpu("big", "b1", "16384 MiB");

  private final World world = World.withOneNode();

  private static Device gpu(String model, String id, String memory) {
    return Device.of("acme", "gpu", model, id).withAttributes(Map.of("memory", memory));
  }

  private void offer(String name, List<Device> devices, HostVolume... volumes) {
    world.put(
        Table.NODES,
        Samples.node(
            name,
            "r1",
            new NodeRecord.PluginStatus(
                false, true, "", devices, List.of(volumes), List.of(), false)));
  }

  private static HostVolume volume(String name) {
    return HostVolume.of(name, Path.of("/srv"));
  }

  private void askForVolume(String job, int count, Object... fields) {
    world.register(service(job, group("g", count, 10).with("volume", List.of(data(fields)))));
  }

  private void askForDevices(String job, int count, Data... blocks) {
    Data task = task("t", "device", List.of(blocks));
    world.register(service(job, group("g", count, 10).with("task", List.of(task))));
  }

  private List<String> held(String job) {
    return world.live(job).stream()
        .flatMap(allocation -> allocation.devices().stream())
        .map(held -> held.device().id())
        .toList();
  }

  @Test
  void aGroupGoesWhereItsHostVolumeIs() {
    askForVolume("db", 2, "source", "data");
    assertThat(world.reasons("db")).containsExactly("node n1 has no host volume \"data\"");

    offer("n2", List.of(), volume("data"));
    world.settle("db");
    assertThat(world.nodes("db")).containsExactly("n2", "n2");
  }

  @Test
  void aReadOnlyHostVolumeIsOnlyForReaders() {
    offer("n1", List.of(), volume("data").readOnly());
    askForVolume("writer", 1, "source", "data");
    askForVolume("reader", 1, "source", "data", "read_only", true);

    assertThat(world.reasons("writer")).singleElement().asString().contains("is read-only");
    assertThat(world.nodes("reader")).containsExactly("n1");
  }

  @Test
  void perAllocFindsEachIndexItsOwnNodeThoughAnEarlierOneHasNone() {
    offer("n1", List.of(), volume("data[2]"));
    offer("n2", List.of(), volume("data[1]"));
    askForVolume("db", 3, "source", "data", "per_alloc", true);

    assertThat(world.live("db"))
        .extracting(one -> one.index() + one.nodeId())
        .containsExactly("1n2", "2n1");
    assertThat(world.reasons("db")).containsExactly("node n1 has no host volume \"data[0]\"");
  }

  @Test
  void aHooksFilterIsAskedForEachAllocationAndNeverSkipped() {
    var hook = new NodeRecord.PluginStatus(false, true, "", List.of(), List.of(), List.of(), true);
    world.put(Table.NODES, Samples.node("n1", "r1", hook));
    world.put(Table.NODES, Samples.node("n2", "r1", hook));
    world.register(service("db", group("g", 2, 10)));
    assertThat(world.reasons("db")).singleElement().asString().contains("gives no answer");
    assertThat(world.settle("db").wakeAt()).isPresent();

    world.filters =
        (_, asked) ->
            Optional.of(asked.index() == 0 ? Map.of("n1", "no", "n2", "no") : Map.of("n1", "no"));
    world.settle("db");
    assertThat(world.live("db"))
        .extracting(one -> one.index() + one.nodeId())
        .containsExactly("1n2");
    assertThat(world.reasons("db")).containsExactly("no");

    world.filters =
        (_, asked) ->
            Optional.of(
                Map.of(
                    asked.pendingOn("n1").isEmpty() ? "none" : "n1",
                    "full",
                    "n2",
                    "full: " + asked.pendingOn("n2").getFirst().job().id()));
    world.register(service("more", group("g", 2, 10)));
    assertThat(world.nodes("more")).containsExactly("n1");
    assertThat(world.reasons("more")).containsExactly("full", "full: db");
  }

  @Test
  void aDeviceIsGivenAgainOnlyOnceItsHolderHasEnded() {
    offer("n1", List.of(BIG, BIG_TOO));
    askForDevices("first", 1, data("name", "gpu", "count", 1));
    askForDevices("second", 2, data("name", "acme/gpu", "count", 1));
    assertThat(held("first")).containsExactly("b0");
    assertThat(held("second")).containsExactly("b1");
    assertThat(world.reasons("second")).singleElement().asString().contains("other tasks hold");

    world.stop("first");
    assertThat(world.settle("second").isEmpty()).isTrue();
    world.obey("first");
    world.settle("second");
    assertThat(held("second")).containsExactly("b1", "b0");
  }

  @Test
  void aCountIsMetWithOneKind() {
    offer("n1", List.of(SMALL, BIG, BIG_TOO));
    askForDevices("three", 1, data("name", "gpu", "count", 3));
    askForDevices("two", 1, data("name", "gpu", "count", 2));

    assertThat(world.reasons("three"))
        .containsExactly(
            "task \"t\" needs 3 of device \"gpu\", but node n1 has too few that match");
    assertThat(held("two")).containsExactly("b0", "b1");
  }

  @Test
  void aLooseRequestLeavesWhatAStrictOneNeeds() {
    offer("n1", List.of(SMALL, BIG));
    askForDevices(
        "both", 1, data("name", "gpu", "count", 1), data("name", "acme/gpu/big", "count", 1));
    assertThat(held("both")).containsExactlyInAnyOrder("s0", "b0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ${device.attr.memory} | <            | 4 GB   | s0
          ${device.attr.memory} | =            | 16 GiB | b0
          ${device.attr.memory} | >            | 1 MHz  |
          ${device.attr.fans}   | is_set       | ''     |
          ${device.model}       | regexp       | ^sm    | s0
          ${device.ids}         | set_contains | x,b1   | b1
          """)
  void constraintsChooseDevices(String attribute, String operator, String value, String id) {
    offer("n1", List.of(SMALL, BIG, BIG_TOO));
    askForDevices(
        "j",
        1,
        data(
            "name",
            "gpu",
            "count",
            1,
            "constraint",
            List.of(constraint(attribute, operator, value))));
    assertThat(held("j")).isEqualTo(id == null ? List.of() : List.of(id));
  }

  @Test
  void anAffinityChoosesTheNodeAndTheDevice() {
    offer("n1", List.of(BIG));
    offer("n2", List.of(BIG_TOO, SMALL));
    Data affinity = constraint("${device.model}", "=", "small").with("weight", 50);
    askForDevices("j", 1, data("name", "gpu", "count", 1, "affinity", List.of(affinity)));
    assertThat(held("j")).containsExactly("s0");
  }
}
