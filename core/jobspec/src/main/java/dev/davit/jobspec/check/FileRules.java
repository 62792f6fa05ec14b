package dev.davit.jobspec.check;

import dev.davit.jobspec.codec.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The rules for templates, artifacts, payloads and volumes. */
final class FileRules {
  /** A task's folder lies directly in its allocation's. */
  private static final int TASK_DEPTH = 1;

  private FileRules() {}

  static void check(Node group, Node task, Report report) {
    Set<String> destinations = new HashSet<>();
    for (Node template : task.blocks("template")) {
      template(template, report);
      report.errorIf(
          template.has("destination") && !destinations.add(template.text("destination")),
          template,
          "destination",
          "Another template has this destination.");
    }
    for (Node artifact : task.blocks("artifact")) {
      confined(artifact, "artifact.", "destination", TASK_DEPTH, report);
    }
    for (Node identity : task.blocks("identity")) {
      confined(identity, "identity.", "filepath", TASK_DEPTH, report);
    }
    for (Node payload : task.blocks("dispatch_payload")) {
      confined(payload, "dispatch_payload.", "file", TASK_DEPTH + 1, report);
    }
    for (Node mount : task.blocks("volume_mount")) {
      mount(group, mount, report);
    }
  }

  static void volume(Node group, Node volume, Report report) {
    boolean csi = volume.text("type").equals("csi");
    for (String key : List.of("access_mode", "attachment_mode")) {
      report.errorIf(csi && !volume.has(key), volume, key, "A CSI volume needs " + key + ".");
    }
    report.errorIf(
        csi
            && volume.text("access_mode").startsWith("single-node")
            && group.number("count") > 1
            && !volume.flag("per_alloc"),
        volume,
        "access_mode",
        "With a count above 1, a single-node volume needs per_alloc = true.");
    report.errorIf(
        !csi && volume.has("mount_options"),
        volume,
        "mount_options",
        "Only a CSI volume can have mount_options.");
  }

  private static void mount(Node group, Node mount, Report report) {
    List<String> volumes = group.blocks("volume").stream().map(Node::name).toList();
    String volume = mount.text("volume");
    if (!volume.isEmpty() && !volumes.contains(volume) && !group.isDoubtful("volume")) {
      report.error(
          mount,
          "volume",
          "The group has no volume "
              + Report.quote(volume)
              + "."
              + report.didYouMean(volume, volumes));
    }
  }

  private static void template(Node template, Report report) {
    report.errorIf(
        !template.has("source") && !template.has("data"),
        template,
        "data",
        "A template needs data or a source.");
    confined(template, "template.", "destination", TASK_DEPTH, report);
    report.errorIf(
        !template.text("perms").matches("0*[0-7]{0,4}"),
        template,
        "perms",
        "template.perms must be octal, such as \"0644\".");
    report.errorIf(
        template.text("change_mode").equals("script")
            && !template.block("change_script").has("command"),
        template,
        "change_mode",
        "This change_mode needs a change_script block with a command.");
    report.errorIf(
        template.flag("env") && template.text("change_mode").equals("signal"),
        template,
        "change_mode",
        "A signal cannot change a task's environment, so a template with env cannot have this change_mode.");
    Node wait = template.block("wait");
    report.errorIf(
        wait.has("max") && wait.number("min") > wait.number("max"),
        wait,
        "min",
        "template.wait.min cannot be more than max.");
  }

  private static void confined(
      Node node, String prefix, String key, int startDepth, Report report) {
    int depth = startDepth;
    for (String part : node.text(key).split("/", -1)) {
      depth +=
          switch (part) {
            case "", "." -> 0;
            case ".." -> -1;
            default -> 1;
          };
      if (depth < 0) {
        report.error(node, key, prefix + key + " leads out of the allocation's folder.");
        return;
      }
    }
  }
}
