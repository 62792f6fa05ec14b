package dev.davit.hook.standard;

import dev.davit.api.hook.TaskContext;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.nio.file.attribute.UserPrincipalNotFoundException;
import java.util.Optional;

/** The host's accounts. */
final class Users {
  private Users() {}

  static boolean agentIsRoot() throws IOException {
    return Files.getAttribute(Path.of("/proc/self"), "unix:uid").equals(0);
  }

  /** The name or number in a task's {@code user}, without any {@code :group}; may be empty. */
  static String of(TaskContext context) {
    return context.environment().interpolate(context.task().user()).split(":", 2)[0];
  }

  static Optional<UserPrincipal> account(String user) throws IOException {
    try {
      return Optional.of(
          FileSystems.getDefault().getUserPrincipalLookupService().lookupPrincipalByName(user));
    } catch (UserPrincipalNotFoundException _) {
      return Optional.empty();
    }
  }
}
