package dev.davit.hook.csi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.testing.Needs;
import dev.davit.testkit.FakeCluster;
import dev.davit.testkit.FakePluginContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;

/** Nodes with the real hook, each beside the example plugin, over one fake store. */
final class Site {
  static final String WRITER = "single-node-writer";
  static final String PASSWORD = "hunter2";

  final Path root;
  final FakeCluster cluster;
  final Map<String, Host> hosts = new ConcurrentSkipListMap<>();
  final Catalog catalog;

  Site(Path root) throws Exception {
    this.root = root;
    Files.createDirectories(root.resolve("faults"));
    Needs.that(mayMount(root.resolve("faults")), "root, with the right to mount");
    FakePluginContext store = new FakePluginContext(root);
    cluster = store.cluster();
    catalog = new Catalog(store.records(), cluster);
  }

  private static boolean mayMount(Path folder) throws InterruptedException {
    try {
      MountTable.share(folder);
      MountTable.unshare(folder);
      return true;
    } catch (IOException _) {
      return false;
    }
  }

  Host add(String id, String type, String... options) throws Exception {
    Host host = new Host(this, id, type, options);
    hosts.put(id, host);
    hosts.values().forEach(Host::meetPeers);
    until(
        () ->
            catalog.instances("folders").stream()
                .anyMatch(one -> one.node().equals(id) && one.isHealthy()));
    return host;
  }

  static void until(Callable<Boolean> condition) {
    await().pollInterval(Duration.ofMillis(5)).atMost(Duration.ofSeconds(60)).until(condition);
  }

  /** As the API is given it. */
  static Data request(String id, String... accessModes) {
    return Data.builder()
        .put("ID", id)
        .put("PluginID", "folders")
        .put("Secrets", Map.of("password", PASSWORD))
        .put(
            "RequestedCapabilities",
            Stream.of(accessModes)
                .map(mode -> Map.of("AccessMode", mode, "AttachmentMode", "file-system"))
                .toList())
        .build();
  }

  static CsiVolume volume(Data request) {
    return VolumeRequest.read(request, "default");
  }

  static VolumeId id(String id) {
    return new VolumeId("default", id);
  }

  /** As a job asks for it. */
  static Data block(String source, String accessMode) {
    return new Use(accessMode, "file-system")
        .toData()
        .with("name", "v")
        .with("type", "csi")
        .with("source", source);
  }

  List<String> holders(String volume) throws PluginException {
    return catalog.volume(id(volume)).orElseThrow().claims().stream()
        .map(Claim::allocation)
        .toList();
  }

  void fault(String method, String fault) throws IOException {
    Path draft = Files.writeString(root.resolve("draft"), fault);
    Files.move(draft, root.resolve("faults").resolve(method), StandardCopyOption.ATOMIC_MOVE);
  }

  /** Each as {@code NODE METHOD VOLUME}. */
  List<String> calls() throws IOException {
    return Files.readAllLines(root.resolve("calls"));
  }

  boolean isAttached(String volume, String node) {
    return Files.exists(root.resolve("attached").resolve(volume + "@" + node));
  }

  List<String> mounts() throws IOException {
    return Files.readAllLines(Path.of("/proc/self/mounts")).stream()
        .map(line -> line.split(" ", -1)[1])
        .filter(path -> path.startsWith(root + "/"))
        .toList();
  }

  void assertNothingIsLeft() throws Exception {
    until(
        () -> hosts.values().stream().allMatch(host -> host.storage().attachments.all().isEmpty()));
    until(() -> catalog.volumes().stream().allMatch(volume -> volume.claims().isEmpty()));
    assertThat(mounts()).isEmpty();
    try (Stream<Path> files = Files.walk(root)) {
      assertThat(files.map(Path::toString))
          .noneMatch(path -> path.matches(".*/(attached|attachments|mounts/\\w+)/.*"));
    }
  }

  void close() throws Exception {
    try {
      for (Host host : hosts.values()) {
        host.kill();
        host.stopPlugin();
      }
    } finally {
      for (String path : mounts().reversed()) {
        new ProcessBuilder("umount", "-l", path).start().waitFor();
      }
    }
  }
}
