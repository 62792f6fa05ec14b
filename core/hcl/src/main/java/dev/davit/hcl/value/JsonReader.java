package dev.davit.hcl.value;

import dev.davit.hcl.Value;
import dev.davit.hcl.ValueException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads strict JSON into values, within a budget. */
public final class JsonReader {
  private static final Pattern NUMBER =
      Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][+-]?\\d+)?");

  private final String text;
  private final Budget budget;
  private int position;

  /** A member of an object, with the offsets of its name. */
  public record Member(String name, int start, int end, Value value) {}

  public JsonReader(String text, Budget budget) {
    this.text = text;
    this.budget = budget;
  }

  public Value document() {
    Value value = value(0);
    end();
    return value;
  }

  /** Reads a document that is an object. */
  public List<Member> members() {
    expect("{");
    List<Member> members = restOfObject(1);
    end();
    return members;
  }

  /** Where reading stopped. */
  public int position() {
    return position;
  }

  private Value value(int depth) {
    budget.element(depth);
    if (accept("{")) {
      Map<String, Value> entries = new HashMap<>();
      for (Member member : restOfObject(depth + 1)) {
        entries.put(member.name(), member.value());
      }
      return Values.object(entries);
    }
    if (accept("[")) {
      List<Value> elements = new ArrayList<>();
      while (more("]", elements)) {
        elements.add(value(depth + 1));
      }
      return Values.tuple(elements);
    }
    if (text.startsWith("\"", position)) {
      return Value.of(string());
    }
    return accept("true")
        ? Value.of(true)
        : accept("false") ? Value.of(false) : accept("null") ? Value.NULL : number();
  }

  private List<Member> restOfObject(int depth) {
    List<Member> members = new ArrayList<>();
    while (more("}", members)) {
      skipBlanks();
      int start = position;
      String name = string();
      int end = position;
      expect(":");
      members.add(new Member(name, start, end, value(depth)));
    }
    return members;
  }

  private boolean more(String closer, List<?> sofar) {
    if (accept(closer)) {
      return false;
    }
    if (!sofar.isEmpty() && !accept(",")) {
      throw invalid("\",\" or \"" + closer + "\"");
    }
    return true;
  }

  private Value number() {
    int end = position;
    while (end < text.length() && "+-.0123456789eE".indexOf(text.charAt(end)) >= 0) {
      end++;
    }
    String number = text.substring(position, end);
    if (!NUMBER.matcher(number).matches()) {
      throw invalid("a value");
    }
    position = end;
    return Value.of(Numbers.parse(number));
  }

  private String string() {
    expect("\"");
    StringBuilder result = new StringBuilder();
    while (position < text.length() && text.charAt(position) >= ' ') {
      char c = text.charAt(position++);
      if (c == '"') {
        return withoutHalfCharacters(result);
      }
      result.append(c == '\\' ? escaped() : c);
    }
    throw invalid("the end of the string");
  }

  /** An escape may name one half of a surrogate pair, which no encoding can hold. */
  private static String withoutHalfCharacters(CharSequence escaped) {
    StringBuilder result = new StringBuilder();
    escaped
        .codePoints()
        .map(c -> Character.getType(c) == Character.SURROGATE ? 0xfffd : c)
        .forEach(result::appendCodePoint);
    return result.toString();
  }

  private char escaped() {
    int simple = position < text.length() ? "\"\\/bfnrt".indexOf(text.charAt(position)) : -1;
    if (simple >= 0) {
      position++;
      return "\"\\/\b\f\n\r\t".charAt(simple);
    }
    int end = position + 5;
    if (end > text.length()
        || text.charAt(position) != 'u'
        || !text.substring(position + 1, end).chars().allMatch(HexFormat::isHexDigit)) {
      throw invalid("an escape sequence");
    }
    position = end;
    return (char) HexFormat.fromHexDigits(text, end - 4, end);
  }

  private void skipBlanks() {
    while (position < text.length() && " \t\r\n".indexOf(text.charAt(position)) >= 0) {
      position++;
    }
  }

  private boolean accept(String token) {
    skipBlanks();
    boolean found = text.startsWith(token, position);
    position += found ? token.length() : 0;
    return found;
  }

  private void expect(String token) {
    if (!accept(token)) {
      throw invalid(token.equals("\"") ? "a string" : "\"" + token + "\"");
    }
  }

  private void end() {
    skipBlanks();
    if (position < text.length()) {
      throw invalid("the end");
    }
  }

  private ValueException invalid(String expected) {
    return new ValueException(
        "This is not valid JSON: expected " + expected + " at character " + (position + 1) + ".");
  }
}
