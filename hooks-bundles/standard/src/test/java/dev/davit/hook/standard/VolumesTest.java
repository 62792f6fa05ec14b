package dev.davit.hook.standard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.davit.api.HostVolume;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Capability;
import dev.davit.api.driver.Mount;
import dev.davit.api.hook.PreparedVolume;
import dev.davit.api.job.Volume;
import dev.davit.testkit.FakeHookContext;
import dev.davit.testkit.FakePluginContext;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VolumesTest {
  private final FakePluginContext node = new FakePluginContext(Path.of("/unused"));
  private final FakeHookContext task = new FakeHookContext(Path.of("/unused"));
  private final Volumes volumes = new Volumes();
  @TempDir Path folder;

  @BeforeEach
  void start() {
    Map<String, Object> listed =
        Map.of(
            "data[0]", Map.of("path", "" + folder),
            "certs", Map.of("path", "" + folder, "read_only", true),
            "gone", Map.of("path", folder + "/gone"));
    node.settings(Data.EMPTY.with("host_volume", listed));
    volumes.start(node);
    task.driverCapabilities().add(Capability.MOUNTS);
  }

  private Volume volume(Map<String, Object> fields) {
    task.volumes().add(Data.of(fields).with("name", "v"));
    return new Volume(task.volumes().getLast());
  }

  private static Data at(String destination) {
    return Data.of(Map.of("volume", "v", "destination", destination));
  }

  private List<Mount> mounts(Data... blocks) throws Exception {
    return volumes.create(task.with("volume_mount", List.of(blocks))).prestart().mounts();
  }

  @Test
  void offersWhatIsListedAndMountsItAsAsked() throws Exception {
    assertThat(node.reportedHostVolumes()).contains(HostVolume.of("certs", folder).readOnly());
    volume(Map.of("source", "data", "per_alloc", true));
    task.variables().put("DIR", "/local");

    assertThat(
            mounts(
                at("${DIR}/a").with("read_only", true),
                at("b/").with("propagation_mode", "host-to-task").with("selinux_label", "z")))
        .containsExactly(
            Mount.of(folder, "/local/a").readOnly(),
            Mount.of(folder, "/b").withPropagation(Mount.HOST_TO_TASK).withSelinuxLabel("z"));
    assertThatThrownBy(() -> mounts(at("/a"), at("a/."))).hasMessageContaining("two volumes");
  }

  @Test
  void aReadOnlyVolumeIsSoInEveryMount() throws Exception {
    volume(Map.of("source", "certs", "read_only", true));
    assertThat(mounts(at("/a"))).containsExactly(Mount.of(folder, "/a").readOnly());
  }

  @ParameterizedTest
  @CsvSource({"other,has no host volume", "certs,is read-only", "gone,is missing"})
  void namesAVolumeThatItCannotGive(String source, String message) {
    volume(Map.of("source", source));
    assertThatThrownBy(() -> mounts(at("/a"))).hasMessageContainingAll(source, message);
  }

  @Test
  void refusesADriverThatCannotMount() {
    volume(Map.of("source", "data[0]"));
    task.driverCapabilities().clear();
    assertThatThrownBy(() -> mounts(at("/a")))
        .hasMessageContaining("the raw_exec driver cannot mount volume \"v\"");
  }

  /** H17. */
  @Test
  void waitsForAVolumeThatAnAllocationHookHasYetToSupply() throws Exception {
    Volume volume = volume(Map.of("type", "csi", "source", "db"));
    FutureTask<List<Mount>> prestart = new FutureTask<>(() -> mounts(at("/a")));
    Thread thread = Thread.ofPlatform().start(prestart);
    await().until(() -> thread.getState() == Thread.State.WAITING);

    task.share(PreparedVolume.key(volume), PreparedVolume.at(folder));
    assertThat(prestart.get()).containsExactly(Mount.of(folder, "/a"));
  }
}
