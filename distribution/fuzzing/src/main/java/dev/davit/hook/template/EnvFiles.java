package dev.davit.hook.template;

import org.jspecify.annotations.NullMarked;

/** Reaches a parser that is private to this package. */
@NullMarked
public final class EnvFiles {
  private EnvFiles() {}

  public static void read(String text) {
    EnvFile.read(text);
  }
}
