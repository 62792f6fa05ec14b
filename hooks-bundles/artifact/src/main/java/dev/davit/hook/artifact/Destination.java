package dev.davit.hook.artifact;

import dev.davit.api.driver.Capability;
import dev.davit.api.files.Directory;
import dev.davit.api.hook.TaskContext;
import java.nio.file.Path;

/** Where an artifact goes: a path beneath its allocation's folder. */
record Destination(Directory allocation, Path path, boolean isSecret) {

  /** As in Nomad, an absolute path that is not the task's own is read from the task's folder. */
  static Destination of(String written, TaskContext context) throws Refusal {
    Path root = context.allocationDirectory().path().normalize();
    Path task = context.taskDirectory().path().normalize();
    Path shared = root.resolve("alloc");
    Path secrets = task.resolve("secrets");
    // The task may see these folders under other names than the host does.
    String text =
        context
            .environment()
            .interpolate(
                written
                    .replace("${NOMAD_ALLOC_DIR}", shared.toString())
                    .replace("${NOMAD_TASK_DIR}", task.resolve("local").toString())
                    .replace("${NOMAD_SECRETS_DIR}", secrets.toString()));
    if (text.contains("\0")) {
      throw Refusal.invalid("the destination holds a NUL character");
    }
    Path given = Path.of(text);
    Path path = (given.startsWith(root) ? given : Path.of(task.toString(), text)).normalize();
    if (context.driverCapabilities().contains(Capability.OWN_ROOT)
        && path.startsWith(task.resolve("alloc"))) {
      // The shared folder is mounted there, and would hide the files.
      path = root.resolve(task.relativize(path));
    }
    if (!path.startsWith(task) && !path.startsWith(shared)) {
      throw Refusal.invalid(
          "the destination \"%s\" escapes the task's folder and the allocation's shared one"
              .formatted(written));
    }
    return new Destination(
        context.allocationDirectory(), root.relativize(path), path.startsWith(secrets));
  }
}
