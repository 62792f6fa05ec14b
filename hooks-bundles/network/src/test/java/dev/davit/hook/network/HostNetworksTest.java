package dev.davit.hook.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.HostNetwork;
import dev.davit.api.data.Data;
import dev.davit.testkit.FakePluginContext;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostNetworksTest {
  @TempDir Path folder;

  private FakePluginContext startWith(Map<String, ?> blocks) throws Exception {
    FakePluginContext node = new FakePluginContext(folder);
    node.settings(Data.of(Map.of("host_network", blocks, "cni_config_dir", folder.toString())));
    new NetworkPlugin().start(node);
    node.endThreads();
    return node;
  }

  @Test
  void thoseThatMatchAnAddressAreOffered() throws Exception {
    FakePluginContext node =
        startWith(
            Map.of(
                "a", Map.of("cidr", "127.0.0.0/30", "reserved_ports", "22, 80-81"),
                "b", Map.of("interface", "lo"),
                "c", Map.of("interface", "lo", "cidr", "192.0.2.0/24"),
                "d", Map.of("interface", "absent")));

    assertThat(node.reportedHostNetworks())
        .containsExactly(
            HostNetwork.of("a", "lo", "127.0.0.1", Set.of(22, 80, 81)),
            HostNetwork.of("b", "lo", "127.0.0.1", Set.of()));
  }

  @ParameterizedTest
  @CsvSource({
    "'', '', needs a cidr or an interface",
    "10.0.0.0, '', must be a range",
    "10.0.0.0/33, '', must be a range",
    "lan/8, '', must be a range",
    "10.0.0.0/8, 9-1, reserved_ports",
    "10.0.0.0/8, 65536, reserved_ports"
  })
  void mistakesNameTheBlock(String cidr, String ports, String message) {
    assertThatThrownBy(
            () -> startWith(Map.of("lan", Map.of("cidr", cidr, "reserved_ports", ports))))
        .hasMessageContainingAll("host_network \"lan\"", message);
  }
}
