package dev.davit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.cli.console.Console;
import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.Source;
import dev.davit.launcher.Agent;
import dev.davit.launcher.DataFolder;
import dev.davit.launcher.Distribution;
import dev.davit.launcher.Distribution.Shelf;
import dev.davit.launcher.config.Configuration;
import dev.davit.launcher.config.Host;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Run by the build, to load the classes that Java should archive for a quick start. */
public final class Training {
  private static final Duration LIMIT = Duration.ofSeconds(60);

  private static final String JOB =
      """
      variable "word" { default = "trained" }
      job "training" {
        type = "batch"
        group "g" {
          network {
            port "http" {}
          }
          restart { attempts = 0 }
          reschedule { attempts = 0 }
          task "t" {
            driver = "raw_exec"
            config {
              command = "/bin/sh"
              args    = ["-c", "echo ${upper(var.word)} ${NOMAD_PORT_http}"]
            }
          }
        }
      }
      """;

  private static final List<String> COMMANDS =
      List.of(
          "job plan -",
          "job run -",
          "job status",
          "job status -json",
          "job status train",
          "status training",
          "node status",
          "node status -self",
          "alloc status 0",
          "deployment list",
          "job stop training",
          "help job");

  private Training() {}

  public static void main(String[] arguments) throws Exception {
    // Whatever goes wrong here, the build must go on.
    Thread.startVirtualThread(Training::giveUpInTime);
    exerciseApi();
    System.exit(Davit.execute(consoleReading(JOB, Host.current()), "run", "-"));
  }

  private static void giveUpInTime() {
    try {
      Thread.sleep(LIMIT);
      System.err.println("The training run took too long.");
      System.exit(Davit.FAILURE);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private static void exerciseApi() throws Exception {
    int port = freePort();
    String settings =
        """
        ports { http = %d }
        client { options = { "driver.allowlist" = "raw_exec" } }
        plugin "raw_exec" {
          config { enabled = true }
        }
        """
            .formatted(port);
    Host host = Host.current();
    Distribution distribution = Distribution.current();
    Path dataDir = Files.createTempDirectory(host.temporaryFolder(), "training");
    Configuration configuration =
        Configuration.read(
            List.of(Source.of("training", settings)),
            Optional.of(dataDir),
            distribution.catalog(),
            host,
            new Diagnostics());
    try (DataFolder folder = DataFolder.open(dataDir)) {
      try (Agent agent = Agent.start(distribution, Shelf.AGENT, configuration.agent())) {
        agent.releaseTasks();
        exerciseCommands(port, Files.readString(dataDir.resolve("admin.token")).strip());
      }
      folder.delete();
    }
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  private static void exerciseCommands(int port, String token) throws Exception {
    // Nothing in the builder's environment may send these calls elsewhere.
    Host host =
        new Host(
            Host.current().uid(),
            Map.of("DAVIT_ADDR", "http://127.0.0.1:" + port, "DAVIT_TOKEN", token));
    // This job fits nowhere, so it leaves no task behind.
    String job = JOB.replace("type =", "datacenters = [\"nowhere\"]\ntype =");
    for (String command : COMMANDS) {
      Console console = consoleReading(job, host);
      System.out.println(command + ": " + Davit.execute(console, command.split(" ", -1)));
    }
  }

  private static Console consoleReading(String input, Host host) {
    Console system = Console.system();
    return new Console(
        new ByteArrayInputStream(input.getBytes(UTF_8)), false, system.out(), system.err(), host);
  }
}
