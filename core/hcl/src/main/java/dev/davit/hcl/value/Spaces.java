package dev.davit.hcl.value;

/** White space as HCL has it: unlike Java's, it includes the no-break spaces. */
public final class Spaces {
  private Spaces() {}

  public static boolean isSpace(int c) {
    return Character.isSpaceChar(c) || (c >= '\t' && c <= '\r') || c == 0x85;
  }

  public static String stripLeading(String text) {
    return text.substring((int) text.chars().takeWhile(Spaces::isSpace).count());
  }

  public static String stripTrailing(String text) {
    int end = text.length();
    while (end > 0 && isSpace(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(0, end);
  }
}
