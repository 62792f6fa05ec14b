package dev.davit.driver.exec;

import dev.davit.api.PluginException;
import dev.davit.api.driver.Launch;
import dev.davit.api.driver.Mount;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** What is mounted where in an exec task's root, which is the task's own folder. */
final class TaskRoot {
  private static final String DEVICES = "/dev/";

  /** A mount as the shim takes it. An "own" source is relative to the allocation. */
  private record Entry(String options, String source, String target) {}

  private final Launch launch;
  private final String taskFolder;
  private final List<Entry> entries = new ArrayList<>();

  TaskRoot(Launch launch) {
    this.launch = launch;
    this.taskFolder =
        launch.allocationDirectory().path().relativize(launch.taskDirectory().path()).toString();
  }

  /** Where a path of the task's is in the allocation, if no mount is in the way. */
  String inAllocation(String taskPath) {
    return taskPath.startsWith("/alloc/") ? taskPath : taskFolder + taskPath;
  }

  /** Those that the host lacks are left out. */
  void addSystemFolders(Map<String, String> folders, Path stateDirectory) throws IOException {
    Path data = commonFolder(stateDirectory, launch.allocationDirectory().path());
    for (Map.Entry<String, String> folder : folders.entrySet()) {
      if (!Files.exists(Path.of(folder.getKey()))) {
        continue;
      }
      Path source = Path.of(folder.getKey()).toRealPath();
      String target = Programs.tidy(folder.getValue());
      entries.add(new Entry("read-only", source.toString(), target));
      if (data.startsWith(source) && !data.equals(source)) {
        entries.add(new Entry("empty", "", target + "/" + source.relativize(data)));
      }
      if (isSharedFolder(source, target)) {
        uncover(source, target);
      }
    }
  }

  private static Path commonFolder(Path one, Path other) throws IOException {
    Path common = one.toRealPath();
    for (Path real = other.toRealPath(); !real.startsWith(common); ) {
      common = Objects.requireNonNull(common.getParent());
    }
    return common;
  }

  /** Shows what hooks have put where a system folder goes, such as a template's etc/app.conf. */
  private void uncover(Path hostFolder, String target) throws IOException {
    for (String name : launch.taskDirectory().list(target.substring(1))) {
      String path = target + "/" + name;
      if (isSharedFolder(hostFolder.resolve(name), path)) {
        uncover(hostFolder.resolve(name), path);
      } else if (own(path).filter(file -> file.isRegularFile() || file.isDirectory()).isPresent()) {
        entries.add(new Entry("own", taskFolder + path, path));
      }
    }
  }

  private boolean isSharedFolder(Path onHost, String taskPath) throws IOException {
    return Files.isDirectory(onHost, LinkOption.NOFOLLOW_LINKS)
        && own(taskPath).filter(BasicFileAttributes::isDirectory).isPresent();
  }

  private Optional<BasicFileAttributes> own(String taskPath) throws IOException {
    return launch.taskDirectory().stat(taskPath.substring(1));
  }

  void writeTo(ShimRequest request) throws IOException, PluginException {
    request.add("root", taskFolder);
    request.add("secrets", taskFolder + "/secrets");
    entries.add(new Entry("own", "alloc", "/alloc"));
    if (own("/private").filter(BasicFileAttributes::isDirectory).isPresent()) {
      entries.add(new Entry("empty", "", "/private"));
    }
    List<Mount> mounts = new ArrayList<>(TaskRequest.networkFiles(launch));
    mounts.addAll(launch.mounts());
    // A mount must come after those that it lies in.
    mounts.sort(Comparator.comparing(mount -> Programs.tidy(mount.taskPath())));
    entries.sort(Comparator.comparing(Entry::target));
    for (Mount mount : mounts) {
      entries.add(entryOf(mount));
    }
    for (Entry entry : entries) {
      request.addAll("mount", List.of(entry.options(), entry.source(), entry.target()));
    }
    for (Mount device : launch.devices()) {
      Entry entry = entryOf(device);
      if (!entry.target().startsWith(DEVICES)) {
        throw PluginException.fatal("a device must go beneath /dev, not to " + device.taskPath());
      }
      String name = entry.target().substring(DEVICES.length());
      request.addAll("device", List.of(entry.options(), entry.source(), name));
    }
  }

  private static Entry entryOf(Mount mount) throws PluginException {
    String target = Programs.tidy(mount.taskPath());
    if (target.equals("/") || !mount.hostPath().isAbsolute()) {
      throw PluginException.fatal(
          "cannot mount %s at \"%s\": it takes an absolute path, and a place beneath the root"
              .formatted(mount.hostPath(), mount.taskPath()));
    }
    String options = mount.propagation() + (mount.isReadOnly() ? ",read-only" : "");
    return new Entry(options, mount.hostPath().toString(), target);
  }
}
