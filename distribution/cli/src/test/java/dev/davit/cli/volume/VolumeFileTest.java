package dev.davit.cli.volume;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.cli.console.Console;
import dev.davit.client.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VolumeFileTest {
  @TempDir Path folder;

  private Json read(String text) throws IOException {
    return VolumeFile.read(Files.writeString(folder.resolve("volume"), text), Console.system())
        .json();
  }

  @Test
  void hclAndJsonGiveTheSame() throws IOException {
    Json volume =
        read(
            """
            type = "csi"
            id = "db"
            capacity_min = "1.5 GiB"
            capacity_max = "20G"
            capability { access_mode = "a", attachment_mode = "b" }
            mount_options { mount_flags = ["ro"] }
            topology_request {
              required {
                topology { segments { "example.org/rack" = "R1", zone = "z" } }
                topology { segments = { zone = "y" } }
              }
            }
            parameters { iops = 300 }
            """);

    assertThat(volume.get("RequestedCapacityMin").asLong()).isEqualTo(3L << 29);
    assertThat(volume.get("RequestedCapacityMax").asLong()).isEqualTo(20_000_000_000L);
    assertThat(volume.get("Parameters").asTextMap()).isEqualTo(Map.of("iops", "300"));
    assertThat(volume.get("RequestedTopologies").get("Required").items()).hasSize(2);
    assertThat(
            read(
                """
                {"type": "csi", "id": "db", "capacity_min": 1610612736, "capacity_max": "20gb",
                 "capability": [{"access_mode": "a", "attachment_mode": "b"}],
                 "mount_options": {"mount_flags": ["ro"]}, "parameters": [{"iops": 300}],
                 "topology_request": {"required": [
                   {"topology": {"segments": {"example.org/rack": "R1", "zone": "z"}}},
                   {"topology": {"segments": {"zone": "y"}}}]}}
                """))
        .isEqualTo(volume);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          plugin = "p"                         | there is no "plugin"
          capacity_min = "ten"                 | capacity_min must be a size
          capacity_max = "9999 EiB"            | capacity_max must be a size
          secrets = "hunter2"                  | secrets must be a block
          mount_options { mount_flags = "ro" } | mount_flags must be a list
          """)
  void aMistakeIsNamed(String line, String message) {
    assertThatThrownBy(() -> read("type = \"csi\"\nid = \"db\"\n" + line))
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter2");
  }
}
