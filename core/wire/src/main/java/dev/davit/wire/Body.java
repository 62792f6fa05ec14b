package dev.davit.wire;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.util.Map;

/** The body of an answer, of a known length or in chunks. One that is cut short is an error. */
final class Body extends InputStream {
  private static final int LONGEST_LINE = 16 << 10;

  private final InputStream in;
  private boolean chunksFollow;
  private long left;

  private Body(InputStream in, boolean chunked, long length) {
    this.in = in;
    this.chunksFollow = chunked;
    this.left = length;
  }

  static InputStream of(InputStream in, Map<String, String> headers) throws IOException {
    if ("chunked".equalsIgnoreCase(headers.get("Transfer-Encoding"))) {
      return new Body(in, true, 0);
    }
    String length = headers.get("Content-Length");
    return length == null ? in : new Body(in, false, size(length, 10));
  }

  static String line(InputStream in) throws IOException {
    StringBuilder line = new StringBuilder();
    for (int next = in.read(); next != '\n'; next = in.read()) {
      if (next < 0) {
        throw cutShort();
      } else if (line.length() >= LONGEST_LINE) {
        throw new ProtocolException("the answer is not HTTP");
      }
      line.append((char) next);
    }
    return line.toString().stripTrailing();
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (length == 0) {
      return 0;
    }
    if (left == 0 && chunksFollow) {
      // An empty line ends the chunk before.
      String line = line(in);
      left = size((line.isEmpty() ? line(in) : line).split(";", 2)[0], 16);
      chunksFollow = left > 0;
    }
    if (left == 0) {
      return -1;
    }
    int count = in.read(into, offset, (int) Math.min(length, left));
    if (count < 0) {
      throw cutShort();
    }
    left -= count;
    return count;
  }

  private static long size(String text, int radix) throws ProtocolException {
    if (!text.matches(radix == 10 ? "\\d{1,15}" : "\\p{XDigit}{1,15}")) {
      throw new ProtocolException("the answer's length is no number");
    }
    return Long.parseLong(text, radix);
  }

  private static EOFException cutShort() {
    return new EOFException("the connection ended before the answer did");
  }
}
