package dev.davit.it.cluster;

import dev.davit.it.process.AgentProcess;
import dev.davit.it.process.Command;
import dev.davit.it.process.Sandbox;
import dev.davit.testing.NetworkNamespace;
import dev.davit.testing.NetworkSwitch;
import java.io.IOException;
import java.nio.file.Files;

/** One node of a {@link Cluster}: a network, a folder, and an agent that may be running there. */
public final class Machine {
  private final String name;
  private final Sandbox sandbox;
  private final NetworkNamespace network;
  private final NetworkSwitch rack;
  private final String address;
  private final int port;
  private String configuration;
  private AgentProcess agent;

  Machine(String name, Sandbox sandbox, NetworkNamespace network, NetworkSwitch rack, String store)
      throws Exception {
    this.name = name;
    this.sandbox = sandbox;
    this.network = network;
    this.rack = rack;
    this.address = rack.join(network);
    this.port = network.sharedPort();
    this.configuration =
        "name = \"%s\"\nclient { network_interface = \"%s\" }\n"
                .formatted(name, NetworkSwitch.INTERFACE)
            + AgentProcess.RAW_EXEC
            + store;
  }

  /** Adds to what the agent is told from its next start on. */
  public Machine configure(String more) {
    configuration += more + "\n";
    return this;
  }

  /** Starts the agent, for the first time or again, and returns once its node is ready. */
  public Machine start() throws Exception {
    return launch().awaitReady();
  }

  /** Starts the agent, and waits for nothing. */
  public Machine launch() throws IOException {
    String[] wrapper = network.command().toArray(String[]::new);
    agent =
        new AgentProcess(
            AgentProcess.launch(sandbox, port, configuration, wrapper), port, sandbox.dataDir());
    return this;
  }

  public Machine awaitReady() throws Exception {
    agent.command().awaitStderr("has started");
    Command.patiently()
        .ignoreExceptions()
        .until(
            () -> agent.get("/v1/node/" + id()),
            node ->
                node.path("Status").asString().equals("ready")
                    && node.path("Attributes").has("unique.advertise.rpc"));
    return this;
  }

  /** Ends the agent as {@code kill -9} does. Its tasks go on. */
  public void kill() throws InterruptedException {
    agent.command().kill();
  }

  /** From etcd and the other nodes. The test still reaches its API. */
  public void cut() throws Exception {
    rack.cut(network);
  }

  public void heal() throws Exception {
    rack.heal(network);
  }

  public boolean isRunning() {
    return agent != null && agent.command().isAlive();
  }

  /** The latest that was started. */
  public AgentProcess agent() {
    return agent;
  }

  /** The node's, once it has had an agent. */
  public String id() throws IOException {
    return Files.readString(sandbox.dataDir().resolve("node-id")).strip();
  }

  public String name() {
    return name;
  }

  /** On the switch. */
  public String address() {
    return address;
  }

  public Sandbox sandbox() {
    return sandbox;
  }

  public NetworkNamespace network() {
    return network;
  }

  @Override
  public String toString() {
    return name;
  }
}
