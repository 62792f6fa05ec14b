package dev.davit.it.volumes;

import dev.davit.it.process.AgentProcess;
import dev.davit.it.process.Command;
import dev.davit.it.process.Sandbox;
import dev.davit.testing.Needs;
import dev.davit.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Someone who works with the example plugin through an agent's API and both command lines. */
record Operator(Sandbox sandbox, AgentProcess agent) {
  static final Path EXAMPLE = Sandbox.CHECKOUT.resolve("examples/csi-plugin");
  private static final String JAVA_HOME = System.getProperty("java.home");

  static void needsRoot() {
    Needs.that(System.getProperty("user.name").equals("root"), "root");
  }

  /** As the example's README has it, wherever the tests' Java may be. */
  static String configuration(Path storage) throws IOException {
    String folders =
        Stream.of("/bin", "/etc", "/lib", "/lib64", "/sbin", "/usr", JAVA_HOME)
            .filter(path -> !path.startsWith("/usr/") && Files.exists(Path.of(path)))
            .map(path -> "\"%s\" = \"%<s\"".formatted(path))
            .collect(Collectors.joining(", "));
    return """
        client {
          options = { "user.denylist" = "Administrator" }
          host_volume "csi-code" { path = "%s" }
          host_volume "csi-data" { path = "%s" }
        }
        plugin "exec" {
          config {
            allow_caps = ["sys_admin", "dac_override"]
            chroot_env = { %s }
          }
        }
        plugin "csi" {
          config {
            probe_interval = "500ms"
            retry_interval = "100ms"
          }
        }
        """
        .formatted(EXAMPLE.resolve("target"), Files.createDirectories(storage), folders);
  }

  static String example(String file) throws IOException {
    return Files.readString(EXAMPLE.resolve(file));
  }

  void runPlugin(int nodes) throws Exception {
    agent.submit(example("plugin.nomad.hcl").replace("/usr/bin/java", JAVA_HOME + "/bin/java"));
    awaitPlugin(nodes);
  }

  void awaitPlugin(int nodes) {
    Command.patiently()
        .until(() -> agent.get("/v1/plugins").at("/0/NodesHealthy").asInt(0) == nodes);
  }

  /** All that it printed, with runs of spaces made one. */
  String davit(int exitCode, String line) throws Exception {
    return run(Sandbox.HOME.resolve("bin/davit"), exitCode, line);
  }

  String nomad(int exitCode, String line) throws Exception {
    return run(Programs.NOMAD.path(), exitCode, line);
  }

  private String run(Path program, int exitCode, String line) throws Exception {
    ProcessBuilder builder = sandbox.command(program.toString());
    builder.command().addAll(List.of(line.split(" ")));
    builder.environment().put("NOMAD_ADDR", "http://127.0.0.1:" + agent.port());
    builder.environment().put("NOMAD_TOKEN", agent.token());
    Command command = sandbox.start(builder).exitsWith(exitCode);
    return (command.stdout() + command.stderr()).replaceAll(" +", " ");
  }

  /** Waits until one of a job's running allocations has printed this. */
  JsonNode awaitOutput(String job, String expected) {
    return Command.patiently()
        .ignoreExceptions()
        .until(
            () -> {
              for (JsonNode allocation : agent.get("/v1/job/" + job + "/allocations")) {
                if (allocation.path("ClientStatus").asString().equals("running")
                    && agent.stdout(allocation, "write").equals(expected)) {
                  return Optional.of(allocation);
                }
              }
              return Optional.<JsonNode>empty();
            },
            Optional::isPresent)
        .orElseThrow();
  }

  void awaitReason(String job, String text) {
    Command.patiently()
        .until(() -> agent.get("/v1/why/" + job).toString(), why -> why.contains(text));
  }

  void stop(String job) throws Exception {
    agent.delete("/v1/job/" + job);
  }

  void awaitNoClaims() {
    Command.patiently()
        .until(
            () ->
                agent
                    .get("/v1/volumes")
                    .valueStream()
                    .allMatch(volume -> volume.path("CurrentWriters").asInt() == 0));
  }

  void awaitNoMounts() {
    Command.patiently()
        .until(
            () -> Files.readString(Path.of("/proc/self/mounts")),
            mounts -> !mounts.contains(agent.dataDir() + "/plugins/csi"));
  }
}
