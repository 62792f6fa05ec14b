package dev.davit.config;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The agent's configuration after merging and defaults. The launcher registers it as a service.
 *
 * @param plugins each plugin's {@code config} block, as maps, lists and scalars
 * @param etcd the store of its cluster; empty if it keeps its records itself
 */
public record AgentConfig(
    Path dataDir,
    String region,
    String defaultServiceProvider,
    Client client,
    Optional<Http> http,
    Retention retention,
    Map<String, Map<String, Object>> plugins,
    Optional<EtcdConfig> etcd) {
  /** That of an agent that is alone. */
  public AgentConfig(
      Path dataDir,
      String region,
      String defaultServiceProvider,
      Client client,
      Optional<Http> http,
      Retention retention,
      Map<String, Map<String, Object>> plugins) {
    this(
        dataDir,
        region,
        defaultServiceProvider,
        client,
        http,
        retention,
        plugins,
        Optional.empty());
  }

  /**
   * The node.
   *
   * @param name empty for the host's name
   * @param networkInterface empty for the one with the default route
   * @param capacity overrides what is measured, where not zero
   * @param reserved what tasks may not be given
   * @param options the free-form {@code options}, such as {@code driver.allowlist}
   * @param hostEnvironment the few variables of the agent's that tasks on the host inherit
   */
  public record Client(
      String name,
      String datacenter,
      String nodePool,
      String nodeClass,
      Map<String, String> meta,
      String networkInterface,
      Amounts capacity,
      Amounts reserved,
      Set<Integer> reservedPorts,
      int minDynamicPort,
      int maxDynamicPort,
      Duration maxKillTimeout,
      int gcMaxAllocs,
      List<String> requiredHooks,
      Map<String, String> options,
      Map<String, String> hostEnvironment) {}

  /** An amount of each resource. */
  public record Amounts(long cpuMhz, long memoryMb, long diskMb) {}

  /**
   * The HTTP API.
   *
   * @param maxConnectionsPerClient zero for no limit
   * @param allowsExec whether commands may be run inside tasks
   * @param rpc empty if the agent is in no cluster
   */
  public record Http(
      String address,
      int port,
      boolean wantsToken,
      int maxConnectionsPerClient,
      boolean allowsExec,
      boolean servesConsole,
      Optional<Tls> tls,
      Optional<Rpc> rpc) {
    /** Without tokens and TLS, whoever is on the way to the API could run programs here. */
    public boolean mayLeaveLoopback() {
      return wantsToken && tls.isPresent();
    }
  }

  /**
   * The port at which the other agents of a cluster call this one.
   *
   * @param address empty for the node's
   * @param port zero for any
   * @param advertised the host, and perhaps port, that they use instead; empty for none
   */
  public record Rpc(String address, int port, String advertised) {}

  /**
   * The API's TLS. The files are PEM.
   *
   * @param authorities of this agent's certificate and of its clients'
   * @param verifiesClients whether every client needs a certificate from those authorities
   */
  public record Tls(
      Path certificate,
      Path key,
      Optional<Path> authorities,
      boolean verifiesClients,
      boolean allowsTls12) {}
}
