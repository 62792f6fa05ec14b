package dev.davit.benchmarks;

import dev.davit.client.DavitClient;
import dev.davit.client.DavitException;
import dev.davit.client.Json;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;

/** Davit or Nomad, run with the same settings in namespaces that hold nothing else. */
final class Contender {
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  /** Nomad would otherwise look for clouds, updates, Consul, Vault and Docker. */
  private static final String CONFIGURATION =
      """
      bind_addr            = "127.0.0.1"
      log_level            = "warn"
      disable_update_check = true
      acl { enabled = false }
      limits { http_max_conns_per_client = 0 }
      advertise {
        http = "127.0.0.1"
        rpc  = "127.0.0.1"
        serf = "127.0.0.1"
      }
      server {
        enabled          = true
        bootstrap_expect = 1
      }
      client {
        enabled           = true
        servers           = ["127.0.0.1"]
        network_interface = "lo"
        cpu_total_compute = 1000000
        memory_total_mb   = 1000000
        gc_max_allocs     = 10000
        options = {
          "driver.allowlist"     = "exec,raw_exec"
          "fingerprint.denylist" = "consul,vault,env_aws,env_azure,env_digitalocean,env_gce"
        }
      }
      consul {
        auto_advertise   = false
        client_auto_join = false
        server_auto_join = false
      }
      plugin "raw_exec" {
        config { enabled = true }
      }
      """;

  final DavitClient client = DavitClient.builder().address("http://127.0.0.1:4646").build();

  private final ProcessBuilder command;
  private Process process;

  /** Returns once its node is ready. */
  Contender(Path program, Path folder) throws Exception {
    Path configuration = Files.writeString(folder.resolve("agent.hcl"), CONFIGURATION);
    String data = folder.resolve("data").toString();
    command =
        new ProcessBuilder(
                program.toString(), "agent", "-config=" + configuration, "-data-dir", data)
            .redirectErrorStream(true)
            .redirectOutput(Redirect.appendTo(folder.resolve("agent.log").toFile()));
    command.environment().put("DOCKER_HOST", "unix://" + folder.resolve("no-docker"));
    // A Nomad that is killed leaves the sockets of its plugins there.
    command.environment().put("TMPDIR", folder.toString());
    process = command.start();
    awaitReady();
  }

  void kill() throws InterruptedException {
    process.destroyForcibly().waitFor();
  }

  void restart() throws Exception {
    process = command.start();
    awaitReady();
  }

  private void awaitReady() throws Exception {
    poll(
        Duration.ofMillis(20),
        () ->
            client.get("nodes").json().items().stream()
                .anyMatch(node -> node.get("Status").asText().equals("ready")));
  }

  List<Json> allocations(String job) {
    return client.get("job", job, "allocations").json().items();
  }

  void awaitStatus(String job, String status, int count) throws Exception {
    poll(pauseFor(count), () -> having(job, status) >= count);
  }

  /** Those that have stopped cannot be counted, as a job keeps only so many. */
  void awaitNoneRunning(String job, int count) throws Exception {
    poll(pauseFor(count), () -> having(job, "running") == 0);
  }

  /** A long list takes the agent a while, so it is asked for less often. */
  private static Duration pauseFor(int allocations) {
    return Duration.ofMillis(5 + allocations / 4);
  }

  private long having(String job, String status) {
    return allocations(job).stream()
        .filter(allocation -> allocation.get("ClientStatus").asText().equals(status))
        .count();
  }

  /** A call that fails counts as a no, since the agent may still be starting. */
  void poll(Duration pause, Callable<Boolean> condition) throws Exception {
    for (long began = System.nanoTime(); !holds(condition); Thread.sleep(pause)) {
      if (!process.isAlive() || System.nanoTime() - began > PATIENCE.toNanos()) {
        throw new IOException("the agent has ended, or is stuck");
      }
    }
  }

  private static boolean holds(Callable<Boolean> condition) throws Exception {
    try {
      return condition.call();
    } catch (DavitException _) {
      return false;
    }
  }
}
