package dev.davit.driver.docker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A piece of one of the two streams that the engine sends over one connection.
 *
 * @param stream {@link #STDOUT} or {@link #STDERR}
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Frame(int stream, byte[] bytes) {
  static final int STDOUT = 0;
  static final int STDERR = 1;

  private static final int HEADER = 8;
  private static final int KIND_STDERR = 2;
  private static final int KIND_ENGINE_ERROR = 3;
  private static final int LARGEST = 16 << 20;

  /** Null at the end. */
  static @Nullable Frame read(InputStream in) throws IOException {
    byte[] header = in.readNBytes(HEADER);
    if (header.length == 0) {
      return null;
    }
    int size = header.length < HEADER ? -1 : ByteBuffer.wrap(header).getInt(4);
    if (size > LARGEST) {
      throw new IOException("Docker sent more than 16 MiB of output in one piece");
    }
    byte[] bytes = in.readNBytes(Math.max(size, 0));
    if (bytes.length != size) {
      throw new EOFException("the output that Docker sent is cut short");
    } else if (header[0] == KIND_ENGINE_ERROR) {
      throw new EngineException(500, new String(bytes, UTF_8).strip());
    }
    return new Frame(header[0] == KIND_STDERR ? STDERR : STDOUT, bytes);
  }
}
