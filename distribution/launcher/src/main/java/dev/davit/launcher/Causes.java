package dev.davit.launcher;

import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;

/** Puts exceptions into words. */
public final class Causes {
  private Causes() {}

  /** One line that says what went wrong, for a message that has said what was tried. */
  public static String describe(Throwable error) {
    Throwable cause = error.getCause();
    return switch (error) {
      case InvocationTargetException _, UncheckedIOException _ when cause != null ->
          describe(cause);
      case NoSuchFileException _ -> "no such file or folder";
      case AccessDeniedException _ -> "permission denied";
      case FileAlreadyExistsException _, NotDirectoryException _ -> "a file is in the way";
      case FileSystemException file when file.getReason() != null -> file.getReason();
      case Error _ -> oneLine(error.toString());
      default -> oneLine(error.getMessage() == null ? error.toString() : error.getMessage());
    };
  }

  private static String oneLine(String text) {
    return text.strip().replaceAll("\\s*\\R\\s*", " ");
  }
}
