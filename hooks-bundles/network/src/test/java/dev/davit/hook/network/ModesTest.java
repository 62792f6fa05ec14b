package dev.davit.hook.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.AssignedPort;
import dev.davit.api.driver.GroupNetwork;
import dev.davit.testkit.FakeHookContext;
import java.net.InetSocketAddress;
import java.nio.channels.DatagramChannel;
import java.nio.channels.NetworkChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModesTest {
  private static final Map<String, String> BRIDGE = Map.of("mode", "bridge");

  @RegisterExtension final Machine machine = new Machine();

  @Test
  void aBridgeGivesAddressesOfBothKindsAndMapsPorts() throws Exception {
    machine.set("bridge_network_subnet", "10.1.0.0/24");
    machine.set("bridge_network_subnet_ipv6", "fd00:1::/64");
    FakeHookContext group = machine.group("a", Map.of("mode", "bridge", "hostname", "web-${N}"));
    group.variables().put("N", "7");
    group.ports().add(AssignedPort.of("http", "127.0.0.1", 8080).mappedTo(80));

    GroupNetwork network = machine.prerun(group);

    assertThat(network.address()).contains("10.1.0.2");
    assertThat(network.addressIpv6()).contains("fd00:1::2");
    assertThat(network.interfaceName()).contains("eth0");
    assertThat(network.hostname()).contains("web-7");
    assertThat(network.hosts().orElseThrow()).content().startsWith("10.1.0.2 web-7\n");
    assertThat(machine.inside(network, "ip route")).contains("default via 10.1.0.1");
    assertThat(machine.rules())
        .anyMatch(rule -> rule.matches("\\S+ \\S+ -p tcp .*8080 -j DNAT .* 10.1.0.2:80"))
        .anyMatch(rule -> rule.matches("\\S+ \\S+ -p udp .*8080 -j DNAT .* 10.1.0.2:80"))
        .anyMatch(rule -> rule.matches("-A POSTROUTING -s fd00:1::2/128 .*MASQUERADE"));
    assertThat(machine.prerun(group)).as("a repeated prerun").isEqualTo(network);

    machine.postrun(group);
    machine.assertNothingLeft();
  }

  @Test
  void aNamedNetworkGetsTheJobsArgumentsAndGivesItsResolver() throws Exception {
    describe(
        """
        {"cniVersion": "1.0.0", "name": "lab", "plugins": [
          {"type": "ptp", "ipMasq": true,
           "ipam": {"type": "host-local", "subnet": "10.2.0.0/24", "dataDir": "%s/leases"},
           "dns": {"nameservers": ["10.2.0.1"], "search": ["lab"], "options": ["ndots:1"]}},
          {"type": "portmap", "capabilities": {"portMappings": true}}]}
        """
            .formatted(machine.folder));
    machine.set("bind_wildcard_default_host_network", false);
    FakeHookContext group =
        machine.group(
            "a",
            Map.of(
                "mode", "cni/lab",
                "cni", Map.of("args", Map.of("IP", "10.2.0.${N}")),
                "dns", Map.of("searches", List.of("one", "two"))));
    group.variables().put("N", "9");
    group.ports().add(AssignedPort.of("http", "127.0.0.1", 8080));

    GroupNetwork network = machine.prerun(group);

    assertThat(machine.node.reportedAttributes()).containsKey("network.mode.cni/lab");
    assertThat(network.address()).contains("10.2.0.9");
    assertThat(network.resolvConf().orElseThrow())
        .hasContent("nameserver 10.2.0.1\nsearch one two\noptions ndots:1\n");
    assertThat(machine.rules()).anyMatch(rule -> rule.matches(".*-d 127.0.0.1/32.* 10.2.0.9:8080"));

    Files.delete(machine.folder.resolve("config/lab.conflist"));
    machine.postrun(group);
    machine.assertNothingLeft();
  }

  @Test
  void aJobCannotTellAPluginThatItIsAnother() throws Exception {
    Map<String, String> forged = Map.of("NOMAD_NAMESPACE", "prod", "NOMAD_JOB_ID", "db");
    FakeHookContext group = machine.group("a", Map.of("cni", Map.of("args", forged)));
    group.variables().putAll(Map.of("NOMAD_NAMESPACE", "dev", "NOMAD_JOB_ID", "a;b"));

    assertThat(new Wish(group.allocation(), group.environment()).cniArguments())
        .containsEntry("NOMAD_NAMESPACE", "dev")
        .doesNotContainKey("NOMAD_JOB_ID");
  }

  @Test
  void noneHasOnlyLoopbackAndNeedsNoPlugin() throws Exception {
    machine.set("cni_path", "/nowhere");
    FakeHookContext group = machine.group("a", Map.of("mode", "none"));

    assertThat(machine.inside(machine.prerun(group), "ip -brief address show up"))
        .hasLineCount(1)
        .contains("127.0.0.1");

    machine.postrun(group);
    machine.assertNothingLeft();
  }

  @Test
  void onTheHostsNetworkOnlyTheResolverChanges() throws Exception {
    FakeHookContext group =
        machine.group("a", Map.of("dns", Map.of("servers", List.of("192.0.2.53"))));
    assertThat(machine.plugin.appliesTo(group.allocation())).isTrue();
    assertThat(machine.plugin.appliesTo(machine.group("b", Map.of()).allocation())).isFalse();

    GroupNetwork network = machine.prerun(group);

    assertThat(network.namespace()).isEmpty();
    assertThat(network.resolvConf().orElseThrow()).content().startsWith("nameserver 192.0.2.53\n");
  }

  @Test
  void aMissingPluginIsNamedBeforeAnythingIsMade() throws Exception {
    machine.set("cni_path", machine.folder.resolve("bin").toString());
    for (String present : List.of("bridge", "host-local", "firewall")) {
      Path link = machine.folder.resolve("bin").resolve(present);
      Files.createSymbolicLink(link, Machine.REAL_PLUGINS.resolve(present));
    }
    assertRefused(machine.group("a", BRIDGE), "CNI plugin \"portmap\" is not in " + machine.folder);
    assertThat(machine.rules()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"tcp", "udp"})
  void aPortInUseIsNamedBeforeAnythingIsMade(String protocol) throws Exception {
    FakeHookContext group = machine.group("a", BRIDGE);
    group.ports().add(AssignedPort.of("http", "127.0.0.1", 8080));
    try (NetworkChannel other =
        machine.network.inside(
            () -> protocol.equals("tcp") ? ServerSocketChannel.open() : DatagramChannel.open())) {
      other.bind(new InetSocketAddress("127.0.0.1", 8080));
      assertRefused(group, "port \"http\" from " + protocol + " port 8080");
    }
    assertThat(machine.rules()).isEmpty();
  }

  @Test
  void whatCameBeforeAPluginThatRefusesIsUndone() throws Exception {
    machine.script("portmap", "echo '{\"msg\": \"bad\", \"details\": \"very\"}'; exit 1");
    assertRefused(machine.group("a", BRIDGE), "the CNI plugin \"portmap\" failed to ADD: bad very");
  }

  @Test
  void wrongValuesAreNamed() throws Exception {
    describe("{");
    Map.<Map<String, ?>, String>of(
            Map.of("mode", "cni/lab"), "\"lab\"; these are no valid CNI files",
            Map.of("mode", "brigde"), "no network mode \"brigde\"",
            Map.of("mode", "none", "hostname", "a b"), "the hostname \"a b\"",
            Map.of("dns", Map.of("servers", List.of("${x}"))), "\"${x}\" is no IP address",
            Map.of("dns", Map.of("searches", List.of("a\nb"))), "control character",
            Map.of("mode", "bridge", "cni", Map.of("args", Map.of("A", "1;B"))), "argument \"A\"")
        .forEach((block, message) -> assertRefused(machine.group("a", block), message));
  }

  private void describe(String network) throws Exception {
    Files.writeString(machine.folder.resolve("config/lab.conflist"), network);
  }

  private void assertRefused(FakeHookContext group, String message) {
    assertThatThrownBy(() -> machine.prerun(group)).hasMessageContaining(message);
    try {
      machine.postrun(group);
      machine.assertNothingLeft();
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }
}
