package dev.davit.driver.docker;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.davit.api.data.Data;
import dev.davit.api.driver.Launch;
import dev.davit.api.driver.Mount;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What a container sees of the host's files and devices. */
final class Mounts {
  private static final String CONSENT = "volumes { enabled = true }";

  private final Launch launch;
  private final Data config;
  private final Settings settings;
  private final Anchors anchors;
  private final String selinuxLabel;
  private final Set<Path> targets = new HashSet<>();

  // The engine has two forms. Only the first can relabel files, or makes a missing folder.
  private final List<String> binds = new ArrayList<>();
  private final List<Data> mounts = new ArrayList<>();

  Mounts(Launch launch, Settings settings, Anchors anchors) {
    this.launch = launch;
    this.config = launch.config();
    this.settings = settings;
    this.anchors = anchors;
    this.selinuxLabel = settings.written().block("volumes").text("selinuxlabel");
  }

  /** Whatever else is mounted at the path of one of the network's files takes its place. */
  void apply(Data.Builder host, Map<String, Path> networkFiles) throws IOException {
    Path task = launch.taskDirectory().path();
    Path shared = launch.allocationDirectory().path().resolve("alloc");
    for (Path folder : List.of(shared, task.resolve("local"), task.resolve("secrets"))) {
      Path real =
          confined(folder)
              .orElseThrow(() -> new IOException(folder + " leads out of the allocation"));
      bind(Mount.of(anchored(real), "/" + folder.getFileName()).withSelinuxLabel(selinuxLabel));
    }
    for (Mount mount : launch.mounts()) {
      if (Files.notExists(mount.hostPath())) {
        throw new IOException(
            mount.hostPath() + ", to be mounted at " + mount.taskPath() + ", does not exist");
      }
      bind(mount);
    }
    for (String volume : config.texts("volumes")) {
      volume(volume);
    }
    for (String key : List.of("mount", "mounts")) {
      for (Data block : config.blocks(key)) {
        mount(block);
      }
    }
    networkFiles.forEach(
        (target, file) -> {
          if (!targets.contains(Path.of(target))) {
            bind(
                Mount.of(file, target)
                    .readOnly()
                    .withSelinuxLabel(selinuxLabel.isEmpty() ? "" : "z"));
          }
        });
    host.put("Binds", binds)
        .put("Mounts", mounts)
        .put("Devices", devices())
        .put("VolumeDriver", config.get("volume_driver"))
        .put("ReadonlyRootfs", config.flag("readonly_rootfs"))
        .put("StorageOpt", config.get("storage_opt"));
  }

  private void bind(Mount mount) {
    String source = mount.hostPath().toString();
    String target = Path.of("/").resolve(mount.taskPath()).toString();
    String propagation =
        switch (mount.propagation()) {
          case Mount.HOST_TO_TASK -> "rslave";
          case Mount.BIDIRECTIONAL -> "rshared";
          default -> "";
        };
    if ((source + target).contains(":")) {
      Data.Builder options =
          Data.builder()
              .put("Source", source)
              .put("BindOptions", Map.of("Propagation", propagation));
      add("bind", target, mount.isReadOnly(), options);
    } else {
      add(
          source,
          target,
          List.of(mount.isReadOnly() ? "ro" : "rw", propagation, mount.selinuxLabel()));
    }
  }

  private void volume(String written) throws IOException {
    String[] parts = written.split(":", -1);
    if (parts.length < 2 || parts.length > 3 || parts[0].isEmpty() || !parts[1].startsWith("/")) {
      throw new IllegalArgumentException(
          "volumes has \"" + written + "\", which is not SOURCE:/TARGET or SOURCE:/TARGET:OPTIONS");
    }
    boolean named = !config.text("volume_driver").isEmpty();
    if (named && !settings.allowsHostPaths()) {
      throw Settings.refusal("volume_driver", CONSENT);
    }
    String options = parts.length == 3 ? parts[2] : "";
    boolean labelled = options.matches("(.*,)?[zZ](,.*)?");
    String source = named ? parts[0] : anchored(source(parts[0])).toString();
    if (source.contains(":")) {
      add(
          "bind",
          parts[1],
          options.matches("(.*,)?ro(,.*)?"),
          Data.builder().put("Source", source));
    } else {
      add(source, parts[1], List.of(options, labelled ? "" : selinuxLabel));
    }
  }

