package dev.davit.jobspec.cron;

import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/**
 * One cron expression. The library differs from Nomad on steps, on Sunday as 7, on two day fields
 * together and on the nearest weekday at a month's end, so it is given only plain lists of numbers,
 * and one rule for the day at a time.
 */
public final class CronExpression {
  private static final int LONGEST = 1024;
  private static final Map<String, String> ALIASES =
      Map.of(
          "@yearly", "0 0 1 1 *",
          "@annually", "0 0 1 1 *",
          "@monthly", "0 0 1 * *",
          "@weekly", "0 0 * * 0",
          "@daily", "0 0 * * *",
          "@hourly", "0 * * * *");

  private static final CronParser PARSER =
      new CronParser(
          CronDefinitionBuilder.defineCron()
              .withSeconds()
              .and()
              .withMinutes()
              .and()
              .withHours()
              .and()
              .withDayOfMonth()
              .supportsL()
              .supportsQuestionMark()
              .and()
              .withMonth()
              .and()
              .withDayOfWeek()
              .withValidRange(1, 7)
              .withMondayDoWValue(1)
              .supportsHash()
              .supportsL()
              .supportsQuestionMark()
              .and()
              .withYear()
              .withValidRange(1970, 2099)
              .and()
              .instance());

  private final List<Alternative> alternatives;

  /** The library's times, on the days that pass a test of ours. */
  private record Alternative(ExecutionTime times, Predicate<LocalDate> days) {
    Optional<ZonedDateTime> next(ZonedDateTime after) {
      Optional<ZonedDateTime> next = times.nextExecution(after);
      while (next.isPresent() && !days.test(next.get().toLocalDate())) {
        next = times.nextExecution(next.get().with(LocalTime.of(23, 59, 59)));
      }
      return next;
    }
  }

  private CronExpression(List<Alternative> alternatives) {
    this.alternatives = alternatives;
  }

  /** Throws {@link IllegalArgumentException}, with a message for the user, if it is wrong. */
  public static CronExpression parse(String text) {
    if (text.length() > LONGEST) {
      throw new IllegalArgumentException("it is longer than " + LONGEST + " characters");
    }
    String plain = text.strip().toLowerCase(Locale.ROOT);
    List<String> fields =
        new ArrayList<>(List.of(ALIASES.getOrDefault(plain, plain).split("\\s+", -1)));
    if (fields.size() < 5) {
      throw new IllegalArgumentException(
          "it needs 5 to 7 fields, or one of @hourly, @daily, @weekly, @monthly and @yearly");
    }
    if (fields.size() == 5) {
      fields.add("*");
    }
    if (fields.size() == 6) {
      fields.addFirst("0");
    }
    String time =
        String.join(
            " ",
            CronField.SECOND.list(fields.get(0)),
            CronField.MINUTE.list(fields.get(1)),
            CronField.HOUR.list(fields.get(2)));
    String month = CronField.MONTH.list(fields.get(4));
    String year = CronField.YEAR.list(fields.get(6));

    // With both day fields restricted, a day need match only one of them.
    List<Alternative> days = new ArrayList<>();
    BiFunction<String, String, ExecutionTime> on =
        (day, weekday) ->
            ExecutionTime.forCron(PARSER.parse(String.join(" ", time, day, month, weekday, year)));
    boolean anyWeekday = CronField.isAny(fields.get(5));
    if (anyWeekday || !CronField.isAny(fields.get(3))) {
      for (String rule : CronField.DAY.rules(fields.get(3))) {
        days.add(
            rule.endsWith("W")
                ? new Alternative(on.apply("?", "1,2,3,4,5"), day -> isNearestWeekday(day, rule))
                : new Alternative(on.apply(rule, "?"), _ -> true));
      }
    }
    if (!anyWeekday) {
      CronField.WEEKDAY
          .rules(fields.get(5))
          .forEach(rule -> days.add(new Alternative(on.apply("?", rule), _ -> true)));
    }
    return new CronExpression(List.copyOf(days));
  }

  /** For a rule such as 15W or LW. The nearest weekday is never in another month. */
  private static boolean isNearestWeekday(LocalDate day, String rule) {
    int last = day.lengthOfMonth();
    int target = rule.equals("LW") ? last : Integer.parseInt(rule.replace("W", ""));
    return target <= last
        && day.getDayOfMonth()
            == switch (day.withDayOfMonth(target).getDayOfWeek()) {
              case SATURDAY -> target == 1 ? 3 : target - 1;
              case SUNDAY -> target == last ? last - 2 : target + 1;
              default -> target;
            };
  }

  /** The first match after a time on a clock that never jumps. */
  public Optional<LocalDateTime> next(LocalDateTime after) {
    ZonedDateTime from = after.truncatedTo(ChronoUnit.SECONDS).atZone(ZoneOffset.UTC);
    return alternatives.stream()
        .flatMap(alternative -> alternative.next(from).stream())
        .map(ZonedDateTime::toLocalDateTime)
        .min(Comparator.naturalOrder());
  }
}
