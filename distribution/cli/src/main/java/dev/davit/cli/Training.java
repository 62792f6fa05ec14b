package dev.davit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.cli.console.Console;
import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.Source;
import dev.davit.launcher.Agent;
import dev.davit.launcher.AgentException;
import dev.davit.launcher.DataFolder;
import dev.davit.launcher.Distribution;
import dev.davit.launcher.Distribution.Shelf;
import dev.davit.launcher.config.Configuration;
import dev.davit.launcher.config.Host;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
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

  private Training() {}

  public static void main(String[] arguments) throws Exception {
    // Whatever goes wrong here, the build must go on.
    Thread.startVirtualThread(Training::giveUpInTime);
    exerciseApi();
    System.setIn(new ByteArrayInputStream(JOB.getBytes(UTF_8)));
    System.exit(Davit.execute(Console.system(), "run", "-"));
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

  private static void exerciseApi() throws AgentException, IOException {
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
        String token = Files.readString(dataDir.resolve("admin.token")).strip();
        call(port, token, "GET /v1/nodes", "");
        call(port, token, "GET /v1/jobs", "");
        // This job fits nowhere, so it leaves no task behind.
        call(
            port,
            token,
            "PUT /v1/jobs",
            """
            {"Job": {"ID": "j", "Datacenters": ["nowhere"], "TaskGroups": [{"Name": "g", "Tasks":
              [{"Name": "t", "Driver": "raw_exec", "Config": {"command": "/bin/true"}}]}]}}
            """);
        call(port, token, "GET /v1/job/j", "");
        call(port, token, "GET /v1/job/j/allocations", "");
      }
      folder.delete();
    }
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  /** By hand, as an HTTP client's classes would only swell the archive. */
  private static void call(int port, String token, String request, String body) throws IOException {
    try (Socket socket = new Socket(InetAddress.ofLiteral("127.0.0.1"), port)) {
      String head =
          String.join(
              "\r\n",
              request + " HTTP/1.1",
              "Host: 127.0.0.1:" + port,
              "Connection: close",
              "X-Nomad-Token: " + token,
              "Content-Type: application/json",
              "Content-Length: " + body.length());
      socket.getOutputStream().write((head + "\r\n\r\n" + body).getBytes(UTF_8));
      String reply = new String(socket.getInputStream().readAllBytes(), UTF_8);
      System.out.println(request + ": " + reply.lines().findFirst().orElse("no reply"));
    }
  }
}
