package dev.davit.hook.identity;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.PluginException;
import dev.davit.api.driver.Capability;
import dev.davit.api.files.Directory;
import dev.davit.api.hook.TaskContext;
import java.io.IOException;

/** Puts a token where its task can read it. */
final class TokenFile {
  private static final int FOLDER = 0755;
  private static final int READABLE = 0644;
  private static final int PRIVATE = 0600;

  private TokenFile() {}

  static void write(TaskContext context, String written, String token) throws PluginException {
    // In a root of the task's own, the shared folder is mounted there and would hide the file.
    String path = hasOwnRoot(context) && written.startsWith("alloc/") ? "../" + written : written;
    Directory task = context.taskDirectory();
    try {
      for (int end = path.indexOf('/'); end >= 0; end = path.indexOf('/', end + 1)) {
        String folder = path.substring(0, end);
        if (task.stat(folder).isEmpty()) {
          task.createFolder(folder, FOLDER);
        }
      }
      String owner = owner(context);
      task.write(path, token.getBytes(UTF_8), owner.isEmpty() ? READABLE : PRIVATE, owner, "");
    } catch (IOException | IllegalArgumentException failure) {
      throw PluginException.fatal("cannot write " + written + ": " + failure.getMessage());
    }
  }

  /** Empty if it is not known who will read: the user of an image is none of the host's. */
  private static String owner(TaskContext context) {
    return hasOwnRoot(context)
        ? ""
        : context.environment().interpolate(context.task().user()).split(":", 2)[0];
  }

  private static boolean hasOwnRoot(TaskContext context) {
    return context.driverCapabilities().contains(Capability.OWN_ROOT);
  }
}
