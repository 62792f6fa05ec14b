package dev.davit.it.cluster;

import dev.davit.it.process.Command;
import dev.davit.it.process.Sandbox;
import dev.davit.testing.EtcdCluster;
import dev.davit.testing.NetworkNamespace;
import dev.davit.testing.NetworkSwitch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.function.Executable;
import tools.jackson.databind.JsonNode;

/**
 * Real agents and a real etcd, each in a network namespace, joined by a switch. As a static {@code
 * RegisterExtension} it starts etcd and prepares the machines; the test starts their agents. They
 * offer {@code raw_exec}, and share the cluster's key and the admin token.
 */
public final class Cluster implements BeforeAllCallback, AfterAllCallback {
  /** A node that is killed or cut off is down after this long. */
  public static final Duration TTL = Duration.ofSeconds(4);

  private final int agents;
  private final int members;
  private final Deque<AutoCloseable> opened = new ArrayDeque<>();
  private final List<Machine> machines = new ArrayList<>();
  private EtcdCluster etcd;

  /** With one member of etcd, it starts a second or two sooner. */
  public Cluster(int agents, int members) {
    this.agents = agents;
    this.members = members;
  }

  @Override
  public void beforeAll(ExtensionContext context) throws Exception {
    NetworkSwitch rack = keep(NetworkSwitch.create());
    List<NetworkNamespace> networks = new ArrayList<>();
    for (int i = 0; i < members; i++) {
      networks.add(keep(NetworkNamespace.create()));
    }
    etcd = keep(EtcdCluster.start(sandbox(context).path("etcd"), rack, networks));
    String store =
        etcd.storeBlock(
            "heartbeat_ttl = \"%ds\"\ngrace_period = \"%<ds\"".formatted(TTL.toSeconds()));
    byte[] key = new byte[32];
    new SecureRandom().nextBytes(key);
    String token = UUID.randomUUID().toString();
    for (int i = 0; i < agents; i++) {
      NetworkNamespace network = keep(NetworkNamespace.create());
      Sandbox sandbox = sandbox(context);
      writeSecret(sandbox, "cluster.key", "1 0123abcd " + Base64.getEncoder().encodeToString(key));
      writeSecret(sandbox, "admin.token", token);
      machines.add(new Machine("node-" + i, sandbox, network, rack, store));
    }
  }

  private static void writeSecret(Sandbox sandbox, String name, String text) throws IOException {
    Files.setPosixFilePermissions(
        sandbox.write("data/" + name, text + "\n"), PosixFilePermissions.fromString("rw-------"));
  }

  private Sandbox sandbox(ExtensionContext context) throws Exception {
    Sandbox sandbox = new Sandbox();
    sandbox.beforeEach(context);
    opened.push(() -> sandbox.afterEach(context));
    return sandbox;
  }

  private <T extends AutoCloseable> T keep(T resource) {
    opened.push(resource);
    return resource;
  }

  /**
   * Starts, side by side, the agents that are not running, and returns once all nodes are ready.
   */
  public Cluster start() throws Exception {
    for (Machine machine : machines) {
      if (!machine.isRunning()) {
        machine.launch();
      }
    }
    for (Machine machine : machines) {
      machine.awaitReady();
    }
    return this;
  }

  public EtcdCluster etcd() {
    return etcd;
  }

  public List<Machine> machines() {
    return List.copyOf(machines);
  }

  /** They count from zero. */
  public Machine machine(int index) {
    return machines.get(index);
  }

  /** That of an allocation or of anything else with a {@code NodeName}. */
  public Machine machineOf(JsonNode allocation) {
    String name = allocation.path("NodeName").asString();
    return machines.stream().filter(it -> it.name().equals(name)).findFirst().orElseThrow();
  }

  /** The first other whose agent is running. */
  public Machine otherThan(Machine machine) {
    return machines.stream()
        .filter(it -> it != machine && it.isRunning())
        .findFirst()
        .orElseThrow();
  }

  /** Waits until the asked agent names a leader that is running. */
  public Machine leader(Machine asked) {
    return Command.patiently()
        .ignoreExceptions()
        .until(
            () -> {
              String leader = asked.agent().get("/v1/status/leader").asString();
              return machines.stream()
                  .filter(it -> it.isRunning() && leader.startsWith(it.address() + ":"))
                  .findFirst();
            },
            Optional::isPresent)
        .orElseThrow();
  }

  /** Waits until the asked agent gives the node this status: "ready" or "down". */
  public void awaitStatus(Machine asked, Machine node, String status) {
    Command.patiently()
        .until(
            () -> asked.agent().get("/v1/node/" + node.id()).path("Status").asString(),
            status::equals);
  }

  @Override
  public void afterAll(ExtensionContext context) {
    Assertions.assertAll(opened.stream().map(resource -> (Executable) resource::close));
  }
}
