package dev.davit.archive;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The modes of what is unpacked, whatever the agent's umask. */
public final class Modes {
  public static final int PRIVATE = 0700;
  public static final int FILE = 0644;
  public static final int FOLDER = 0755;

  private static final int WITHOUT_SETUID = 0777;

  private Modes() {}

  public static void set(Path path, int mode) throws IOException {
    Files.setAttribute(path, "unix:mode", mode & WITHOUT_SETUID);
  }

  public static int of(Path path) throws IOException {
    return (int) Files.getAttribute(path, "unix:mode") & WITHOUT_SETUID;
  }
}
