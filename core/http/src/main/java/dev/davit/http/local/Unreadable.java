package dev.davit.http.local;

import dev.davit.api.http.ApiException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;

/** Turns what a task has done to its files into a refusal, since it is no fault of the agent's. */
final class Unreadable {
  /** Something done to an allocation's files. */
  @FunctionalInterface
  interface Access<T> {
    T get() throws IOException;
  }

  private Unreadable() {}

  static <T> T guard(Access<T> access) {
    try {
      return access.get();
    } catch (NoSuchFileException e) {
      throw ApiException.notFound("no such file or folder: " + e.getFile());
    } catch (IOException e) {
      throw ApiException.conflict("cannot read " + e.getMessage());
    }
  }
}
