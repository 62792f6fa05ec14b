package dev.davit.shell.commands;

import java.io.File;
import java.nio.file.Path;
import org.apache.felix.service.command.CommandSession;

/** A session's working folder, which Gogo keeps twice: for its commands, and for redirections. */
public final class WorkingFolder {
  /** What the stock {@code cd} sets. */
  private static final String VARIABLE = "_cwd";

  private WorkingFolder() {}

  public static Path of(CommandSession session) {
    return session.get(VARIABLE) instanceof File folder ? folder.toPath() : session.currentDir();
  }

  public static void set(CommandSession session, Path folder) {
    session.put(VARIABLE, folder.toFile());
    session.currentDir(folder);
  }
}
