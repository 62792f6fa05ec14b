package dev.davit.hook.template;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads the output of a template with {@code env = true}. Its errors quote nothing of it. */
final class EnvFile {
  private static final Pattern NAME = Pattern.compile("[A-Za-z_][\\w./-]*");

  private final String text;
  private final StringBuilder value = new StringBuilder();
  private int at;

  private EnvFile(String text) {
    this.text = text;
  }

  /** Throws an {@link IllegalArgumentException} that names the line. */
  static Map<String, String> read(String output) {
    Map<String, String> variables = new LinkedHashMap<>();
    String[] lines = output.replaceFirst("^\\x{FEFF}", "").split("\n", -1);
    for (int i = 0; i < lines.length; i++) {
      String line = lines[i].strip();
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      }
      try {
        String[] parts = line.split("=", 2);
        String name = parts[0].replaceFirst("^export\\s++(?=\\S)", "").strip();
        require(parts.length == 2, "has no \"=\"");
        require(NAME.matcher(name).matches(), "does not start with a variable's name");
        variables.put(name, new EnvFile(parts[1].strip()).value());
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(
            "line " + (i + 1) + " of its output " + e.getMessage(), e);
      }
    }
    return variables;
  }

  /** Bare, single-quoted and double-quoted pieces, up to a comment. */
  private String value() {
    int end = 0;
    while (at < text.length() && text.charAt(at) != '#') {
      char c = text.charAt(at++);
      if (c == '"' || c == '\'') {
        quoted(c);
      } else {
        value.append(c);
      }
      end = c == ' ' || c == '\t' ? end : value.length();
    }
    String result = value.substring(0, end);
    require(
        result.codePoints().noneMatch(c -> c == 0 || Character.getType(c) == Character.SURROGATE),
        "holds bytes that no variable can");
    return result;
  }

  private void quoted(char quote) {
    for (char c = next(); c != quote; c = next()) {
      value.append(c == '\\' && quote == '"' ? escaped() : c);
    }
  }

  /** As in JSON, so that {@code toJSON} can quote any value. */
  private char escaped() {
    char c = next();
    if (c == 'u') {
      String digits = "" + next() + next() + next() + next();
      require(digits.matches("\\p{XDigit}{4}"), "has an unknown escape");
      return (char) Integer.parseInt(digits, 16);
    }
    int index = "\"\\/bfnrt".indexOf(c);
    require(index >= 0, "has an unknown escape");
    return "\"\\/\b\f\n\r\t".charAt(index);
  }

  private char next() {
    require(at < text.length(), "has a quote that is not closed; pipe the value through toJSON");
    return text.charAt(at++);
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
