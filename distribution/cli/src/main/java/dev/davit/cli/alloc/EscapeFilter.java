package dev.davit.cli.alloc;

import java.io.ByteArrayOutputStream;

/** Watches typing for the escape character and a dot at the start of a line, as ssh does. */
final class EscapeFilter {
  private final int escape;
  private boolean atLineStart = true;
  private boolean held;
  private boolean disconnects;

  /** Takes one character, or {@code none}. */
  EscapeFilter(String escape) {
    this.escape = escape.length() == 1 ? escape.charAt(0) : -1;
  }

  /** What of these keys goes to the command. Typed twice, the escape character goes once. */
  byte[] pass(byte[] keys, int count) {
    ByteArrayOutputStream passed = new ByteArrayOutputStream(count);
    for (int i = 0; i < count && !disconnects; i++) {
      int key = keys[i] & 0xff;
      if (held && key == '.') {
        disconnects = true;
      } else if (atLineStart && key == escape) {
        held = true;
      } else {
        if (held && key != escape) {
          passed.write(escape);
        }
        held = false;
        passed.write(key);
      }
      atLineStart = key == '\r' || key == '\n';
    }
    return passed.toByteArray();
  }

  boolean disconnects() {
    return disconnects;
  }
}
