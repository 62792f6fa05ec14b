package dev.davit.it.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.it.process.AgentProcess;
import dev.davit.it.process.Command;
import dev.davit.it.process.Sandbox;
import dev.davit.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Both CLIs against an agent that wants TLS, a client's certificate and a token. */
class TlsTest {
  @RegisterExtension final Sandbox sandbox = new Sandbox();

  private final Map<String, String> environment = new HashMap<>();

  private Command run(Path program, String line) throws IOException {
    ProcessBuilder builder = sandbox.command(program.toString());
    builder.command().addAll(List.of(line.split(" ")));
    builder.environment().putAll(environment);
    return sandbox.start(builder);
  }

  @Test
  void aJobIsRunReadAndEntered() throws Exception {
    Path nomad = Programs.NOMAD.path();
    for (String line : List.of("ca create", "cert create -server", "cert create -cli")) {
      run(nomad, "tls " + line).exitsWith(0);
    }
    int port = AgentProcess.freePort();
    String tls =
        """
        tls {
          http                = true
          cert_file           = "global-server-nomad.pem"
          key_file            = "global-server-nomad-key.pem"
          ca_file             = "nomad-agent-ca.pem"
          verify_https_client = true
        }
        """;
    AgentProcess.launch(sandbox, port, tls + AgentProcess.RAW_EXEC).awaitStderr("has started");
    sandbox.write(
        "job.hcl",
        """
        job "j" {
          update { min_healthy_time = "1ms" }
          task "t" {
            driver = "raw_exec"
            config {
              command = "sh"
              args    = ["-c", "echo up; exec sleep 600"]
            }
          }
        }
        """);
    environment.put("NOMAD_ADDR", "https://127.0.0.1:" + port);
    environment.put("NOMAD_CACERT", "nomad-agent-ca.pem");
    environment.put(
        "NOMAD_TOKEN", Files.readString(sandbox.dataDir().resolve("admin.token")).strip());
    assertThat(run(nomad, "job status").exitsWith(1).stderr()).contains("tls");
    environment.put("NOMAD_CLIENT_CERT", "global-cli-nomad.pem");
    environment.put("NOMAD_CLIENT_KEY", "global-cli-nomad-key.pem");

    run(nomad, "job run job.hcl").exitsWith(0);
    run(nomad, "alloc logs -f -job j").awaitStdout("up\n").kill();
    for (Path cli : List.of(nomad, Sandbox.HOME.resolve("bin/davit"))) {
      assertThat(run(cli, "alloc exec -job j echo inside").exitsWith(0).stdout())
          .isEqualTo("inside\n");
    }
  }
}
