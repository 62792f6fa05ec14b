package dev.davit.hook.standard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.AssignedDevice;
import dev.davit.api.Device;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Mount;
import dev.davit.api.hook.Contribution;
import dev.davit.testkit.FakeHookContext;
import dev.davit.testkit.FakePluginContext;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DevicesTest {
  private static final Device ZERO = Device.of("acme", "tape", "t1", "/dev/zero");
  private static final Device FULL = Device.of("acme", "tape", "t1", "/dev/full");

  private final FakePluginContext node = new FakePluginContext(Path.of("/unused"));
  private final FakeHookContext task = new FakeHookContext(Path.of("/unused"));
  private final Devices devices = new Devices();

  @BeforeEach
  void start() {
    List<String> paths = List.of("/dev/zero", "/dev/full", "/dev/zero", "/dev/no-such");
    Map<String, Object> listed =
        Map.of(
            "acme/tape/t1", Map.of("paths", paths, "read_only", true),
            "tape", Map.of("paths", List.of("/dev/null")));
    node.settings(Data.EMPTY.with("host_device", listed));
    HostDevices provider = new HostDevices();
    provider.start(node);
    node.offer(provider.name(), provider);
    devices.start(node);
  }

  private void assign(Device device, String to) {
    task.devices().add(AssignedDevice.of("host-devices", device, to));
  }

  @Test
  void offersEachNodeThatExistsOnce() {
    assertThat(node.reportedDevices())
        .extracting(Device::id)
        .containsExactly("/dev/zero", "/dev/full");
  }

  @Test
  void aTaskGetsOnlyItsOwn() throws Exception {
    assign(FULL, "other");
    assertThat(devices.appliesTo(task.allocation(), task.task())).isFalse();
    assign(ZERO, "web");

    Contribution given = devices.create(task).prestart();
    assertThat(given.devices())
        .containsExactly(Mount.of(Path.of("/dev/zero"), "/dev/zero").readOnly());
    assertThat(given.variables()).containsEntry("DAVIT_DEVICES", "/dev/zero");
  }

  @Test
  void namesADeviceThatHasGone() {
    assign(Device.of("acme", "tape", "t1", "/dev/no-such"), "web");
    assertThatThrownBy(() -> devices.create(task).prestart())
        .hasMessage("the device /dev/no-such is missing");
  }
}
