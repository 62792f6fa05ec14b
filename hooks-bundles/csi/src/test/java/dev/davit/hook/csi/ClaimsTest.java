package dev.davit.hook.csi;

import static dev.davit.hook.csi.Site.WRITER;
import static dev.davit.hook.csi.Site.block;
import static dev.davit.hook.csi.Site.id;
import static dev.davit.hook.csi.Site.request;
import static dev.davit.hook.csi.Site.until;
import static dev.davit.hook.csi.Site.volume;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.data.Data;
import dev.davit.api.files.Directory;
import dev.davit.hook.csi.Host.Workload;
import dev.davit.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ClaimsTest extends OnASite {
  private static final String SHARED = "multi-node-single-writer";

  @Test
  void aSecondWriterWaitsAndThenReadsWhatTheFirstWroteOnAnotherNode() throws Exception {
    Host one = site.add("one", "monolith");
    Host two = site.add("two", "node");
    two.create(request("db", WRITER));
    Workload first = one.run("first", block("db", WRITER));
    Files.writeString(first.await().resolve("note"), "hello");
    Workload second = two.run("second", block("db", WRITER));
    second.awaitEvent("Waiting: volume \"db\" is claimed by allocation first on node one");

    first.end();
    assertThat(second.await().resolve("note")).hasContent("hello");
    second.end();
    site.assertNothingIsLeft();
    assertThat(site.calls().stream().map(call -> call.replace("Volume db", "")).distinct())
        .containsSubsequence(
            "one Create",
            "one ControllerPublish",
            "one NodeStage",
            "one NodePublish",
            "one NodeUnpublish",
            "one NodeUnstage",
            "one ControllerUnpublish",
            "two NodeStage",
            "two NodePublish");
  }

  @Test
  void readersShareAStagingWithTheWriterUntilTheLastLeaves() throws Exception {
    Host host = site.add("one", "monolith");
    host.create(
        request("db", SHARED).with("MountOptions", Map.of("MountFlags", List.of("nosuid"))));
    Workload writer = host.run("writer", block("db", SHARED));
    Data options = Data.of(Map.of("mount_flags", List.of("noexec")));
    Workload reader =
        host.run(
            "reader", block("db", SHARED).with("read_only", true).with("mount_options", options));
    Files.writeString(writer.await().resolve("note"), "hello");
    Path read = reader.await();
    assertThat(Files.readString(Path.of("/proc/self/mounts")))
        .containsPattern(read + " \\S+ ro,noexec")
        .containsPattern(writer.await() + " \\S+ rw,nosuid");

    writer.end();
    until(() -> writer.tornDown);
    assertThat(read.resolve("note")).hasContent("hello");
    assertThat(site.calls()).noneMatch(call -> call.matches(".*(Unstage|ControllerUnpublish).*"));
    reader.end();
    site.assertNothingIsLeft();
  }

  @Test
  void aPluginWithNoControllerOrStagingGetsOnlyTheCallsThatItHas() throws Exception {
    site.fault("NodeGetInfo", "UNIMPLEMENTED");
    Host host = site.add("one", "monolith", "--controller=false", "--stage=false");
    Files.createDirectories(site.root.resolve("volumes/db[0]"));
    host.storage().administration.register(volume(request("db[0]", WRITER)));
    Workload task = host.run("task", block("db", WRITER).with("per_alloc", true));
    task.await();
    task.end();
    site.assertNothingIsLeft();
    assertThat(site.calls().stream().distinct())
        .containsExactly("one NodePublishVolume db[0]", "one NodeUnpublishVolume db[0]");
  }

  @Test
  void aBlockVolumeIsADevice() throws Exception {
    Needs.that(Files.exists(Path.of("/dev/loop-control")), "loop devices");
    Host host = site.add("one", "monolith");
    Map<String, String> asBlock = Map.of("AccessMode", WRITER, "AttachmentMode", Use.BLOCK_DEVICE);
    host.create(
        request("disk")
            .with("RequestedCapabilities", List.of(asBlock))
            .with("RequestedCapacityMin", 4096));
    Workload task =
        host.run("task", block("disk", WRITER).with("attachment_mode", Use.BLOCK_DEVICE));
    Files.writeString(task.await(), "raw", StandardOpenOption.WRITE, StandardOpenOption.SYNC);
    task.end();
    site.assertNothingIsLeft();
    assertThat(site.root.resolve("volumes/disk")).hasSize(4096).content().startsWith("raw");
  }

  @Test
  void aNodesLimitHoldsAClaimBack() throws Exception {
    Host host = site.add("one", "monolith", "--max-volumes=1");
    host.create(request("a", WRITER));
    host.create(request("b", WRITER));
    Workload first = host.run("first", block("a", WRITER));
    first.await();
    Workload second = host.run("second", block("b", WRITER));
    second.awaitEvent("no room for volume \"b\"");
    first.end();
    second.await();
  }

  @Test
  void aClaimThatCanNeverSucceedFailsAtOnceAndLeavesNothing() throws Exception {
    Host host = site.add("one", "monolith");
    host.create(request("db", WRITER, "multi-node-reader-only"));
    site.fault("ControllerPublishVolume", "INVALID_ARGUMENT");
    site.fault("ControllerUnpublishVolume", "INVALID_ARGUMENT");
    Map<Data, String> messages =
        Map.of(
            block("other", WRITER), "there is no CSI volume \"other\"",
            block("db", SHARED), "volume \"db\" cannot be used as " + SHARED,
            block("db", "multi-node-reader-only"), "must set read_only",
            block("db", WRITER), "ControllerPublishVolume of volume \"db\" failed");
    for (var expected : messages.entrySet()) {
      Workload task = host.run("task" + host.workloads.size(), expected.getKey());
      assertThatThrownBy(task::await).hasMessageContaining(expected.getValue());
      task.end();
    }
    site.assertNothingIsLeft();
  }

  @Test
  void aCallThatTimesOutIsRepeatedUntilThePluginHasFinishedIt() throws Exception {
    Host host = site.add("one", "monolith");
    host.create(request("db", WRITER));
    host.shortenCallTimeout();
    site.fault("NodeStageVolume", "hang");
    Workload task = host.run("task", block("db", WRITER));
    task.awaitEvent(
        "NodeStageVolume of volume \"db\" failed in the CSI plugin \"folders\": no answer");
    task.awaitEvent("ABORTED");
    site.fault("NodeStageVolume", "");
    task.await();
  }

  /** H18. */
  @Test
  void aRestartWithoutPluginOrStoreLeavesTheMountAlone() throws Exception {
    Host host = site.add("one", "monolith");
    host.create(request("db", WRITER));
    Workload task = host.run("task", block("db", WRITER));
    Path path = task.await();
    host.kill();
    host.stopPlugin();
    host.cutOff(true);
    host.start();
    host.csi().create(task.hook).resume();

    task.end();
    task.awaitEvent("cannot release volume \"db\" yet: the CSI plugin \"folders\" is unhealthy");
    assertThat(site.mounts()).contains("" + path);
    host.startPlugin();
    until(() -> site.mounts().isEmpty());
    assertThat(site.holders("db")).containsExactly("task");
    host.cutOff(false);
    site.assertNothingIsLeft();
  }

  /** H19. */
  @Test
  void aClaimThatFailedHalfWayIsReleasedThroughOutagesAndRestarts() throws Exception {
    Host host = site.add("one", "monolith");
    host.create(request("db", WRITER));
    site.fault("NodePublishVolume", "after INTERNAL");
    site.fault("NodeUnstageVolume", "UNAVAILABLE");
    Workload failed = host.run("failed", block("db", WRITER));
    assertThatThrownBy(failed::await).hasMessageContaining("INTERNAL");
    failed.end();
    failed.awaitEvent("NodeUnstageVolume");
    site.fault("NodePublishVolume", "");
    host.kill();
    host.workloads.clear();
    site.cluster.removeAllocation("failed");
    host.start();

    Workload next = host.run("next", block("db", WRITER));
    next.awaitEvent("is claimed by allocation failed");
    site.fault("NodeUnstageVolume", "");
    next.await();
    assertThat(site.holders("db")).containsExactly("next");
  }

  @Test
  void aPluginThatFailsToUnmountHoldsAClaimOnlyWhileTheVolumeIsMounted() throws Exception {
    Host host = site.add("one", "monolith");
    host.create(request("db", WRITER));
    Workload task = host.run("task", block("db", WRITER));
    Files.writeString(task.await().resolve("note"), "kept");
    site.fault("NodeUnpublishVolume", "after INTERNAL");
    site.fault("NodeUnstageVolume", "INTERNAL");
    task.end();
    task.awaitEvent("NodeUnstageVolume");
    assertThat(site.holders("db")).containsExactly("task");

    MountTable.unshare(Path.of(site.mounts().getFirst()));
    site.assertNothingIsLeft();
    assertThat(site.root.resolve("volumes/db/note")).hasContent("kept");
  }

  @Test
  void afterAForcedDetachAControllersFailureDoesNotKeepTheVolumeFromItsNode() throws Exception {
    Host host = site.add("one", "monolith");
    host.create(request("db", WRITER));
    Workload task = host.run("task", block("db", WRITER));
    task.await();
    site.fault("ControllerUnpublishVolume", "INTERNAL");
    task.end();
    task.awaitEvent("ControllerUnpublishVolume");
    host.storage().administration.detach(id("db"), "one", true);
    host.run("next", block("db", WRITER)).await();
    until(() -> task.tornDown);
  }

  @Test
  void aClaimIsReleasedEvenIfTheNodeHasLostEveryRecordOfIt() throws Exception {
    Host host = site.add("one", "monolith");
    host.create(request("db", WRITER));
    Files.writeString(host.run("task", block("db", WRITER)).await().resolve("note"), "kept");
    host.kill();
    host.workloads.clear();
    site.cluster.removeAllocation("task");
    Directory.of(site.root).delete("one/attachments");
    host.start();
    until(() -> site.holders("db").isEmpty());
    site.assertNothingIsLeft();
    assertThat(site.root.resolve("volumes/db/note")).hasContent("kept");
  }

  @Test
  void aSilentNodeLosesItsClaimOnlyOnceTheControllerHasUnpublished() throws Exception {
    Host one = site.add("one", "monolith");
    Host two = site.add("two", "node");
    one.create(request("db", WRITER));
    Workload lost = two.run("lost", block("db", WRITER));
    lost.await();
    site.fault("ControllerUnpublishVolume", "INTERNAL");
    two.cutOff(true);
    site.cluster.putAllocation("lost", "two", "lost");
    until(() -> site.catalog.volumes().getFirst().claims().getFirst().isFenced());
    Workload next = one.run("next", block("db", WRITER));
    next.awaitEvent("the controller has yet to unpublish it");

    site.fault("ControllerUnpublishVolume", "");
    next.await();
    assertThat(site.isAttached("db", "two")).isFalse();
    next.end();
    until(() -> next.tornDown);
    two.cutOff(false);
    Workload beside = two.run("beside", block("db", WRITER));
    beside.awaitEvent("is claimed by allocation lost");
    lost.end();
    beside.await();
  }

  @Test
  void withNoControllerOnlyAnOperatorTakesASoleWritersClaim() throws Exception {
    Host one = site.add("one", "node", "--controller=false");
    Host two = site.add("two", "node", "--controller=false");
    Files.createDirectories(site.root.resolve("volumes/db"));
    Administration operator = one.storage().administration;
    operator.register(volume(request("db", SHARED)));
    two.run("writer", block("db", SHARED)).await();
    two.run("reader", block("db", SHARED).with("read_only", true)).await();
    assertThatThrownBy(() -> operator.detach(id("db"), "tw", true))
        .hasMessageEndingWith("stop that first");

    two.cutOff(true);
    site.cluster.putAllocation("writer", "two", "lost");
    site.cluster.putAllocation("reader", "two", "lost");
    until(() -> site.holders("db").equals(List.of("writer")));
    Workload next = one.run("next", block("db", SHARED));
    next.awaitEvent("davit volume detach -force 'db' two");
    operator.detach(id("db"), "tw", true);
    next.await();
  }
}
