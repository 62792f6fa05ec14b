package dev.davit.it.releases;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.it.process.AgentProcess;
import dev.davit.it.process.Command;
import dev.davit.it.process.Sandbox;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

/** Makes a release's fixtures. Only {@code releases/add} runs it, since its name is no test's. */
class ReleaseMaker {
  private static final String DATA = "/run/davit-release";

  /**
   * A machine of its own: another boot, name and disk, and no cgroups. So the fixtures neither name
   * this one nor match anything that lives where they are opened. Its tasks end with it.
   */
  private static final String MACHINE =
      """
      set -e
      mount --bind boot-id /proc/sys/kernel/random/boot_id
      echo sample-node >/proc/sys/kernel/hostname
      umount -R /sys/fs/cgroup
      mount -t tmpfs -o mode=755 tmpfs /run
      PATH=/usr/bin:/bin HOME=/ TMPDIR=/run DOCKER_HOST=unix:///run/no-docker \\
        CONSUL_HTTP_ADDR=unix:///run/no-consul "$@" &
      until [ -e power-off ]; do sleep 0.1; done
      kill $!
      wait
      tar -C %s -czf release/data.tar.gz --one-file-system --numeric-owner --sort=name \\
        --exclude ./felix --exclude './plugins/*exec/bin/*' .
      """
          .formatted(DATA);

  @RegisterExtension final Sandbox sandbox = new Sandbox();

  @Test
  void make() throws Exception {
    Release release = new Release(System.getProperty("davit.release"));
    assertThat(release.folder()).as("a release's fixtures are never made again").doesNotExist();
    for (String file : List.of("agent.hcl", "web.nomad.hcl")) {
      sandbox.write("release/" + file, Release.source(file));
    }
    SampleBundle.make().writeTo(draft("sample.jar"));
    AgentProcess agent = boot();
    davit(agent, "bundle", "install", "release/sample.jar");
    fill(agent);
    davit(agent, "snapshot", "save", "release/state.snap");
    sandbox.write("power-off", "");
    agent.command().exitsWith(0);

    try (Stream<Path> files = Files.list(draft(""))) {
      List<Path> drafts = files.toList();
      for (Path file : drafts) {
        assertNothingOfThisMachineIn(file);
      }
      Files.createDirectories(release.folder());
      for (Path file : drafts) {
        Files.write(release.file(file.getFileName().toString()), Files.readAllBytes(file));
      }
    }
  }

  private Path draft(String file) {
    return sandbox.path("release").resolve(file);
  }

  private AgentProcess boot() throws Exception {
    int port = AgentProcess.freePort();
    sandbox.write("boot-id", UUID.randomUUID() + "\n");
    sandbox.write(
        "base.hcl", "ports { http = " + port + " }\nclient { network_interface = \"lo\" }");
    ProcessBuilder agent =
        sandbox.davitCommand(
            "agent", "-config=base.hcl", "-config=release/agent.hcl", "-data-dir=" + DATA);
    agent
        .command()
        .addAll(
            0,
            List.of(
                "unshare",
                "--pid",
                "--uts",
                "--mount-proc",
                "--kill-child",
                "sh",
                "-c",
                MACHINE,
                "-"));
    Command machine = sandbox.start(agent).awaitStderr("has started");
    return new AgentProcess(machine, port, Path.of("/proc/" + machine.pid() + "/root" + DATA));
  }

  private void davit(AgentProcess agent, String... arguments) throws Exception {
    ProcessBuilder command = sandbox.davitCommand(arguments);
    command.environment().put("DAVIT_ADDR", "http://127.0.0.1:" + agent.port());
    command.environment().put("DAVIT_TOKEN", agent.token());
    sandbox.start(command).exitsWith(0);
  }

  private void fill(AgentProcess agent) throws Exception {
    agent.put("/v1/namespace/shop", Map.of("Name", "shop", "Description", "It has no jobs"));
    agent.put("/v1/node/pool/spare", Map.of("Name", "spare", "Description", "It has no nodes"));
    agent.put("/v1/var/nomad/jobs/web", Map.of("Items", Map.of("password", "hunter2")));
    JsonNode token = agent.put("/v1/acl/token", Map.of("Name", "viewer", "Role", "read"));
    Files.writeString(draft("read.token"), token.path("SecretID").asString() + "\n");
    String report = runReport(agent);
    String web = runWeb(agent);

    Answers.record(
        agent,
        List.of(
            "/v1/namespace/shop",
            "/v1/node/pool/spare",
            "/v1/var/nomad/jobs/web",
            "/v1/acl/token/" + token.path("AccessorID").asString(),
            "/.well-known/jwks.json",
            "/v1/job/report/versions",
            "/v1/job/report/evaluations",
            "/v1/allocation/" + report,
            "/v1/job/web/versions",
            "/v1/job/web/deployment",
            "/v1/sample/record/" + web),
        draft("store-answers.json"));
    Answers.record(
        agent,
        List.of(
            "/v1/client/fs/logs/" + report + "?task=t&type=stdout&plain=true",
            "/v1/client/fs/logs/" + report + "?task=t&type=stderr&plain=true",
            "/v1/client/fs/cat/" + report + "?path=t/local/result",
            "/v1/service/web",
            "/v1/sample/file/" + web),
        draft("node-answers.json"));
  }

  /** Runs two versions, and gives the second's allocation. */
  private static String runReport(AgentProcess agent) throws Exception {
    agent.submit(Release.source("report.nomad.hcl"));
    agent.awaitAllocation("report", "complete");
    agent.submit(Release.source("report.nomad.hcl").replace("first", "second"));
    return Command.patiently()
        .until(
            () ->
                agent
                    .get("/v1/job/report/allocations")
                    .valueStream()
                    .filter(it -> it.path("JobVersion").asInt() == 1)
                    .filter(it -> it.path("ClientStatus").asString().equals("complete"))
                    .map(it -> it.path("ID").asString())
                    .toList(),
            ids -> !ids.isEmpty())
        .getFirst();
  }

  private static String runWeb(AgentProcess agent) throws Exception {
    agent.submit(Release.source("web.nomad.hcl"));
    JsonNode allocation = agent.awaitAllocation("web", "running");
    Command.patiently()
        .untilAsserted(
            () -> {
              assertThat(agent.stdout(allocation, "shell")).endsWith("hunter2 keep it\n");
              assertThat(agent.get("/v1/service/web")).hasSize(1);
              assertThat(agent.get("/v1/job/web/deployment").path("Status").asString())
                  .isEqualTo("successful");
            });
    return allocation.path("ID").asString();
  }

  private void assertNothingOfThisMachineIn(Path file) throws IOException {
    List<String> names =
        List.of(
            // As a whole JSON value, since a short name turns up in ciphertext.
            '"' + Files.readString(Path.of("/proc/sys/kernel/hostname")).strip() + '"',
            Files.readString(Path.of("/proc/sys/kernel/random/boot_id")).strip(),
            System.getProperty("java.home"),
            Sandbox.CHECKOUT.toString(),
            sandbox.path("").toString());
    boolean gzip = file.toString().matches(".*\\.(gz|snap)");
    try (InputStream bytes = Files.newInputStream(file)) {
      String text =
          new String((gzip ? new GZIPInputStream(bytes) : bytes).readAllBytes(), ISO_8859_1);
      assertThat(names).as("what %s names", file.getFileName()).noneMatch(text::contains);
    }
  }
}
