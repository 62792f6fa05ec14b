package dev.davit.fuzzing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The fuzzer's bytes as a series of choices. Past their end, each is the first alternative. */
final class Choices {
  private static final List<String> NUMBERS =
      split(
          """
          0 1 2 3 -1 -2 7 32 64 128 129 255 1000 65535 65536 0.5 -0.5 1e-300 1e18 1e308 2147483647
          2147483648 -2147483648 4294967296 9223372036854775807 -9223372036854775808
          """);

  /** Each is the same string in HCL, JSON and Go. */
  private static final List<String> TEXTS =
      split(
          """
          "" "a" "a,b" "a=1" "/" "a/b" ".." "\\u0020" "\\n" "\\u0000" "é😀" "İß" "1" "-1" "1e999" "0x1F" "NaN" "Inf"
          "99999999999999999999" "true" "%s" "%d" "%v" "%[2]q" "%*d" "%#v" "%+.3f" "%08x" "%c%U" "%.*g" "%e" "%"
          "(a)|(?P<b>.*)" "a{2,}" "[^" "$1$b" "YQ==" "/w==" "[1,{\\"a\\":null}]" "{\\"a\\":{\\"b\\":1e9}}"
          "a:\\u0020&x\\u0020[1]\\nb:\\u0020*x" "&x\\u0020[*x]" "!!binary\\u0020a" "!!int\\u0020a" "!!float\\u0020a"
          "?\\u0020[1]\\n:\\u0020.inf" "<<:\\u00201" "a,b\\n1,\\"2\\"" "10.0.0.0/8" "0.0.0.0/0" "::/0" "fe80::1/128"
          "1s" "-1h" "2562047h" "9999999999h" "2026-03-04T17:06:07Z" "9999-12-31T23:59:59-23:59" "0000-01-01T00:00:00Z"
          "YYYY-MM-DD'T'hh" "Jan_2.000Z07:00" "dns" "@daily" "Europe/Berlin" "SIGHUP" "0644" ">=1.2-a" "regexp"
          "version" "semver" "distinct_property" "host" "bridge" "GetAllInterfaces|limit\\u0020-1"
          """);

  private final byte[] bytes;
  private int at;

  Choices(byte[] bytes) {
    this.bytes = bytes;
  }

  private static List<String> split(String words) {
    return List.of(words.strip().split("\\s+", -1));
  }

  int below(int bound) {
    int value = next();
    return (bound > 256 ? value << 8 | next() : value) % bound;
  }

  private int next() {
    return at < bytes.length ? bytes[at++] & 0xff : 0;
  }

  <T> T among(List<T> alternatives) {
    return alternatives.get(below(alternatives.size()));
  }

  /** From {@code least} to {@code most} of them, but no more than three above the least. */
  String several(int least, int most, String separator, Supplier<String> one) {
    int count = least + below(Math.min(most - least, 3) + 1);
    return Stream.generate(one).limit(count).collect(joining(separator));
  }

  /** One of the forms, with a value in place of each {@code #}. */
  String form(List<String> forms, Supplier<String> value) {
    return Stream.of(among(forms).splitWithDelimiters("#", -1))
        .map(piece -> piece.equals("#") ? value.get() : piece)
        .collect(joining());
  }

  String number() {
    return among(NUMBERS);
  }

  /** In quotes: a well-known one, or the fuzzer's own bytes. */
  String text() {
    if (below(4) < 3) {
      return among(TEXTS);
    }
    int length = Math.min(below(48), bytes.length - at);
    at += length;
    return new String(bytes, at - length, length, UTF_8)
        .codePoints()
        .mapToObj(
            c -> c < ' ' || c == '"' || c == '\\' ? "\\u%04x".formatted(c) : Character.toString(c))
        .collect(joining("", "\"", "\""));
  }
}
