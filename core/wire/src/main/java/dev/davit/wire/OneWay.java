package dev.davit.wire;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;

/** The sending half of a connection, which closes without the other. */
final class OneWay extends OutputStream {
  private final OutputStream out;
  private final Closeable shutdown;

  OneWay(OutputStream out, Closeable shutdown) {
    this.out = out;
    this.shutdown = shutdown;
  }

  @Override
  public void write(int one) throws IOException {
    out.write(one);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    out.write(bytes, offset, length);
  }

  @Override
  public void close() throws IOException {
    shutdown.close();
  }
}
