package dev.davit.hook.template.engine.format;

/**
 * One directive of a format, such as {@code %-8.2f}.
 *
 * @param precision negative if none was given
 */
record Verb(String flags, int width, int precision, int letter) {
  static final Verb PLAIN = new Verb("", 0, -1, 'v');

  boolean has(char flag) {
    return flags.indexOf(flag) >= 0;
  }

  boolean isOneOf(String letters) {
    return letters.indexOf(letter) >= 0;
  }

  boolean isGoSyntax() {
    return letter == 'v' && has('#');
  }

  Verb as(char other) {
    return new Verb(flags, width, precision, other);
  }

  String pad(String text) {
    return pad(text, has('0') ? "0" : " ");
  }

  String pad(String text, String filler) {
    int missing = width == 0 ? 0 : Math.max(0, width - text.codePointCount(0, text.length()));
    return has('-') ? text + " ".repeat(missing) : filler.repeat(missing) + text;
  }

  /** The sign that a number without a minus gets. */
  String plus() {
    return has('+') && letter != 'v' ? "+" : has(' ') ? " " : "";
  }
}
