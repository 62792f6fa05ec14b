package dev.davit.hook.network;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.wire.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;

/**
 * The CNI plugins and iptables, as called for one allocation.
 *
 * @param turns by program: two copies of a plugin race to make the same bridge or chain
 */
record Programs(Site site, String cniPath, Map<String, Lock> turns) {
  static final String INTERFACE = "eth0";

  /** How iptables says that there is no such rule. */
  private static final int NOT_FOUND = 1;

  void checkInstalled(Wiring wiring) throws PluginException {
    for (Data plugin : wiring.plugins()) {
      var _ = plugin(plugin.text("type"));
      String addresses = plugin.block("ipam").text("type");
      if (!addresses.isEmpty()) {
        var _ = plugin(addresses);
      }
    }
    if (wiring.bridge().isPresent()) {
      var _ = tool("iptables");
    }
  }

  /** Gives the plugin's result. */
  Data add(Data plugin, String arguments)
      throws IOException, PluginException, InterruptedException {
    return Json.readObject(call("ADD", plugin, arguments))
        .orElseThrow(
            () ->
                PluginException.recoverable(
                    "the CNI plugin \"" + plugin.text("type") + "\" answered with no JSON"));
  }

  void delete(Data plugin, String arguments)
      throws IOException, PluginException, InterruptedException {
    var _ = call("DEL", plugin, arguments);
  }

  private byte[] call(String command, Data plugin, String arguments)
      throws IOException, PluginException, InterruptedException {
    String type = plugin.text("type");
    Map<String, String> variables =
        Map.of(
            "CNI_COMMAND", command,
            "CNI_NETNS", Namespaces.isAt(site.namespace()) ? site.namespace().toString() : "",
            "CNI_IFNAME", INTERFACE,
            "CNI_ARGS", arguments,
            "CNI_PATH", cniPath,
            "PATH", toolPath());
    Child.Outcome outcome = run(plugin(type), List.of(), variables, Json.write(plugin));
    if (outcome.status() != 0) {
      Data error = Json.readObject(outcome.output()).orElse(Data.EMPTY);
      String reason = (error.text("msg") + " " + error.text("details")).strip();
      throw PluginException.recoverable(
          "the CNI plugin \"%s\" failed to %s: %s"
              .formatted(type, command, reason.isEmpty() ? outcome.complaint() : reason));
    }
    return outcome.output();
  }

  void add(Rule rule) throws IOException, PluginException, InterruptedException {
    check(rule, iptables(rule, "--append"));
  }

  void delete(Rule rule) throws IOException, PluginException, InterruptedException {
    Child.Outcome outcome = iptables(rule, "--delete");
    if (outcome.status() != NOT_FOUND) {
      check(rule, outcome);
    }
  }

  private Child.Outcome iptables(Rule rule, String action)
      throws IOException, PluginException, InterruptedException {
    return run(tool(rule.program()), rule.arguments(action), Map.of(), new byte[0]);
  }

  private static void check(Rule rule, Child.Outcome outcome) throws PluginException {
    if (outcome.status() != 0) {
      throw PluginException.recoverable(rule.program() + " failed: " + outcome.complaint());
    }
  }

  void awaitAbandoned() throws IOException, InterruptedException {
    new Child(site).awaitAbandoned();
  }

  private Child.Outcome run(
      Path program, List<String> arguments, Map<String, String> variables, byte[] input)
      throws IOException, PluginException, InterruptedException {
    Lock turn = turns.computeIfAbsent(program.toString(), _ -> new ReentrantLock(true));
    turn.lockInterruptibly();
    try {
      return new Child(site).run(program, arguments, variables, input);
    } finally {
      turn.unlock();
    }
  }

  private Path plugin(String type) throws PluginException {
    return find(type, cniPath)
        .orElseThrow(
            () ->
                PluginException.fatal(
                    "the CNI plugin \"%s\" is not in %s. Install the CNI plugins, or set the agent's cni_path"
                        .formatted(type, cniPath)));
  }

  private static Path tool(String name) throws PluginException {
    return find(name, toolPath())
        .orElseThrow(() -> PluginException.fatal("bridge mode needs " + name + "; install it"));
  }

  private static String toolPath() {
    return Objects.requireNonNullElse(System.getenv("PATH"), "/usr/bin:/bin") + ":/usr/sbin:/sbin";
  }

  private static Optional<Path> find(String name, String folders) {
    return Stream.of(folders.split(":", -1))
        .filter(folder -> !folder.isEmpty() && !name.contains("/"))
        .map(folder -> Path.of(folder, name))
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst();
  }
}
