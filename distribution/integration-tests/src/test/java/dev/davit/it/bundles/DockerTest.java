package dev.davit.it.bundles;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.it.process.AgentProcess;
import dev.davit.it.process.Command;
import dev.davit.it.process.Sandbox;
import dev.davit.testing.DockerServer;
import dev.davit.testing.NetworkNamespace;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A container and a sandboxed sidecar in one bridge network, through all that can disturb them. */
class DockerTest {
  private static final String SERVICE =
      """
      service {
        name         = "%s"
        provider     = "nomad"
        port         = "http"
        address_mode = "driver"
        check {
          type         = "tcp"
          address_mode = "driver"
          interval     = "1s"
          timeout      = "20s"
        }
      }
      """;

  private static final String JOB =
      """
      job "web" {
        group "web" {
          network {
            mode     = "bridge"
            hostname = "box"
            port "http" { to = 8080 }
          }
          restart {
            attempts = 5
            delay    = "100ms"
          }
          task "server" {
            driver = "docker"
            config {
              image   = "%s"
              command = "sh"
              args    = ["-c", <<-SCRIPT
                trap 'exit 1' TERM
                hostname > /local/index.html
                httpd -p $NOMAD_PORT_http -h /local
                while :; do n=$((n + 1)); echo $n; sleep 0.02; done
              SCRIPT
              ]
            }
            %s
          }
          task "sidecar" {
            driver = "exec"
            config {
              command = "sh"
              args    = ["-c", <<-SCRIPT
                ask() { busybox wget -qO- http://127.0.0.1:8080; }
                until ask; do sleep 0.1; done
                while sleep 0.05; do ask || echo failed; done
              SCRIPT
              ]
            }
          }
        }
      }
      """
          .formatted(DockerServer.IMAGE, SERVICE.formatted("bridged"));

  /** In the engine's own network. */
  private static final String ALONE =
      """
      job "alone" {
        group "alone" {
          network {
            port "http" { to = 8080 }
          }
          task "server" {
            driver       = "docker"
            kill_signal  = "SIGKILL"
            config {
              image   = "%s"
              command = "httpd"
              args    = ["-f", "-p", "8080"]
              ports   = ["http"]
            }
            %s
          }
        }
      }
      """
          .formatted(DockerServer.IMAGE, SERVICE.formatted("alone"));

  private static final Map<String, String> BUNDLES =
      Map.of(
          "davit-driver-docker.jar", "dev.davit.driver.docker",
          "davit-driver-exec.jar", TestBundle.EXEC,
          "davit-hook-network.jar", "dev.davit.hook.network");

  @RegisterExtension final Sandbox sandbox = new Sandbox();

  private NetworkNamespace network;
  private DockerServer docker;
  private Deploying node;

  @BeforeEach
  void startEngine(@TempDir Path folder) throws Exception {
    network = NetworkNamespace.create();
    docker = DockerServer.start(folder, network);
  }

  @AfterEach
  void closeEngine() throws Exception {
    try (NetworkNamespace _ = network;
        DockerServer _ = docker) {
      if (node != null) {
        node.agent().command().kill();
      }
    }
  }

