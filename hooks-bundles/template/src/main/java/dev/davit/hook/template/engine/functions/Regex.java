package dev.davit.hook.template.engine.functions;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.davit.hook.template.engine.value.Budget;
import dev.davit.hook.template.engine.value.Failure;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** A regular expression in the RE2 syntax, with Go's rules for empty matches and replacements. */
final class Regex {
  private static final int LONGEST = 10_000;
  private static final int MOST_REPEATS = 1000;
  private static final int LARGEST_PROGRAM = 250_000;
  private static final java.util.regex.Pattern TOKEN =
      java.util.regex.Pattern.compile(
          "(?s)\\\\Q.*?(?:\\\\E|$)|\\\\[xpP]\\{\\w*+}|\\\\.|\\[\\^?]?(?:\\[:\\^?\\w++:]|\\\\.|[^]])*+]?"
              + "|\\{(?:\\d++,)?(\\d{1,4}),?}|.");
  private static final java.util.regex.Pattern REFERENCE =
      java.util.regex.Pattern.compile("\\$(?:\\$|(\\w++)|\\{(\\w++)})");

  private final Pattern pattern;
  private final Budget budget;

  Regex(String text, Budget budget) {
    // A wrong pattern costs too, and a long class more than its length.
    long length = Math.min(text.length(), LONGEST);
    budget.steps(length + length * length / 64);
    if (text.length() > LONGEST || repeatsTooOften(text)) {
      throw new Failure("the pattern is past the limit of its length or repetition");
    }
    try {
      this.pattern = Patterns.compile(text, budget);
    } catch (PatternSyntaxException e) {
      throw new Failure("the pattern is not valid: " + e.getDescription());
    }
    this.budget = budget;
    budget.steps(pattern.programSize());
  }

  /** The library copies what a count repeats, and unlike Go does not bound counts within counts. */
  private static boolean repeatsTooOften(String text) {
    Deque<Long> outer = new ArrayDeque<>();
    long most = 1;
    long last = 1;
    for (var token = TOKEN.matcher(text); token.find() && most <= MOST_REPEATS; ) {
      if (token.group(1) != null) {
        last *= Math.max(1, Long.parseLong(token.group(1)));
        most = Math.max(most, last);
      } else if (token.group().equals("(")) {
        outer.push(most);
        most = 1;
      } else if (token.group().equals(")") && !outer.isEmpty()) {
        last = most;
        most = Math.max(most, outer.pop());
      } else {
        last = 1;
      }
    }
    return most > MOST_REPEATS || most * text.length() > LARGEST_PROGRAM;
  }

  /** Visits at most this many matches, or all if that is negative. */
  private void forEachMatch(String text, int most, Consumer<Matcher> visit) {
    Matcher match = pattern.matcher(new Metered(text, budget, 1 + pattern.programSize() / 4));
    int end = -1;
    int count = 0;
    while (count != most && match.find()) {
      budget.steps(1);
      // An empty match counts neither right after another match nor inside a character.
      int start = match.start();
      boolean splits = start > 0 && text.codePointAt(start - 1) > Character.MAX_VALUE;
      if (match.end() > end && !splits) {
        visit.accept(match);
        end = match.end();
        count++;
      }
    }
  }

  List<String> findAll(String text, int most) {
    List<String> found = new ArrayList<>();
    forEachMatch(text, most, match -> found.add(match.group()));
    return found;
  }

  List<String> split(String text, int most) {
    List<String> parts = new ArrayList<>();
    int[] start = {0};
    forEachMatch(
        text,
        -1,
        match -> {
          boolean atEdge = match.end() == 0 || match.start() == text.length();
          if (!atEdge && parts.size() + 1 != most) {
            parts.add(text.substring(start[0], match.start()));
            start[0] = match.end();
          }
        });
    parts.add(text.substring(start[0]));
    return most == 0 ? List.of() : parts;
  }

  String replace(String text, String replacement, boolean expand) {
    StringBuilder result = new StringBuilder();
    int[] copied = {0};
    forEachMatch(
        text,
        -1,
        match -> {
          result.append(text, copied[0], match.start());
          budget.spend(replacement.length());
          int at = 0;
          for (var reference = REFERENCE.matcher(replacement); expand && reference.find(); ) {
            String name = reference.group(1) == null ? reference.group(2) : reference.group(1);
            result.append(replacement, at, reference.start());
            result.append(name == null ? "$" : group(match, name));
            budget.fit(result.length());
            at = reference.end();
          }
          budget.fit(result.append(replacement, at, replacement.length()).length());
          copied[0] = match.end();
        });
    return result.append(text, copied[0], text.length()).toString();
  }

  private String group(Matcher match, String name) {
    int index =
        name.matches("0|[1-9]\\d{0,8}")
            ? Integer.parseInt(name)
            : pattern.namedGroups().getOrDefault(name, Integer.MAX_VALUE);
    return index <= match.groupCount() ? Objects.toString(match.group(index), "") : "";
  }

  /** Pays for each character read, because every search may read the rest of the text again. */
  private record Metered(String text, Budget budget, int cost) implements CharSequence {
    @Override
    public int length() {
      return text.length();
    }

    @Override
    public char charAt(int index) {
      budget.spend(cost);
      return text.charAt(index);
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.substring(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
