package dev.davit.hook.template.engine.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;

/**
 * Go's strings hold any bytes. Here a byte that is not part of UTF-8 is kept as a lone surrogate,
 * so that a decoded key store, say, reaches its file unchanged.
 */
public final class Bytes {
  private static final int RAW = 0xDC00;

  private Bytes() {}

  /** Whether a code point stands for a raw byte, which is then its low eight bits. */
  public static boolean isRaw(int codePoint) {
    return codePoint >= RAW + 0x80 && codePoint <= RAW + 0xFF;
  }

  public static byte[] of(String text) {
    if (text.codePoints().noneMatch(Bytes::isRaw)) {
      return text.getBytes(UTF_8);
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(text.length());
    for (int c : text.codePoints().toArray()) {
      if (c < 0x80 || isRaw(c)) {
        bytes.write(c);
      } else {
        bytes.writeBytes(Character.toString(c).getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }

  public static String text(byte[] bytes) {
    ByteBuffer input = ByteBuffer.wrap(bytes);
    CharBuffer text = CharBuffer.allocate(bytes.length);
    var decoder = UTF_8.newDecoder();
    while (decoder.decode(input, text, true).isError()) {
      text.put((char) (RAW + Byte.toUnsignedInt(input.get())));
    }
    return text.flip().toString();
  }

  /** By code points, which is the order of their UTF-8. */
  public static int compare(String a, String b) {
    for (int i = 0; i < Math.min(a.length(), b.length()); i++) {
      if (a.charAt(i) != b.charAt(i)) {
        return Integer.compare(a.codePointAt(i), b.codePointAt(i));
      }
    }
    return Integer.compare(a.length(), b.length());
  }
}
