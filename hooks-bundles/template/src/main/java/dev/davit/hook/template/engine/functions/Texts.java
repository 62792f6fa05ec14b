package dev.davit.hook.template.engine.functions;

import static dev.davit.hook.template.engine.functions.Builtin.takes;

import dev.davit.hook.template.engine.format.Printer;
import dev.davit.hook.template.engine.value.Budget;
import dev.davit.hook.template.engine.value.Dict;
import dev.davit.hook.template.engine.value.Failure;
import dev.davit.hook.template.engine.value.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** consul-template's functions on strings. The text to work on comes last, so it can be piped. */
final class Texts {
  private Texts() {}

  static @Nullable Builtin find(String name) {
    return switch (name) {
      case "toUpper" -> takes(1, call -> map(call.text(0), Character::toUpperCase));
      case "toLower" -> takes(1, call -> map(call.text(0), Character::toLowerCase));
      case "toTitle" -> takes(1, call -> title(call.text(0)));
      case "trim" -> takes(2, call -> trim(call.text(1), among(call.text(0))));
      case "trimSpace" -> takes(1, call -> trim(call.text(0), Texts::isSpace));
      case "trimPrefix" ->
          takes(
              2,
              call -> {
                String text = call.text(1);
                return text.substring(text.startsWith(call.text(0)) ? call.text(0).length() : 0);
              });
      case "trimSuffix" ->
          takes(
              2,
              call -> {
                String text = call.text(1);
                int cut = text.endsWith(call.text(0)) ? call.text(0).length() : 0;
                return text.substring(0, text.length() - cut);
              });
      case "replaceAll" ->
          takes(3, call -> replace(call.text(2), call.text(0), call.text(1), call.budget()));
      case "indent" -> takes(2, Texts::indent);
      case "join" -> takes(2, call -> join(call.list(1), call.text(0), call.budget()));
      case "split" -> takes(2, call -> splitTrimmed(call.text(1), call.text(0), call.budget()));
      case "splitToMap" -> takes(3, Texts::splitToMap);
      case "parseBool" -> parser("a boolean", false, Texts::flag);
      case "parseFloat" -> parser("a number", 0.0, Numbers::decimal);
      case "parseInt" -> parser("an integer", 0L, text -> Numbers.integer(text, 10));
      case "parseUint" ->
          parser(
              "an unsigned integer",
              0L,
              text -> Numbers.integer(text, 10).filter(_ -> Character.isDigit(text.charAt(0))));
      default -> null;
    };
  }

  private static <T> Builtin parser(String what, T zero, Function<String, Optional<T>> parse) {
    return takes(
        1,
        call ->
            call.text(0).isEmpty()
                ? zero
                : parse
                    .apply(call.text(0))
                    .orElseThrow(() -> new Failure(call.describe(0) + " is not " + what)));
  }

  private static Optional<Boolean> flag(String text) {
    return switch (text) {
      case "1", "t", "T", "true", "TRUE", "True" -> Optional.of(true);
      case "0", "f", "F", "false", "FALSE", "False" -> Optional.of(false);
      default -> Optional.empty();
    };
  }

  static String map(String text, IntUnaryOperator change) {
    int[] codePoints = text.codePoints().map(change).toArray();
    return new String(codePoints, 0, codePoints.length);
  }

  /** Capitalizes each word. As Unicode has it, one apostrophe or stop does not end a word. */
  private static String title(String text) {
    StringBuilder result = new StringBuilder();
    boolean inWord = false;
    boolean afterJoiner = false;
    for (int c : text.codePoints().toArray()) {
      boolean cased = Character.isLowerCase(c) || Character.isUpperCase(c);
      boolean joiner = "'.:\u00b7\u2019".indexOf(c) >= 0;
      result.appendCodePoint(inWord ? c : Character.toTitleCase(c));
      inWord = cased || (inWord && (joiner ? !afterJoiner : Character.isUnicodeIdentifierPart(c)));
      afterJoiner = joiner;
    }
    return result.toString();
  }

  static boolean isSpace(int c) {
    return (c >= '\t' && c <= '\r') || c == 0x85 || Character.isSpaceChar(c);
  }

  private static IntPredicate among(String characters) {
    return characters.codePoints().boxed().collect(Collectors.toSet())::contains;
  }

  private static String trim(String text, IntPredicate unwanted) {
    int start = 0;
    int end = text.length();
    while (start < end && unwanted.test(text.codePointAt(start))) {
      start = text.offsetByCodePoints(start, 1);
    }
    while (end > start && unwanted.test(text.codePointBefore(end))) {
      end = text.offsetByCodePoints(end, -1);
    }
    return text.substring(start, end);
  }

  static String replace(String text, String old, String replacement, Budget budget) {
    List<Object> parts = split(text, old, -1, budget);
    if (old.isEmpty()) {
      parts.addFirst("");
      parts.addLast("");
    }
    return join(parts, replacement, budget);
  }

  static String repeat(String text, int count, Budget budget) {
    if (count < 0) {
      throw new Failure("the count cannot be negative");
    }
    budget.fit((long) text.length() * count);
    return text.repeat(count);
  }

  private static String indent(Call call) {
    String margin = repeat(" ", call.size(0), call.budget());
    StringBuilder result = new StringBuilder();
    for (String line : call.text(1).splitWithDelimiters("\n", -1)) {
      result.append(line.isEmpty() || line.equals("\n") ? "" : margin).append(line);
      call.budget().fit(result.length());
    }
    return result.toString();
  }

  static String join(List<?> items, String separator, Budget budget) {
    StringBuilder result = new StringBuilder();
    for (int i = 0; i < items.size(); i++) {
      result.append(i > 0 ? separator : "").append(Printer.print(items.get(i), budget));
      budget.fit(result.length());
    }
    return result.toString();
  }

  /** Into at most {@code most} parts, unless that is negative. No separator splits everywhere. */
  static List<Object> split(String text, String separator, int most, Budget budget) {
    List<Object> parts = new ArrayList<>();
    if (most == 0 || (text.isEmpty() && separator.isEmpty())) {
      return parts;
    }
    budget.search(text, separator);
    int start = 0;
    while (parts.size() + 1 != most) {
      int end =
          separator.isEmpty() ? text.offsetByCodePoints(start, 1) : text.indexOf(separator, start);
      if (end < 0 || end == text.length()) {
        break;
      }
      budget.steps(1);
      parts.add(text.substring(start, end));
      start = end + separator.length();
    }
    budget.spend(text.length());
    parts.add(text.substring(start));
    return parts;
  }

  private static List<Object> splitTrimmed(String text, String separator, Budget budget) {
    String trimmed = trim(text, Texts::isSpace);
    return trimmed.isEmpty() ? List.of() : split(trimmed, separator, -1, budget);
  }

  private static Dict splitToMap(Call call) {
    Dict map = new Dict("");
    for (Object entry : splitTrimmed(call.text(2), call.text(0), call.budget())) {
      List<Object> pair = split(entry.toString(), call.text(1), 2, call.budget());
      if (pair.size() == 2) {
        map.put(pair.getFirst().toString(), pair.getLast());
      }
    }
    return map;
  }
}
