package dev.davit.driver.exec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.driver.GroupNetwork;
import dev.davit.testing.Needs;
import dev.davit.testkit.FakeLaunch;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(booleans = {false, true})
class GroupNetworkTest extends SandboxFixture {
  private static final String LOOK =
      "readlink /proc/self/ns/net; cat /etc/resolv.conf /etc/hosts; uname -n";

  @Parameter boolean isolated;

  @Override
  ShimDriver newDriver() {
    Needs.root();
    return isolated ? new ExecDriver() : new RawExecDriver();
  }

  @Test
  void aTaskAndItsCommandsJoinTheGroupsNetwork() throws Exception {
    String hosts = Files.readString(Path.of("/etc/hosts"));
    Process holder = new ProcessBuilder("unshare", "--net", "sh", "-c", "echo; read _").start();
    try {
      assertThat(holder.getInputStream().read()).isEqualTo('\n');
      Path namespace = Path.of("/proc/" + holder.pid() + "/ns/net");
      GroupNetwork network =
          GroupNetwork.HOST
              .withNamespace(namespace)
              .withHostname("group")
              .withResolvConf(Files.writeString(temporary.resolve("resolv"), "search group\n"))
              .withHosts(Files.writeString(temporary.resolve("hosts"), "127.0.0.1 group\n"));
      String expected =
          Files.readSymbolicLink(namespace) + "\nsearch group\n127.0.0.1 group\ngroup\n";

      assertThat(outputOf(shell(LOOK).share(GroupNetwork.KEY, network))).isEqualTo(expected);
      FakeLaunch task = launch(command("sleep", "600").share(GroupNetwork.KEY, network));
      assertThat(inside(task, LOOK)).isEqualTo(expected);
      assertThat(Files.readString(Path.of("/etc/hosts"))).isEqualTo(hosts);
    } finally {
      holder.destroyForcibly().waitFor();
    }
  }

  @Test
  void withoutOneATaskHasTheHosts() throws Exception {
    assertThat(outputOf(shell(LOOK))).startsWith(ownNamespace("net"));
  }

  @Test
  void aTaskNeverFallsBackToTheHostsNetwork() throws Exception {
    FakeLaunch gone =
        command("true")
            .share(GroupNetwork.KEY, GroupNetwork.HOST.withNamespace(Path.of("/no/netns")));
    assertThatThrownBy(() -> launch(gone)).hasMessageContaining("network namespace /no/netns");
    GroupNetwork file = GroupNetwork.HOST.withNamespace(Files.createFile(temporary.resolve("f")));
    assertFatal(
        command("true").share(GroupNetwork.KEY, file), "cannot enter the network namespace");
    GroupNetwork lost = GroupNetwork.HOST.withHosts(Path.of("/no/hosts"));
    assertFatal(command("true").share(GroupNetwork.KEY, lost), "/no/hosts");
  }
}
