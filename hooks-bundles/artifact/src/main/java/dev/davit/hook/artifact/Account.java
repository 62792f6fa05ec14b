package dev.davit.hook.artifact;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A user of the machine and its first group, for {@code chown}. */
record Account(int uid, int gid) {
  private static final Pattern NUMBERS = Pattern.compile("(\\d{1,9})(?::(\\d{1,9}))?");
  private static final Pattern ENTRY = Pattern.compile("[^:]*:[^:]*:(\\d+):(\\d+):");

  /** A name, a number, or two numbers as {@code UID:GID}. */
  static Account of(String user) throws IOException {
    Matcher numbers = NUMBERS.matcher(user);
    if (numbers.matches() && numbers.group(2) != null) {
      return from(numbers.group(1), numbers.group(2));
    }
    // Java does not tell a user's group, and a user may come from a directory service.
    Process getent =
        new ProcessBuilder("getent", "passwd", "--", user)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try (InputStream output = getent.getInputStream()) {
      Matcher entry = ENTRY.matcher(new String(output.readAllBytes(), UTF_8));
      if (entry.lookingAt()) {
        return from(entry.group(1), entry.group(2));
      }
    } finally {
      getent.destroy();
    }
    if (!numbers.matches()) {
      throw Refusal.failed("chown: there is no user named \"" + user + "\"");
    }
    return from(user, user);
  }

  private static Account from(String uid, String gid) {
    return new Account(Integer.parseUnsignedInt(uid), Integer.parseUnsignedInt(gid));
  }

  void give(Path path, LinkOption... options) throws IOException {
    try {
      Files.setAttribute(path, "unix:uid", uid, options);
      Files.setAttribute(path, "unix:gid", gid, options);
    } catch (FileSystemException e) {
      throw Refusal.failed(
          "chown: the agent cannot give files to user " + uid + ": " + e.getReason());
    }
  }
}
