package dev.davit.http.server;

import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** The body of a successful call. */
public sealed interface Reply {
  String JSON = "application/json";
  String TEXT = "text/plain; charset=utf-8";

  static Reply json(@Nullable Object tree) {
    return new Tree(tree);
  }

  /** Anything that {@link Json} can write. */
  record Tree(@Nullable Object value) implements Reply {}

  /** Bytes that are sent as they are made. */
  record Streamed(String contentType, Writer writer) implements Reply {}

  /** Makes the bytes of a streamed reply. */
  @FunctionalInterface
  interface Writer {
    void writeTo(OutputStream out) throws IOException;
  }
}
