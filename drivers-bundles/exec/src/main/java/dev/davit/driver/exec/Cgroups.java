package dev.davit.driver.exec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Where tasks' cgroups go: directly beneath the agent's own, so no parent has to be made. */
record Cgroups(Optional<Path> parent) {
  static final Cgroups NONE = new Cgroups(Optional.empty());

  private static final Logger LOG = LoggerFactory.getLogger(Cgroups.class);
  private static final Pattern OCTAL_ESCAPE = Pattern.compile("\\\\([0-7]{3})");

  /** Prefers the unified hierarchy to the v1 freezer. */
  static Cgroups beneathOwn() {
    return new Cgroups(own("").or(() -> own("freezer")));
  }

  Optional<Path> pathFor(String attemptId) {
    return parent.map(folder -> folder.resolve(nameFor(attemptId)));
  }

  static String nameFor(String attemptId) {
    return "davit-" + attemptId;
  }

  /** What a cgroup's path starts from: the hierarchy's root if it is absolute, else the agent's. */
  static Optional<Path> base(String controller, String path) {
    return own(controller).map(own -> path.startsWith("/") ? rootOf(own) : own);
  }

  static Path beneath(Path base, String path) {
    return Path.of(base.toString(), path).normalize();
  }

  private static Path rootOf(Path cgroup) {
    Path above = cgroup.getParent();
    return above != null && Files.exists(above.resolve("cgroup.procs")) ? rootOf(above) : cgroup;
  }

  /** The agent's cgroup under a v1 controller, or under v2 for none, if it may be written. */
  static Optional<Path> own(String controller) {
    try {
      return locate(controller, lines("/proc/self/cgroup"), lines("/proc/self/mountinfo")).stream()
          .filter(path -> Files.isWritable(path) && Files.isWritable(path.resolve("cgroup.procs")))
          .findFirst();
    } catch (IOException e) {
      LOG.warn("Tasks get no cgroup, since the agent's own cannot be found: {}", e.toString());
      return Optional.empty();
    }
  }

  static List<Path> locate(String controller, List<String> memberships, List<String> mounts) {
    return memberships.stream()
        .map(line -> line.split(":", 3))
        .filter(fields -> fields.length == 3 && lists(fields[1], controller))
        .flatMap(
            fields ->
                mounts.stream().flatMap(mount -> under(mount, controller, fields[2]).stream()))
        .toList();
  }

  private static Optional<Path> under(String mount, String controller, String cgroup) {
    String[] halves = mount.split(" - ", 2);
    String[] source = halves[1].split(" ", -1);
    boolean isHierarchy =
        controller.isEmpty()
            ? source[0].equals("cgroup2")
            : source[0].equals("cgroup") && lists(source[2], controller);
    if (!isHierarchy || cgroup.startsWith("/..")) {
      return Optional.empty();
    }
    // In a container, a mount may show only a part of the hierarchy.
    String[] place = halves[0].split(" ", -1);
    Path root = unescape(place[3]);
    return Optional.of(Path.of(cgroup))
        .filter(path -> path.startsWith(root))
        .map(path -> unescape(place[4]).resolve(root.relativize(path)));
  }

  private static boolean lists(String names, String name) {
    return List.of(names.split(",", -1)).contains(name);
  }

  private static Path unescape(String path) {
    return Path.of(
        OCTAL_ESCAPE
            .matcher(path)
            .replaceAll(
                escape ->
                    Matcher.quoteReplacement(
                        Character.toString(Integer.parseInt(escape.group(1), 8)))));
  }

  private static List<String> lines(String path) throws IOException {
    return List.of(new String(Files.readAllBytes(Path.of(path)), UTF_8).split("\n"));
  }
}
