package dev.davit.hcl.functions;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.davit.hcl.ValueException;
import dev.davit.hcl.value.Budget;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Objects;

/** Regular expressions in the RE2 syntax, which match in time linear in the text. */
public final class Regex {
  private static final int LONGEST = 2000;
  private static final int LARGEST_PROGRAM = 10_000;

  private Regex() {}

  public static void check(String pattern) {
    isFound(pattern, "");
  }

  public static boolean isFound(String regex, String text) {
    Budget budget = new Budget();
    try {
      return metered(compile(regex, budget), text, budget).find();
    } catch (Budget.Exceeded | StackOverflowError _) {
      throw tooComplex();
    }
  }

  private static Matcher metered(Pattern pattern, String text, Budget budget) {
    return pattern.matcher(new Metered(text, budget, 1 + pattern.programSize() / 16));
  }

  static Pattern compile(String pattern, Budget budget) {
    long size = pattern.length() > LONGEST ? Long.MAX_VALUE : unrolledSize(pattern);
    if (size > LARGEST_PROGRAM) {
      throw tooComplex();
    }
    budget.spend(size * Budget.ELEMENT);
    try {
      return Patterns.compile(pattern, budget);
    } catch (PatternSyntaxException e) {
      throw new ValueException("The pattern is not valid: " + e.getDescription() + ".");
    } catch (StackOverflowError e) {
      throw tooComplex();
    }
  }

  /** The library copies what a count repeats, and sets no bound on counts inside counts. */
  private static long unrolledSize(String pattern) {
    Deque<Long> outer = new ArrayDeque<>();
    long size = 0;
    long last = 0;
    int at = 0;
    while (at < pattern.length() && size <= LARGEST_PROGRAM) {
      char c = pattern.charAt(at);
      int close = c == '{' ? pattern.indexOf('}', at) : -1;
      if (close > 0 && pattern.substring(at + 1, close).matches("\\d{1,4}(,\\d{0,4})?")) {
        int count =
            Arrays.stream(pattern.substring(at + 1, close).split(",", 0))
                .mapToInt(Integer::parseInt)
                .max()
                .orElse(1);
        size += last * count;
        last *= count + 1;
        at = close + 1;
        continue;
      }
      if (c == '(') {
        outer.push(size);
      }
      size++;
      // Flags and empty quotes are not atoms, so a count after one repeats what came before it.
      last =
          Math.max(
              c == ')' && !outer.isEmpty() ? size - outer.pop() : 1,
              c == '\\' || c == ')' ? last : 0);
      last = c == ')' && pattern.lastIndexOf("(?", at) > pattern.lastIndexOf(':', at) ? size : last;
      at = endOfAtom(pattern, at);
    }
    return size;
  }

  private static int endOfAtom(String pattern, int start) {
    if (pattern.startsWith("\\Q", start)) {
      int end = pattern.indexOf("\\E", start);
      return end < 0 ? pattern.length() : end + 2;
    }
    if (pattern.charAt(start) != '[') {
      return start + (pattern.charAt(start) == '\\' ? 2 : 1);
    }
    int at = start + (pattern.startsWith("[^", start) ? 2 : 1);
    do {
      int named = pattern.startsWith("[:", at) ? pattern.indexOf(":]", at) : -1;
      at = named > 0 ? named + 2 : at + (pattern.startsWith("\\", at) ? 2 : 1);
    } while (at < pattern.length() && pattern.charAt(at) != ']');
    return at + 1;
  }

  static String replace(String text, String regex, String replacement, Budget budget) {
    Matcher match = metered(compile(regex, budget), text, budget);
    StringBuilder result = new StringBuilder();
    int copied = -1;
    try {
      while (match.find()) {
        // An empty match counts neither right after another match nor inside a character.
        boolean splitsCharacter =
            match.start() < text.length() && Character.isLowSurrogate(text.charAt(match.start()));
        if (match.end() > copied && !splitsCharacter) {
          result.append(text, Math.max(0, copied), match.start());
          expand(replacement, match, result, budget);
          copied = match.end();
        }
      }
    } catch (StackOverflowError e) {
      throw tooComplex();
    }
    return result.append(text, Math.max(0, copied), text.length()).toString();
  }

  /** Replaces {@code $1}, {@code $name} and <code>${name}</code>; an unknown group is empty. */
  private static void expand(
      String replacement, Matcher match, StringBuilder result, Budget budget) {
    budget.spend(replacement.length());
    int at = 0;
    while (at < replacement.length()) {
      boolean braced = replacement.startsWith("${", at);
      int start = at + (braced ? 2 : 1);
      int end = replacement.charAt(at) == '$' ? nameEnd(replacement, start) : start;
      if (end == start || (braced && !replacement.startsWith("}", end))) {
        result.append(replacement.charAt(at));
        at += replacement.startsWith("$$", at) ? 2 : 1;
      } else {
        String name = replacement.substring(start, end);
        int group =
            name.matches("0|[1-9]\\d{0,8}")
                ? Integer.parseInt(name)
                : match.pattern().namedGroups().getOrDefault(name, Integer.MAX_VALUE);
        String captured =
            group <= match.groupCount() ? Objects.toString(match.group(group), "") : "";
        budget.spend(Budget.ELEMENT + (long) captured.length());
        result.append(captured);
        at = end + (braced ? 1 : 0);
      }
    }
  }

  private static int nameEnd(String text, int start) {
    int end = start;
    while (end < text.length()
        && (text.charAt(end) == '_' || Character.isLetterOrDigit(text.charAt(end)))) {
      end++;
    }
    return end;
  }

  private static ValueException tooComplex() {
    return new ValueException("The pattern is past the limit of its length or repetition.");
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
