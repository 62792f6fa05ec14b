package dev.davit.hook.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.data.Data;
import dev.davit.api.driver.GroupNetwork;
import dev.davit.api.files.Directory;
import dev.davit.api.hook.AllocationContext;
import dev.davit.api.hook.AllocationHook;
import dev.davit.testing.Needs;
import dev.davit.testing.NetworkNamespace;
import dev.davit.testkit.FakeHookContext;
import dev.davit.testkit.FakePluginContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A node in a network namespace of its own, where all of the hook's calls are made. */
final class Machine implements BeforeEachCallback, AfterEachCallback {
  static final Path REAL_PLUGINS = Path.of("/usr/lib/cni");

  NetworkNamespace network;
  FakePluginContext node;
  NetworkPlugin plugin;
  Path folder;

  /** A call into the hook. */
  interface Call {
    void run() throws Exception;
  }

  @Override
  public void beforeEach(ExtensionContext context) throws Exception {
    Needs.that(Files.exists(REAL_PLUGINS.resolve("bridge")), "the CNI plugins in " + REAL_PLUGINS);
    network = NetworkNamespace.create();
    folder = Files.createTempDirectory("davit-network-").toRealPath();
    Files.createDirectories(folder.resolve("bin"));
    Files.createDirectories(folder.resolve("config"));
    node = new FakePluginContext(folder.resolve("state"));
    node.settings(
        Data.builder()
            .put("cni_path", folder.resolve("bin") + ":" + REAL_PLUGINS)
            .put("cni_config_dir", folder.resolve("config").toString())
            .put("bridge_network_lease_dir", folder.resolve("leases").toString())
            .build());
    swap();
  }

  void set(String setting, Object value) throws Exception {
    node.settings(node.settings().with(setting, value));
    swap();
  }

  void swap() throws Exception {
    node.endThreads();
    plugin = new NetworkPlugin();
    call(() -> plugin.start(node));
  }

  void call(Call call) throws Exception {
    try {
      network.inside(
          () -> {
            call.run();
            return true;
          });
    } catch (IOException e) {
      throw e.getCause() instanceof Exception cause ? cause : e;
    }
  }

  FakeHookContext group(String id, Map<String, ?> block) {
    return new FakeHookContext(folder.resolve(id)).withGroup("network", List.of(block));
  }

  AllocationHook hook(AllocationContext group) {
    return plugin.create(group);
  }

  GroupNetwork prerun(FakeHookContext group) throws Exception {
    call(hook(group)::prerun);
    return group.shared(GroupNetwork.KEY).orElseThrow();
  }

  void postrun(FakeHookContext group) throws Exception {
    call(hook(group)::postrun);
  }

  /** Stands before a real plugin of that name. */
  void script(String name, String script) throws IOException {
    Path file = Files.writeString(folder.resolve("bin").resolve(name), "#!/bin/sh\n" + script);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }

  String inside(GroupNetwork group, String script) throws Exception {
    return network.run("nsenter", "--net=" + group.namespace().orElseThrow(), "sh", "-c", script);
  }

  List<String> rules() throws Exception {
    return network
        .run("sh", "-c", "iptables-save; ip6tables-save")
        .lines()
        .filter(line -> line.startsWith("-A") || line.startsWith(":CNI-DN"))
        .toList();
  }

  /** The bridge stays, as do the chains that all of the CNI plugins' users share. */
  void assertNothingLeft() throws Exception {
    assertThat(rules())
        .allMatch(
            rule -> rule.matches(".*-j (CNI-(FORWARD|HOSTPORT-\\w+)|NOMAD-ADMIN)|.*0x2000.*"));
    assertThat(network.run("ip", "link", "show", "type", "veth")).isEmpty();
    assertThat(mounts()).isEmpty();
    try (Stream<Path> files = Files.walk(folder)) {
      assertThat(files.map(file -> folder.relativize(file).toString()))
          .noneMatch(file -> file.matches("state/allocations/.+|leases/[^/]+/[\\da-f.:]+"));
    }
  }

  List<Path> mounts() throws IOException {
    return Files.readAllLines(Path.of("/proc/self/mounts")).stream()
        .map(line -> Path.of(line.split(" ", -1)[1]))
        .filter(point -> point.startsWith(folder))
        .toList();
  }

  @Override
  public void afterEach(ExtensionContext context) throws Exception {
    if (node != null) {
      node.endThreads();
      for (Path mount : mounts()) {
        Namespaces.release(mount);
      }
      network.close();
      Directory.of(folder.getParent()).delete(folder.getFileName().toString());
    }
  }
}