  private void mount(Data block) throws IOException {
    String type = block.text("type").isEmpty() ? "volume" : block.text("type");
    Data.Builder mount = Data.builder();
    switch (type) {
      case "bind" ->
          mount
              .put("Source", existingSource(block.text("source")).toString())
              .put(
                  "BindOptions",
                  Map.of("Propagation", block.block("bind_options").text("propagation")));
      case "volume" -> {
        // A volume's options can bind any path of the host.
        if (!settings.allowsHostPaths()) {
          throw Settings.refusal("a mount of the type \"volume\"", CONSENT);
        }
        mount
            .put("Source", block.text("source"))
            .put("VolumeOptions", volumeOptions(block.block("volume_options")));
      }
      case "tmpfs" -> {
        Data options = block.block("tmpfs_options");
        mount
            .put("Source", block.get("source"))
            .put(
                "TmpfsOptions",
                Map.of("SizeBytes", options.number("size"), "Mode", options.number("mode")));
      }
      default ->
          throw new IllegalArgumentException(
              "a mount's type must be \"bind\", \"volume\" or \"tmpfs\", but is \"" + type + "\"");
    }
    add(type, block.text("target"), block.flag("readonly"), mount);
  }

  private static Data volumeOptions(Data options) {
    Data driver = options.block("driver_config");
    return Data.builder()
        .put("NoCopy", options.flag("no_copy"))
        .put("Labels", options.get("labels"))
        .put(
            "DriverConfig",
            Map.of("Name", driver.text("name"), "Options", driver.textMap("options")))
        .build();
  }

  private void add(String source, String target, List<String> options) {
    String chosen =
        options.stream().filter(option -> !option.isEmpty()).collect(Collectors.joining(","));
    binds.add(source + ":" + target + (chosen.isEmpty() ? "" : ":" + chosen));
    targets.add(Path.of(target));
  }

  private void add(String type, String target, boolean readOnly, Data.Builder mount) {
    mounts.add(mount.put("Type", type).put("Target", target).put("ReadOnly", readOnly).build());
    targets.add(Path.of(target));
  }

  /** The engine makes a missing folder only for {@code volumes}. */
  private Path existingSource(String written) throws IOException {
    Path source = source(written);
    if (!settings.allowsHostPaths() && Files.notExists(source)) {
      throw new IOException("the mount's source " + source + " does not exist");
    }
    return anchored(source);
  }

  /**
   * A task that is alone in its group has no other to change its files during its start. One that
   * may mount can reach the host anyway, and its mounts would not get past an anchor.
   */
  private Path anchored(Path source) {
    boolean alone = launch.allocation().group().tasks().size() == 1;
    boolean trusted = settings.allowsHostPaths() || new Privileges(config, settings).mayMount();
    return alone || trusted ? source : anchors.plan(source);
  }

  private Path source(String written) throws IOException {
    Path path = launch.taskDirectory().path().resolve(written).normalize();
    return settings.allowsHostPaths()
        ? path
        : confined(path)
            .orElseThrow(
                () ->
                    Settings.refusal(
                        "mounting \"" + written + "\", which is outside the allocation,", CONSENT));
  }

  /** Where a path really leads, if that is within the allocation. The engine would follow links. */
  private Optional<Path> confined(Path path) throws IOException {
    Path existing = path;
    while (Files.notExists(existing, NOFOLLOW_LINKS)) {
      existing = Objects.requireNonNull(existing.getParent());
    }
    if (!Files.exists(existing)) {
      // A link whose target the engine would make, or a place where the agent cannot look for one.
      return Optional.empty();
    }
    Path real = existing.toRealPath().resolve(existing.relativize(path));
    Path allocation = launch.allocationDirectory().path().toRealPath();
    return Optional.of(real).filter(each -> each.startsWith(allocation));
  }

  private List<Map<String, String>> devices() {
    List<Map<String, String>> devices = new ArrayList<>();
    for (Mount device : launch.devices()) {
      devices.add(
          device(
              device.hostPath().toString(), device.taskPath(), device.isReadOnly() ? "r" : "rw"));
    }
    for (Data block : config.blocks("devices")) {
      String path = block.text("host_path");
      // The host's disk is a device too.
      if (!settings.allowsHostPaths() && !settings.allowsPrivileged()) {
        throw Settings.refusal("the device " + path, CONSENT + " or allow_privileged = true");
      }
      String access = block.text("cgroup_permissions");
      if (!access.matches("[rwm]{0,3}")) {
        throw new IllegalArgumentException("cgroup_permissions takes only the letters r, w and m");
      }
      devices.add(device(path, block.text("container_path"), access.isEmpty() ? "rwm" : access));
    }
    return devices;
  }

  private static Map<String, String> device(String onHost, String inside, String access) {
    return Map.of(
        "PathOnHost", onHost,
        "PathInContainer", inside.isEmpty() ? onHost : inside,
        "CgroupPermissions", access);
  }
}
