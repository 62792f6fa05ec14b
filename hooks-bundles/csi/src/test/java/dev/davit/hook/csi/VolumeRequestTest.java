package dev.davit.hook.csi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.data.Data;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class VolumeRequestTest {
  private static final Data REQUEST =
      Data.of(
          Map.of(
              "PluginID",
              "p",
              "RequestedCapabilities",
              List.of(
                  Map.of("AccessMode", "single-node-writer", "AttachmentMode", "file-system"))));

  @Test
  void anIdHasAtMost256Characters() {
    String id = "a".repeat(256);

    assertThat(VolumeRequest.read(REQUEST.with("ID", id), "default").data().text("id"))
        .isEqualTo(id);
    assertThatThrownBy(() -> VolumeRequest.read(REQUEST.with("ID", id + "a"), "default"))
        .hasMessageContaining("1 to 256");
  }
}
