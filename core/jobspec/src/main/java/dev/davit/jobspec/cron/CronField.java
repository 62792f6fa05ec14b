package dev.davit.jobspec.cron;

import java.time.DayOfWeek;
import java.time.Month;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One field of a cron expression, which it reads in lower case and spells out for the library. */
enum CronField {
  SECOND("second", 0, 59),
  MINUTE("minute", 0, 59),
  HOUR("hour", 0, 23),
  DAY("day of the month", 1, 31),
  MONTH("month", 1, 12),
  WEEKDAY("day of the week", 0, 7),
  YEAR("year", 1970, 2099);

  private static final Pattern TERM =
      Pattern.compile("(?:[*?]|(\\w+)(?:-(\\w+))?)(?:/(\\d{1,4}))?");

  private final String title;
  private final int least;
  private final int most;

  CronField(String title, int least, int most) {
    this.title = title;
    this.least = least;
    this.most = most;
  }

  static boolean isAny(String field) {
    return field.equals("*") || field.equals("?");
  }

  /** For a field that has no special rules. */
  String list(String field) {
    return rules(field).getFirst();
  }

  /** Each special rule, such as the last Friday, and then all the other terms as one list. */
  List<String> rules(String field) {
    if (isAny(field)) {
      return List.of("*");
    }
    Set<String> rules = new LinkedHashSet<>();
    SortedSet<Integer> numbers = new TreeSet<>();
    for (String term : field.split(",", -1)) {
      special(term).ifPresentOrElse(rules::add, () -> expand(term, numbers));
    }
    if (!numbers.isEmpty()) {
      rules.add(numbers.stream().map(String::valueOf).collect(Collectors.joining(",")));
    }
    return List.copyOf(rules);
  }

  private Optional<String> special(String term) {
    if (this == DAY && term.matches("lw?")) {
      return Optional.of(term.toUpperCase(Locale.ROOT));
    } else if (this == DAY && term.matches("\\d+w")) {
      return Optional.of(number(term.substring(0, term.length() - 1)) + "W");
    } else if (this == WEEKDAY && term.matches("\\w+(l|#[1-5])")) {
      int end = term.length() - (term.endsWith("l") ? 1 : 2);
      return Optional.of(
          spelled(number(term.substring(0, end))) + term.substring(end).toUpperCase(Locale.ROOT));
    }
    return Optional.empty();
  }

  private void expand(String term, Set<Integer> numbers) {
    Matcher parts = TERM.matcher(term);
    if (!parts.matches()) {
      throw wrong(term);
    }
    String start = parts.group(1);
    String end = parts.group(2);
    String every = parts.group(3);
    int first = start == null ? least : number(start);
    int last = first;
    if (end != null) {
      last = this == WEEKDAY && first > 0 && number(end) == 0 ? most : number(end);
    } else if (start == null || every != null) {
      last = this == WEEKDAY ? Math.max(first, 6) : most;
    }
    int step = every == null ? 1 : Integer.parseInt(every);
    if (last < first) {
      throw new IllegalArgumentException("the range \"" + term + "\" runs backwards");
    }
    if (step < 1 || step > most) {
      throw new IllegalArgumentException("the step in \"" + term + "\" must be from 1 to " + most);
    }
    for (int value = first; value <= last; value += step) {
      numbers.add(spelled(value));
    }
  }

  private int number(String word) {
    if (word.matches("\\d{1,4}")) {
      int value = Integer.parseInt(word);
      if (value >= least && value <= most) {
        return value;
      }
    }
    Enum<?>[] names = this == MONTH ? Month.values() : DayOfWeek.values();
    for (int i = 0; (this == MONTH || this == WEEKDAY) && i < names.length; i++) {
      String name = names[i].name().toLowerCase(Locale.ROOT);
      if (word.equals(name) || word.equals(name.substring(0, 3))) {
        return this == WEEKDAY ? (i + 1) % 7 : i + 1;
      }
    }
    throw wrong(word);
  }

  private int spelled(int value) {
    return this == WEEKDAY && value == 0 ? most : value;
  }

  private IllegalArgumentException wrong(String term) {
    return new IllegalArgumentException("\"" + term + "\" is no " + title);
  }
}
