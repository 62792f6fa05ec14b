package dev.davit.hook.csi;

import static dev.davit.hook.csi.Site.WRITER;
import static dev.davit.hook.csi.Site.block;
import static dev.davit.hook.csi.Site.id;
import static dev.davit.hook.csi.Site.request;
import static dev.davit.hook.csi.Site.until;
import static dev.davit.hook.csi.Site.volume;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.cluster.NodeSummary;
import dev.davit.api.cluster.Placement;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Capability;
import dev.davit.api.driver.Exit;
import dev.davit.api.driver.Mount;
import dev.davit.api.hook.Contribution;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.job.Group;
import dev.davit.api.job.Job;
import dev.davit.example.csi.FolderPlugin;
import dev.davit.hook.csi.Host.Workload;
import dev.davit.testkit.FakeHookContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class VolumesTest extends OnASite {
  /** By node, what was placed there and has claimed nothing yet. */
  private final Map<String, List<Placement>> pending = new HashMap<>();

  private record Question(
      Job job,
      Group group,
      int index,
      List<NodeSummary> nodes,
      Map<String, List<Placement>> pending)
      implements Placement {
    @Override
    public List<Placement> pendingOn(String nodeId) {
      return pending.getOrDefault(nodeId, List.of());
    }
  }

  private Placement question(String job, Data block) {
    return new Question(
        new Job(Data.of(Map.of("id", job, "namespace", "default"))),
        new Group(Data.of(Map.of("name", "group", "volume", List.of(block)))),
        0,
        site.hosts.keySet().stream().map(id -> site.cluster.node(id).orElseThrow()).toList(),
        pending);
  }

  private Map<String, String> refusals(String job, Data block) throws Exception {
    return site.hosts.get("one").csi().refusals(question(job, block));
  }

  @Test
  void placementRespectsPluginsTopologyLimitsAndClaims() throws Exception {
    Host one = site.add("one", "monolith", "--zone=a", "--max-volumes=1");
    Host two = site.add("two", "node", "--zone=b");
    Data inZoneA = Data.of(Map.of("Required", List.of(Map.of("Segments", Map.of("Zone", "a")))));
    one.create(request("near", WRITER).with("RequestedTopologies", inZoneA));
    one.create(request("free", WRITER));
    assertThat(refusals("job", block("none", WRITER)).get("one"))
        .contains("no CSI volume \"none\"");
    assertThat(refusals("job", block("free", "writer")).get("one"))
        .contains("cannot be used as writer");
    assertThat(refusals("job", block("near", WRITER)))
        .isEqualTo(Map.of("two", "node two is outside the topology of volume \"near\""));

    pending.put("one", List.of(question("job", block("near", WRITER))));
    assertThat(refusals("other", block("free", WRITER)).get("one")).contains("has no room");
    pending.clear();

    one.run("task", block("near", WRITER)).await();
    assertThat(refusals("job", block("near", WRITER))).containsOnlyKeys("two");
    assertThat(refusals("other", block("near", WRITER)).get("one")).contains("is claimed by");
    assertThat(refusals("other", block("free", WRITER))).containsOnlyKeys("one");

    two.stopPlugin();
    until(
        () ->
            refusals("other", block("free", WRITER)).getOrDefault("two", "").contains("unhealthy"));
    one.stopPlugin();
    until(
        () ->
            refusals("other", block("free", WRITER)).get("two").contains("no healthy controller"));
  }

  @Test
  void aClaimedVolumeIsNeitherDeletedNorChangedBeneathItsUser() throws Exception {
    Host host = site.add("one", "monolith");
    Administration operator = host.storage().administration;
    host.create(request("db", WRITER).with("Parameters", Map.of("tier", "gold")));
    Workload task = host.run("task", block("db", WRITER));
    task.await();
    assertThatThrownBy(() -> operator.delete(id("db"), Map.of()))
        .hasMessageContaining("is claimed");
    assertThatThrownBy(() -> operator.deregister(id("db"), true))
        .hasMessageContaining("is claimed");
    assertThatThrownBy(() -> host.create(request("db", "multi-node-multi-writer")))
        .hasMessageContaining("must keep the capability");
    assertThatThrownBy(
            () -> operator.register(volume(request("db", WRITER).with("ExternalID", "x"))))
        .hasMessageContaining("deregister it first");
    operator.register(volume(request("db", WRITER)));
    assertThat(site.holders("db")).containsExactly("task");
    assertThat(site.catalog.volumes().getFirst().context()).containsEntry("tier", "gold");

    task.end();
    site.assertNothingIsLeft();
    operator.detach(id("db"), "one", false);
    site.fault("DeleteVolume", "after UNAVAILABLE");
    assertThatThrownBy(() -> operator.delete(id("db"), Map.of()))
        .hasMessageContaining("UNAVAILABLE");
    assertThat(site.calls()).filteredOn("one DeleteVolume db"::equals).hasSize(4);
    assertThat(refusals("job", block("db", WRITER)).get("one")).contains("is being deleted");
    site.fault("DeleteVolume", "");
    operator.delete(id("db"), Map.of());
    assertThat(site.catalog.volumes()).isEmpty();
    assertThat(site.root.resolve("volumes")).isEmptyDirectory();
  }

  @Test
  void aMistakeIsNamedAndNoSecretIs() throws Exception {
    Host host = site.add("one", "monolith");
    Data good =
        request("db", WRITER).with("MountOptions", Map.of("MountFlags", List.of("key=sesame")));
    Map<Data, String> messages =
        Map.of(
            good.with("PluginID", "tapes"), "no CSI plugin \"tapes\"",
            good.with("ID", "a/b"), "no slash",
            request("db", "writer"), "access_mode \"writer\" is none of",
            request("db"), "at least one capability",
            good.with("CloneID", "x"), "lacks the capability CLONE_VOLUME",
            good.with("Secrets", Map.of("password", "guess")),
                "wrong secrets: {password=[REDACTED]}");
    messages.forEach(
        (bad, message) -> assertThatThrownBy(() -> host.create(bad)).hasMessageContaining(message));
    assertThatThrownBy(() -> host.storage().administration.register(volume(good)))
        .hasMessageContaining("NOT_FOUND");
    assertThat(site.catalog.volumes()).isEmpty();

    host.create(good);
    assertThat(new Shapes(site.catalog).volume(site.catalog.entries().getFirst()).toString())
        .contains(WRITER)
        .doesNotContain(Site.PASSWORD, "sesame");

    assertThatThrownBy(() -> host.create(request("twin", WRITER).with("Name", "db")))
        .hasMessageContaining("has the name \"db\" already, for volume \"db\"");
    site.fault("CreateVolume", "OUT_OF_RANGE key=sesame " + "x".repeat(20_000));
    assertThatThrownBy(() -> host.create(good.with("ID", "wordy")))
        .message()
        .contains("[REDACTED] xxx", "(OUT_OF_RANGE)")
        .hasSizeLessThan(3000);
  }

  @Test
  void anInstanceIsUsedForTheServicesThatItHas() throws Exception {
    site.fault("NodeGetCapabilities", "UNIMPLEMENTED");
    Host one = site.add("one", "monolith");
    site.fault("NodeGetCapabilities", "");
    site.fault("ControllerGetCapabilities", "UNIMPLEMENTED");
    Host two = site.add("two", "monolith");
    two.create(request("db", WRITER));
    assertThat(refusals("job", block("db", WRITER))).containsOnlyKeys("one");
    one.run("stray", block("db", WRITER)).awaitEvent("is not running on this node");
    two.run("task", block("db", WRITER)).await();
  }

  @Test
  void aPluginsTaskGetsItsFoldersAndIsRegisteredUntilItStops() throws Exception {
    Host host = site.add("one", "monolith");
    host.context().offer(Csi.NAME, host.csi());
    host.context().allocations().add("alloc");
    PluginTasks factory = new PluginTasks();
    factory.start(host.context());
    FakeHookContext task = new FakeHookContext(site.root.resolve("alloc"));
    task.with(
        "csi_plugin",
        Map.of(
            "id",
            "own",
            "type",
            "node",
            "mount_dir",
            "/csi",
            "stage_publish_base_dir",
            "/local/csi"));
    task.driverCapabilities().addAll(List.of(Capability.MOUNTS, Capability.IMAGE));
    TaskHook hook = factory.create(task);

    Contribution given = hook.prestart();
    assertThat(given.variables()).containsEntry("CSI_ENDPOINT", "unix:///csi/csi.sock");
    assertThat(given.mounts()).map(Mount::taskPath).containsExactly("/csi", "/local/csi", "/dev");
    assertThat(given.mounts().get(1).propagation()).isEqualTo(Mount.BIDIRECTIONAL);
    hook.poststart();
    until(() -> !task.requests().isEmpty());
    assertThat(task.requests().getFirst())
        .contains("\"own\" was not healthy within its health_timeout");

    Path shortPath =
        Files.createSymbolicLink(site.root.resolve("s"), given.mounts().getFirst().hostPath());
    try (var _ = new FolderPlugin("--root=" + site.root, "--endpoint=" + shortPath + "/csi.sock")) {
      until(() -> site.catalog.instances("own").getFirst().isHealthy());
    }
    hook.exited(Exit.withCode(0));
    assertThat(site.catalog.instances("own").getFirst().isHealthy()).isFalse();
    hook.stop();
    hook.stop();
    assertThat(site.catalog.instances("own")).isEmpty();
    site.assertNothingIsLeft();
    task.endThreads();
  }
}