  @Test
  void noRequestFailsAndNoLineIsLostThroughSwapsAndACrash() throws Exception {
    sandbox.write("typo.hcl", JOB.replace("image  ", "imgae  "));
    assertThat(sandbox.davit("job", "validate", "typo.hcl").exitsWith(1).stderr())
        .contains("imgae", "typo.hcl:15");
    startAgent();
    node.agent().submit(JOB);
    node.agent().submit(ALONE);
    node.agent().awaitAllocation("web", "running");
    int port = allocation().at("/AllocatedResources/Shared/Ports/0/Value").asInt();
    awaitMoreOutput();
    awaitListedAtItsOwnAddress("bridged");
    awaitListedAtItsOwnAddress("alone");
    node.agent().delete("/v1/job/alone");

    String stats = "/v1/client/allocation/" + Deploying.text(allocation(), "ID") + "/stats";
    JsonNode usage = node.agent().get(stats).at("/Tasks/server/ResourceUsage");
    assertThat(usage.at("/MemoryStats/RSS").asLong()).isPositive();
    assertThat(usage.path("CpuStats").has("TotalTicks")).isTrue();

    AtomicBoolean enough = new AtomicBoolean();
    FutureTask<Integer> visitor = new FutureTask<>(() -> visit(port, enough));
    Thread.ofPlatform().daemon().start(visitor);
    try {
      for (Map.Entry<String, String> bundle : BUNDLES.entrySet()) {
        TestBundle.shipped(bundle.getKey(), "9.0.0").writeTo(node.file(bundle.getKey()));
        node.awaitVersion(bundle.getValue(), "9.0.0");
      }
      awaitMoreOutput();
      node.agent().command().kill();
      startAgent();
      awaitMoreOutput();
    } finally {
      enough.set(true);
    }
    assertThat(visitor.get()).isGreaterThan(10);
    assertThat(output("sidecar")).containsOnly("box");
    List<String> counted = output("server");
    assertThat(counted)
        .isEqualTo(IntStream.rangeClosed(1, counted.size()).mapToObj(String::valueOf).toList());
    assertThat(allocation().path("TaskStates").valueStream())
        .allMatch(task -> task.path("Restarts").asInt() == 0);

    String neighbour = neighbourOnTheBridge();
    docker.stopEngine();
    docker.startEngine();
    Command.patiently().ignoreExceptions().until(() -> fetch(port).endsWith("box\n"));
    assertThat(neighbourOnTheBridge()).as("so that no ARP cache is stale").isEqualTo(neighbour);
    Command.patiently().until(() -> allocation().at("/TaskStates/sidecar/Restarts").asInt() > 0);
    awaitMoreOutput();
    awaitListedAtItsOwnAddress("bridged");

    node.removeJobs();
    assertThat(docker.containers()).isEmpty();
    assertThat(network.run("iptables-save")).doesNotContain("--dport " + port);
  }

  /** The group's IP and hardware addresses. */
  private String neighbourOnTheBridge() throws Exception {
    String[] words = network.run("ip", "-4", "neighbour", "show", "dev", "nomad").split(" ");
    return words[0] + " " + words[2];
  }

  private void startAgent() throws Exception {
    String leases =
        "client { bridge_network_lease_dir = \"%s\" }\n".formatted(sandbox.path("leases"));
    String configuration = Deploying.configuration(leases + docker.pluginBlock(""));
    node = new Deploying(sandbox, AgentProcess.start(sandbox, network, configuration));
  }

  /** Only an instance whose check passes is listed. */
  private void awaitListedAtItsOwnAddress(String service) {
    Command.patiently()
        .ignoreExceptions()
        .untilAsserted(
            () -> {
              JsonNode instance = node.agent().get("/v1/service/" + service).path(0);
              assertThat(instance.path("Port").asInt(0)).isEqualTo(8080);
              assertThat(Deploying.text(instance, "Address")).startsWith("172.");
              network.connect(Deploying.text(instance, "Address"), 8080).close();
            });
  }

  private JsonNode allocation() throws Exception {
    return node.agent().get("/v1/allocation/" + Deploying.text(node.allocationOf("web"), "ID"));
  }

  private List<String> output(String task) throws Exception {
    return node.agent().stdout(node.allocationOf("web"), task).lines().toList();
  }

  private void awaitMoreOutput() throws Exception {
    for (String task : List.of("server", "sidecar")) {
      int before = output(task).size();
      Command.patiently()
          .until(
              () -> output(task).size() > before + 1 && !output(task).getLast().equals("failed"));
    }
  }

  private int visit(int port, AtomicBoolean enough) throws Exception {
    int visits = 0;
    for (; !enough.get(); visits++) {
      assertThat(fetch(port)).startsWith("HTTP/1.1 200").endsWith("box\n");
      Thread.sleep(20);
    }
    return visits;
  }

  private String fetch(int port) throws IOException {
    try (SocketChannel connection = network.connect("127.0.0.1", port)) {
      connection.write(UTF_8.encode("GET / HTTP/1.0\r\n\r\n"));
      return new String(Channels.newInputStream(connection).readAllBytes(), UTF_8);
    }
  }
}
