package dev.davit.http.server;

import dev.davit.api.http.ApiException;
import dev.davit.api.http.Request;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The {@code filter} of a list: tests of an item's JSON fields, joined by {@code and}, {@code or}
 * and {@code not}.
 */
public final class Filter {
  private static final int LONGEST = 2048;
  private static final int DEEPEST = 32;
  private static final Pattern TOKEN =
      Pattern.compile("\\s*+(\"(?:[^\"\\\\]++|\\\\.)*+\"|`[^`]*+`|[=!]=|[\\w.-]++|\\S)");

  /** A test of one item. */
  interface Test extends Predicate<Map<?, ?>> {}

  private final Deque<String> tokens = new ArrayDeque<>();
  private int depth;

  private Filter(String text) {
    TOKEN.matcher(text).results().forEach(token -> tokens.add(token.group(1)));
  }

  /** The items whose JSON passes the call's filter. */
  public static <T> List<T> apply(
      Request call, List<T> items, Function<T, ? extends Map<?, ?>> json) {
    String text = call.text("filter", "");
    if (text.isEmpty()) {
      return items;
    }
    if (text.length() > LONGEST) {
      throw ApiException.badRequest("the filter is longer than " + LONGEST + " characters");
    }
    Filter filter = new Filter(text);
    Test test = filter.anyOf();
    if (!filter.tokens.isEmpty()) {
      throw filter.expected("\"and\", \"or\" or its end");
    }
    return items.stream().filter(item -> test.test(json.apply(item))).toList();
  }

  private Test anyOf() {
    Test first = allOf();
    return skip("or") ? first.or(anyOf())::test : first;
  }

  private Test allOf() {
    Test first = single();
    return skip("and") ? first.and(allOf())::test : first;
  }

  private Test single() {
    if (skip("not")) {
      return single().negate()::test;
    }
    if (!skip("(")) {
      return comparison();
    }
    if (++depth > DEEPEST) {
      throw ApiException.badRequest("the filter is nested too deeply");
    }
    Test inner = anyOf();
    depth--;
    if (!skip(")")) {
      throw expected("\")\"");
    }
    return inner;
  }

  private Test comparison() {
    List<String> left = selector();
    boolean is = skip("is");
    boolean negated = skip("not") || "!=".equals(tokens.peek());
    Test test;
    if (is && skip("nil")) {
      test = item -> at(item, left) == null;
    } else if (is && skip("empty")) {
      test = item -> members(at(item, left)).isEmpty();
    } else if (is) {
      throw expected("\"nil\" or \"empty\"");
    } else if (skip("==") || skip("!=")) {
      String value = word();
      test = item -> Objects.toString(at(item, left), "").equals(value);
    } else if (skip("contains")) {
      String value = word();
      test = item -> holds(at(item, left), value);
    } else if (skip("in")) {
      List<String> right = selector();
      test = item -> holds(at(item, right), String.join(".", left));
    } else {
      throw expected("==, !=, \"is\", \"contains\" or \"in\"");
    }
    return negated ? test.negate()::test : test;
  }

  private List<String> selector() {
    List<String> names = new ArrayList<>(List.of(word().split("\\.", -1)));
    while (skip("[")) {
      names.add(word());
      if (!skip("]")) {
        throw expected("\"]\"");
      }
    }
    return names;
  }

  private String word() {
    String token = Objects.requireNonNullElse(tokens.peek(), "");
    boolean quoted = token.length() > 1 && "\"`".indexOf(token.charAt(0)) >= 0;
    if (!quoted && !token.matches("[\\w.-]+")) {
      throw expected("a field or a value");
    }
    tokens.remove();
    String text = quoted ? token.substring(1, token.length() - 1) : token;
    return token.startsWith("\"") ? text.replaceAll("\\\\(.)", "$1") : text;
  }

  private boolean skip(String token) {
    return token.equals(tokens.peek()) && tokens.remove().equals(token);
  }

  private ApiException expected(String what) {
    String found = tokens.isEmpty() ? "ends" : "has " + tokens.peek();
    return ApiException.badRequest("the filter " + found + " where it needs " + what);
  }

  private static @Nullable Object at(Map<?, ?> item, List<String> names) {
    if (!item.containsKey(names.getFirst())) {
      throw ApiException.badRequest("the filter names no field: " + names.getFirst());
    }
    Object value = item;
    for (String name : names) {
      value = value instanceof Map<?, ?> map ? map.get(name) : null;
    }
    return value;
  }

  private static boolean holds(@Nullable Object whole, String part) {
    return whole instanceof String text
        ? text.contains(part)
        : members(whole).stream().map(String::valueOf).anyMatch(part::equals);
  }

  private static Collection<?> members(@Nullable Object value) {
    return switch (value) {
      case null -> List.of();
      case Map<?, ?> map -> map.keySet();
      case Collection<?> items -> items;
      default -> value.equals("") ? List.of() : List.of(value);
    };
  }
}
