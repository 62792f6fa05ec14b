package dev.davit.hook.artifact;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The modes of what an artifact makes, whatever the agent's umask. */
final class Modes {
  static final int PRIVATE = 0700;
  static final int FILE = 0644;
  static final int FOLDER = 0755;

  private static final int WITHOUT_SETUID = 0777;

  private Modes() {}

  static void set(Path path, int mode) throws IOException {
    Files.setAttribute(path, "unix:mode", mode & WITHOUT_SETUID);
  }

  static int of(Path path) throws IOException {
    return (int) Files.getAttribute(path, "unix:mode") & WITHOUT_SETUID;
  }
}
