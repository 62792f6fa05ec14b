package dev.davit.hcl.functions;

import dev.davit.hcl.Value;
import dev.davit.hcl.ValueException;
import dev.davit.hcl.value.Budget;
import dev.davit.hcl.value.Spaces;
import dev.davit.hcl.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;

/** Strings. */
enum TextFunction implements Builtin {
  CHOMP,
  FORMAT,
  FORMATLIST,
  INDENT,
  JOIN,
  LOWER,
  REGEX_REPLACE,
  REPLACE,
  REVERSE,
  SPLIT,
  STRLEN,
  STRREV,
  SUBSTR,
  TITLE,
  TRIM,
  TRIMPREFIX,
  TRIMSPACE,
  TRIMSUFFIX,
  UPPER;

  @Override
  public Arity arity() {
    return switch (this) {
      case CHOMP, LOWER, REVERSE, STRLEN, STRREV, TITLE, TRIMSPACE, UPPER -> Arity.exactly(1);
      case INDENT, SPLIT, TRIM, TRIMPREFIX, TRIMSUFFIX -> Arity.exactly(2);
      case REGEX_REPLACE, REPLACE, SUBSTR -> Arity.exactly(3);
      case FORMAT, FORMATLIST -> Arity.atLeast(1);
      case JOIN -> Arity.atLeast(2);
    };
  }

  @Override
  public Value call(Arguments in) {
    String text = in.string(0);
    return switch (this) {
      case CHOMP -> Value.of(trimEnd(text, c -> c == '\n' || c == '\r'));
      case FORMAT -> Value.of(Format.apply(text, in.from(1), in.budget()));
      case FORMATLIST -> formatList(text, in.from(1), in.budget());
      case INDENT -> Value.of(indent(in.whole(0), in.string(1), in.budget()));
      case JOIN ->
          Value.of(
              join(
                  text,
                  in.from(1).stream()
                      .flatMap(list -> list.asList().stream())
                      .map(Value::asString)
                      .toList(),
                  in.budget()));
      case LOWER -> Value.of(map(text, Character::toLowerCase));
      case REGEX_REPLACE -> Value.of(Regex.replace(text, in.string(1), in.string(2), in.budget()));
      case REPLACE -> Value.of(replace(text, in.string(1), in.string(2), in.budget()));
      case REVERSE, STRREV -> Value.of(Graphemes.reverse(text));
      case SPLIT -> Values.strings(split(in.string(1), text, in.budget()));
      case STRLEN -> Value.of(Graphemes.count(text));
      case SUBSTR -> Value.of(substring(text, in.whole(1), in.whole(2)));
      case TITLE -> Value.of(title(text));
      case TRIM ->
          Value.of(
              trim(text, in.string(1).codePoints().boxed().collect(Collectors.toSet())::contains));
      case TRIMPREFIX ->
          Value.of(text.startsWith(in.string(1)) ? text.substring(in.string(1).length()) : text);
      case TRIMSPACE -> Value.of(trim(text, Spaces::isSpace));
      case TRIMSUFFIX ->
          Value.of(
              text.endsWith(in.string(1))
                  ? text.substring(0, text.length() - in.string(1).length())
                  : text);
      case UPPER -> Value.of(map(text, Character::toUpperCase));
    };
  }

  private static String map(String text, IntUnaryOperator change) {
    StringBuilder result = new StringBuilder();
    text.codePoints().map(change).forEach(result::appendCodePoint);
    return result.toString();
  }

  private static String trim(String text, IntPredicate unwanted) {
    int start = text.codePoints().takeWhile(unwanted).map(Character::charCount).sum();
    return trimEnd(text.substring(start), unwanted);
  }

  private static String trimEnd(String text, IntPredicate unwanted) {
    int end = text.length();
    while (end > 0 && unwanted.test(text.codePointBefore(end))) {
      end = text.offsetByCodePoints(end, -1);
    }
    return text.substring(0, end);
  }

  private static String title(String text) {
    StringBuilder result = new StringBuilder();
    text.codePoints()
        .forEach(
            c -> {
              int before = result.isEmpty() ? ' ' : result.codePointBefore(result.length());
              boolean startsWord =
                  before < 128
                      ? before != '_' && !Character.isLetterOrDigit(before)
                      : Spaces.isSpace(before);
              result.appendCodePoint(startsWord ? Character.toTitleCase(c) : c);
            });
    return result.toString();
  }

  private static String substring(String text, long offset, long length) {
    long start = offset < 0 ? offset + Graphemes.count(text) : offset;
    // Nomad takes a length of 0 after a negative offset to mean the rest.
    boolean rest = length < 0 || (length == 0 && offset < 0);
    return Graphemes.slice(text, start, rest ? Long.MAX_VALUE : length);
  }

  private static String indent(long spaces, String text, Budget budget) {
    if (spaces < 0) {
      throw new ValueException("The number of spaces must not be negative.");
    }
    budget.spend(spaces);
    return replace(text, "\n", "\n" + " ".repeat((int) spaces), budget);
  }

  private static String join(String separator, List<String> parts, Budget budget) {
    budget.spend((long) separator.length() * parts.size());
    return String.join(separator, parts);
  }

  private static String replace(String text, String target, String replacement, Budget budget) {
    List<String> parts = split(text, target, budget);
    if (target.isEmpty()) {
      parts.addFirst("");
      parts.addLast("");
    }
    return join(replacement, parts, budget);
  }

  private static List<String> split(String text, String separator, Budget budget) {
    // A search may compare most of the separator at every position.
    budget.spend((long) text.length() * separator.length() / 64);
    List<String> parts = new ArrayList<>();
    int start = 0;
    while (start < text.length() || (start == text.length() && !separator.isEmpty())) {
      budget.spend(Budget.ELEMENT);
      int found =
          separator.isEmpty() ? text.offsetByCodePoints(start, 1) : text.indexOf(separator, start);
      int end = found < 0 ? text.length() : found;
      parts.add(text.substring(start, end));
      start = end + separator.length();
    }
    return parts;
  }

  private static Value formatList(String format, List<Value> values, Budget budget) {
    List<Integer> lengths =
        values.stream()
            .filter(Value.Sequence.class::isInstance)
            .map(list -> list.asList().size())
            .distinct()
            .toList();
    if (lengths.size() > 1) {
      throw new ValueException("The lists must all be of one length.");
    }
    List<String> results = new ArrayList<>();
    for (int i = 0; i < (lengths.isEmpty() ? 1 : lengths.getFirst()); i++) {
      List<Value> row = new ArrayList<>();
      for (Value value : values) {
        row.add(
            budget.weigh(value instanceof Value.Sequence list ? list.elements().get(i) : value));
      }
      results.add(Format.apply(format, row, budget));
    }
    return Values.strings(results);
  }
}
