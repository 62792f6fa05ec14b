package dev.davit.it.consul;

import dev.davit.it.process.AgentProcess;
import dev.davit.it.process.JobFiles;
import dev.davit.it.process.Sandbox;
import dev.davit.testing.ConsulServer;
import dev.davit.testing.Needs;
import dev.davit.testing.NetworkNamespace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A real Consul with ACLs and an agent beside it, in a network of their own, for one class. */
final class ConsulNode implements BeforeAllCallback, AfterAllCallback {
  /** Proxies inside the bridge reach each other at the node's address, which loopback is not. */
  private static final String ADDRESS = "10.99.0.1";

  private static final String RULES =
      """
      acl = \\'write\\'
      agent_prefix \\'\\' { policy = \\'read\\' }
      node_prefix \\'\\' { policy = \\'read\\' }
      key_prefix \\'\\' { policy = \\'read\\' }
      service_prefix \\'\\' { policy = \\'write\\' }
      """;

  final Sandbox sandbox = new Sandbox();
  ConsulServer consul;
  AgentProcess agent;

  private final Sandbox servers = new Sandbox();
  private final String token = UUID.randomUUID().toString();
  private NetworkNamespace network;

  @Override
  public void beforeAll(ExtensionContext context) throws Exception {
    sandbox.beforeEach(context);
    servers.beforeEach(context);
    Needs.that(Files.isExecutable(Path.of("/usr/lib/cni/bridge")), "the CNI plugins");
    Needs.that(Files.isExecutable(Path.of("/bin/busybox")), "busybox");
    network = NetworkNamespace.create();
    network.run(
        "sh",
        "-ec",
        "ip link add lan type veth peer name lan2; ip addr add %s/24 dev lan; ip link set lan up; ip link set lan2 up"
            .formatted(ADDRESS));
    consul = ConsulServer.start(servers.path("consul"), network, ADDRESS);
    admitTheAgent();
    startAgent();
  }

  /** With the policy that the manual gives. */
  void admitTheAgent() throws Exception {
    consul.must(
        "PUT", "acl/policy", "{'Name': 'davit', 'Rules': '" + RULES.replace("\n", "\\n") + "'}");
    consul.must(
        "PUT", "acl/token", "{'SecretID': '" + token + "', 'Policies': [{'Name': 'davit'}]}");
  }

  void startAgent() throws Exception {
    agent =
        AgentProcess.start(
            sandbox,
            network,
            AgentProcess.RAW_EXEC
                + """
                client {
                  network_interface        = "lan"
                  bridge_network_lease_dir = "%s"
                }
                consul {
                  address        = "%s"
                  token          = "%s"
                  sync_interval  = "300ms"
                  auto_advertise = false
                }
                """
                    .formatted(sandbox.path("leases"), consul.address(), token));
  }

  JsonNode read(String path) throws Exception {
    return JsonMapper.shared().readTree(consul.must("GET", path, ""));
  }

  /** The job has one group, whose block this is. */
  JsonNode run(String id, String group) throws Exception {
    agent.submit(JobFiles.job("service", group, "").replace("job \"test\"", "job \"" + id + "\""));
    return agent.awaitAllocation(id, "running");
  }

  @Override
  public void afterAll(ExtensionContext context) throws Exception {
    try {
      sandbox.afterEach(context);
    } finally {
      if (consul != null) {
        consul.close();
      }
      servers.afterEach(context);
      if (network != null) {
        network.close();
      }
    }
  }
}
