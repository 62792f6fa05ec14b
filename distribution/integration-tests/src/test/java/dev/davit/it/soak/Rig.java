package dev.davit.it.soak;

import static java.nio.file.StandardOpenOption.APPEND;

import dev.davit.it.process.AgentProcess;
import dev.davit.it.process.Command;
import dev.davit.it.process.Sandbox;
import dev.davit.testing.ConsulServer;
import dev.davit.testing.DockerServer;
import dev.davit.testing.DurableVault;
import dev.davit.testing.NetworkNamespace;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** An agent on a small disk, with Vault, Consul and Docker, in a network of their own. */
final class Rig implements AutoCloseable {
  private static final String CONFIGURATION =
      """
      limits { http_max_conns_per_client = 0 }
      client {
        cpu_total_compute        = 100000
        memory_total_mb          = 100000
        disk_total_mb            = 100000
        gc_disk_usage_threshold  = 100
        bridge_network_lease_dir = "%s"
        host_volume "classes" { path = "%s" }
      }
      plugin "java" {
        config { java_home = "%s" }
      }
      consul {
        address       = "%s"
        token         = "%s"
        sync_interval = "1s"
      }
      vault {
        enabled          = true
        address          = "%s"
        token            = "%s"
        allowed_policies = ["tasks"]
        check_interval   = "2s"
        default_identity {
          aud = ["vault.io"]
          ttl = "1h"
        }
      }
      """;

  private final Sandbox sandbox = new Sandbox();
  private final Sandbox servers = new Sandbox();
  private final Path log;
  private final NetworkNamespace network;
  private final int port;
  private DockerServer docker;
  private ConsulServer consul;
  private DurableVault vault;
  private String configuration;
  private volatile AgentProcess agent;
  private volatile int value;

  Rig(Path log) throws IOException {
    this.log = Files.writeString(log, "");
    sandbox.beforeEach(null);
    servers.beforeEach(null);
    network = NetworkNamespace.create();
    port = network.sharedPort();
  }

  void start() throws Exception {
    String disk = Files.createDirectory(dataDir()).toString();
    network.run("mount", "-t", "tmpfs", "-o", "size=256m,mode=755", "small", disk);
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      Future<?> engine =
          threads.submit(() -> docker = DockerServer.start(servers.path("docker"), network));
      consul = ConsulServer.start(servers.path("consul"), network, "127.0.0.1");
      vault = new DurableVault(servers.path("vault"), network);
      engine.get();
    }
    configuration =
        AgentProcess.RAW_EXEC
            + docker.pluginBlock("")
            + CONFIGURATION.formatted(
                leases(),
                copyClass(),
                System.getProperty("java.home"),
                consul.address(),
                ConsulServer.ROOT,
                vault.address(),
                prepareVault());
    launchAgent();
    awaitAgent(false);
    vault.must(
        "PUT",
        "auth/jwt-nomad/config",
        "{'jwks_url': 'http://127.0.0.1:%d/.well-known/jwks.json'}".formatted(port));
    putSecret();
    putKey();
  }

  /** Gives the agent's token. */
  private String prepareVault() throws Exception {
    String policy = "{'policy': 'path \\'%s\\' { capabilities = [\\'read\\', \\'update\\'] }'}";
    vault.must("PUT", "sys/mounts/kv", "{'type': 'kv'}");
    vault.must("PUT", "sys/policies/acl/tasks", policy.formatted("kv/*"));
    vault.must("PUT", "sys/policies/acl/agent", policy.formatted("auth/token/create"));
    vault.must("PUT", "sys/auth/jwt-nomad", "{'type': 'jwt'}");
    vault.must(
        "PUT",
        "auth/jwt-nomad/role/tasks",
        "{'role_type': 'jwt', 'user_claim': 'sub', 'bound_audiences': ['vault.io'],"
            + " 'token_policies': ['tasks'], 'token_period': '24h'}");
    String token = "{'policies': ['agent', 'tasks'], 'period': '24h'}";
    return json(vault.must("PUT", "auth/token/create", token)).at("/auth/client_token").asString();
  }

  private Path copyClass() throws IOException {
    String name = RunsShell.class.getName().replace('.', '/') + ".class";
    try (InputStream code = RunsShell.class.getResourceAsStream("/" + name)) {
      Files.write(sandbox.write("classes/" + name, ""), code.readAllBytes());
    }
    return sandbox.path("classes");
  }

  void launchAgent() throws IOException {
    String[] wrapper =
        network.command("sh", "-c", "exec \"$@\" 2>>\"$0\"", log.toString()).toArray(String[]::new);
    Command command = AgentProcess.launch(sandbox, port, configuration, wrapper);
    agent = new AgentProcess(command, port, dataDir());
  }

  /** One that may have given up is started again, as a service manager would. */
  void awaitAgent(boolean mayGiveUp) throws Exception {
    Instant deadline = Instant.now().plus(Round.PATIENCE);
    while (!holds(() -> agent.get("/v1/nodes").at("/0/Status").asString("").equals("ready"))) {
      Violation.unless(Instant.now().isBefore(deadline), "the agent does not get ready");
      if (!agent.command().isAlive()) {
        Violation.unless(mayGiveUp, "the agent has ended by itself");
        launchAgent();
      }
      Thread.sleep(100);
    }
  }

  private static boolean holds(Callable<Boolean> condition) {
    try {
      return condition.call();
    } catch (Exception | AssertionError _) {
      return false;
    }
  }

  void swap(String bundle) throws Exception {
    agent.swap(sandbox, bundle);
  }

  void changeValues(Round round) throws Exception {
    value++;
    round.persist(this::putSecret, Fault.VAULT);
    round.persist(this::putKey, Fault.CONSUL);
  }

  private void putSecret() throws Exception {
    vault.must("PUT", "kv/soak", "{'value': 's" + value + "'}");
  }

  synchronized void putKey() throws Exception {
    consul.must("PUT", "kv/soak", "k" + value);
  }

  /** What every task's template should give. */
  String values() {
    return "s" + value + ",k" + value;
  }

  /** To the terminal, and among the agents' output. */
  void say(String line) throws IOException {
    System.out.println(line);
    Files.writeString(log, "== " + line + "\n", APPEND);
  }

  static JsonNode json(String text) {
    return JsonMapper.shared().readTree(text);
  }

  AgentProcess agent() {
    return agent;
  }

  Path dataDir() {
    return sandbox.dataDir();
  }

  Path leases() {
    return sandbox.path("leases");
  }

  NetworkNamespace network() {
    return network;
  }

  DockerServer docker() {
    return docker;
  }

  ConsulServer consul() {
    return consul;
  }

  DurableVault vault() {
    return vault;
  }

  @Override
  public void close() throws Exception {
    try (NetworkNamespace _ = network;
        AutoCloseable _ = () -> servers.afterEach(null);
        AutoCloseable _ = () -> sandbox.afterEach(null);
        DurableVault _ = vault;
        ConsulServer _ = consul;
        DockerServer _ = docker) {
      if (agent != null) {
        agent.command().kill();
      }
    }
  }
}
