package dev.davit.it.process;

import static dev.davit.it.process.JobFiles.job;
import static dev.davit.it.process.JobFiles.task;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.it.bundles.TestBundle;
import dev.davit.testing.Needs;
import dev.davit.testing.NetworkNamespace;
import dev.davit.testing.NetworkSwitch;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

/** An exec web server and a raw_exec sidecar on the bridge, as another machine sees them. */
class BridgeNetworkTest {
  private static final String NETWORK =
      """
      network {
        mode     = "bridge"
        hostname = "web-${NOMAD_ALLOC_INDEX}"
        dns { servers = ["${attr.unique.network.ip-address}"] }
        port "http" {
          static       = 8000
          to           = 8080
          host_network = "lan"
        }
      }
      """;
  private static final String SERVER =
      """
      echo "$(uname -n) $(head -1 /etc/resolv.conf) $NOMAD_ADDR_http $NOMAD_ALLOC_ADDR_http" >local/index.html
      exec busybox httpd -f -p $NOMAD_PORT_http -h local
      """;
  private static final String SIDECAR =
      "until busybox wget -qO- 127.0.0.1:8080 2>/dev/null; do sleep 0.1; done; exec sleep 600";
  private static final String PAGE = "web-0 nameserver 127.0.0.1 192.0.2.1:8000 172.26.64.2:8080\n";
  private static final String FETCH = "busybox wget -qO- 192.0.2.1:8000";

  @RegisterExtension final Sandbox sandbox = new Sandbox();

  @Test
  void aGroupAnswersThroughASwapAndACrashAndAfterARebootAndLeavesNothing() throws Exception {
    Needs.that(Files.exists(Path.of("/usr/lib/cni/bridge")), "the CNI plugins");
    String id;
    try (Rack rack = new Rack()) {
      AgentProcess agent = AgentProcess.start(sandbox, rack.host, configuration());
      String server = task("server", SERVER, "").replace("raw_exec", "exec");
      agent.submit(job("service", NETWORK, server + task("sidecar", SIDECAR, "")));
      JsonNode allocation = agent.awaitAllocation("test", "running");
      id = allocation.path("ID").asString();
      Command.patiently().until(() -> agent.stdout(allocation, "sidecar").equals(PAGE));
      assertThat(rack.peer.run("sh", "-c", FETCH)).isEqualTo(PAGE);

      String loop = "until [ -e done ]; do " + FETCH + " || exit 1; sleep 0.05; done";
      Command requests =
          sandbox.start(
              sandbox.command(rack.peer.command("sh", "-c", loop).toArray(String[]::new)));
      TestBundle.shipped("davit-hook-network.jar", "9.0.0").writeTo(sandbox.path("next.jar"));
      davit(agent, "bundle", "install", "next.jar");
      agent.command().kill();
      AgentProcess next = AgentProcess.start(sandbox, rack.host, configuration());
      assertThat(
              davit(
                  next,
                  "alloc",
                  "exec",
                  "-task=server",
                  id,
                  "sh",
                  "-c",
                  "uname -n; " + FETCH.replace("192.0.2.1:8000", "web-0:8080")))
          .isEqualTo("web-0\n" + PAGE);
      sandbox.write("done", "");
      assertThat(requests.exitsWith(0).stdout()).startsWith(PAGE);
      assertThat(next.stdout(allocation, "sidecar")).as("started once").isEqualTo(PAGE);

      next.command().kill();
      sandbox.endProcesses();
      Leftovers.removeBeneath(sandbox.dataDir());
      sandbox.start(sandbox.command("rm", "-r", "leases")).exitsWith(0);
    }

    try (Rack rack = new Rack()) {
      sandbox.write("boot-id", UUID.randomUUID() + "\n");
      String boot = "mount --bind boot-id /proc/sys/kernel/random/boot_id && exec \"$@\"";
      AgentProcess agent =
          AgentProcess.start(
              sandbox, rack.host, configuration(), "unshare", "-m", "sh", "-c", boot, "-");
      Command.patiently()
          .ignoreExceptions()
          .until(() -> rack.peer.run("sh", "-c", FETCH).equals(PAGE));
      assertThat(agent.awaitAllocation("test", "running").path("ID").asString()).isEqualTo(id);
      agent.delete("/v1/job/test");
      agent.awaitAllocation("test", "complete");

      try (ServerSocketChannel other = rack.host.inside(ServerSocketChannel::open)) {
        other.bind(new InetSocketAddress(8000));
        String once = NETWORK + "reschedule { attempts = 0 }";
        agent.submit(job("batch", once, task("t", "true", "")).replace("\"test\"", "\"late\""));
        assertThat(agent.awaitAllocation("late", "failed").at("/TaskStates/t/Events").toString())
            .contains("Setup Failure", "tcp port 8000 of 192.0.2.1");
      }
      Path sites = sandbox.dataDir().resolve("plugins/network/allocations");
      Command.patiently().untilAsserted(() -> assertThat(sites).isEmptyDirectory());
      assertThat(rack.host.run("iptables-save")).doesNotContain("172.26.", id);
      assertThat(rack.host.run("ip", "link", "show", "master", "nomad")).isEmpty();
    }
  }

  private String configuration() {
    return AgentProcess.RAW_EXEC
        + """
        client {
          bridge_network_lease_dir = "%s"
          host_network "lan" { cidr = "192.0.2.0/24" }
        }
        """
            .formatted(sandbox.path("leases"));
  }

  private String davit(AgentProcess agent, String... arguments) throws Exception {
    ProcessBuilder command = sandbox.davitCommand(arguments);
    command.environment().put("DAVIT_ADDR", "http://127.0.0.1:" + agent.port());
    command.environment().put("DAVIT_TOKEN", agent.token());
    return sandbox
        .start(command.redirectInput(Path.of("/dev/null").toFile()))
        .exitsWith(0)
        .stdout();
  }

  /** The host drops what it is not told to forward, as one with Docker does. */
  private static final class Rack implements AutoCloseable {
    final NetworkSwitch wires = NetworkSwitch.create();
    final NetworkNamespace host = NetworkNamespace.create();
    final NetworkNamespace peer = NetworkNamespace.create();

    Rack() throws Exception {
      wires.join(host);
      wires.join(peer);
      host.run("iptables", "--policy", "FORWARD", "DROP");
    }

    @Override
    public void close() {
      peer.close();
      host.close();
      wires.close();
    }
  }
}
