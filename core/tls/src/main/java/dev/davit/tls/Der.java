package dev.davit.tls;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;

/** The little of ASN.1's encoding that keys and certificates need. */
final class Der {
  static final int INTEGER = 0x02;
  static final int BITS = 0x03;
  static final int OCTETS = 0x04;
  static final int OBJECT = 0x06;
  static final int TEXT = 0x0c;
  static final int TIME = 0x18;
  static final int SEQUENCE = 0x30;
  static final int SET = 0x31;

  private Der() {}

  static byte[] element(int tag, byte[]... parts) {
    int length = Arrays.stream(parts).mapToInt(part -> part.length).sum();
    ByteArrayOutputStream der = new ByteArrayOutputStream();
    der.write(tag);
    if (length > 0xff) {
      der.write(0x82);
      der.write(length >> 8);
    } else if (length > 0x7f) {
      der.write(0x81);
    }
    der.write(length);
    Arrays.stream(parts).forEach(der::writeBytes);
    return der.toByteArray();
  }

  /** The first element inside a sequence, if that is short, as a key's algorithm is. */
  static byte[] first(byte[] sequence) {
    int start = 2 + (sequence[1] < 0 ? sequence[1] & 0x7f : 0);
    return Arrays.copyOfRange(sequence, start, start + 2 + sequence[start + 1]);
  }
}
