package dev.davit.jobspec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.data.Data;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class ScheduleTest {
  private static Schedule schedule(String zone, String... crons) {
    return Schedule.of(Data.of(Map.of("crons", List.of(crons), "time_zone", zone)));
  }

  private static Stream<Instant> launches(Schedule schedule, String after) {
    return Stream.iterate(Instant.parse(after), time -> schedule.next(time).orElseThrow()).skip(1);
  }

  private static List<String> next(Schedule schedule, String after, int count) {
    return launches(schedule, after).limit(count).map(Instant::toString).toList();
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/cron.txt", delimiter = '|')
  void anExpressionMeansWhatItDoesToNomad(String cron, String expected) {
    if (expected.equals("refused")) {
      Reading.of(Reading.fileWith("job", "type = \"batch\";periodic { cron = \"" + cron + "\" }"))
          .assertRefused("is not a cron expression");
    } else {
      assertThat(
              schedule("UTC", cron)
                  .next(Instant.parse("2026-12-25T08:41:06.5Z"))
                  .map(Instant::toString)
                  .orElse("never"))
          .isEqualTo(expected);
    }
  }

  @Test
  void rulesForDaysHoldThroughEveryKindOfMonth() {
    Map<String, Predicate<LocalDate>> rules = new LinkedHashMap<>();
    rules.put("L * *", day -> day.getDayOfMonth() == day.lengthOfMonth());
    rules.put("31 * *", day -> day.getDayOfMonth() == 31);
    rules.put(
        "29,30 2,3 *",
        day ->
            Set.of(29, 30).contains(day.getDayOfMonth())
                && Set.of(2, 3).contains(day.getMonthValue()));
    rules.put(
        "13 * fri", day -> day.getDayOfMonth() == 13 || day.getDayOfWeek() == DayOfWeek.FRIDAY);
    rules.put(
        "* * 0L",
        day ->
            day.getDayOfWeek() == DayOfWeek.SUNDAY
                && day.plusWeeks(1).getMonth() != day.getMonth());
    rules.put(
        "* * 3#5", day -> day.getDayOfWeek() == DayOfWeek.WEDNESDAY && day.getDayOfMonth() > 28);
    rules.put("* * 0#1", day -> day.getDayOfWeek() == DayOfWeek.SUNDAY && day.getDayOfMonth() <= 7);
    rules.put("* * 6-7", day -> day.getDayOfWeek().getValue() > 5);
    rules.put("LW * *", day -> isNearestWeekday(day, day.lengthOfMonth()));
    for (int target : List.of(1, 15, 28, 30, 31)) {
      rules.put(target + "W * *", day -> isNearestWeekday(day, target));
    }
    Instant end = Instant.parse("2033-01-01T00:00:00Z");
    rules.forEach(
        (days, rule) ->
            assertThat(
                    launches(schedule("UTC", "0 0 " + days), "2026-12-31T12:00:00Z")
                        .takeWhile(end::isAfter)
                        .map(time -> LocalDate.ofInstant(time, ZoneOffset.UTC))
                        .toList())
                .as(days)
                .isEqualTo(
                    LocalDate.of(2027, 1, 1)
                        .datesUntil(LocalDate.of(2033, 1, 1))
                        .filter(rule)
                        .toList()));
  }

  private static boolean isNearestWeekday(LocalDate day, int target) {
    return target <= day.lengthOfMonth()
        && day.withDayOfMonth(1)
            .datesUntil(day.withDayOfMonth(1).plusMonths(1))
            .filter(other -> other.getDayOfWeek().getValue() <= 5)
            .min(Comparator.comparingInt(other -> Math.abs(other.getDayOfMonth() - target)))
            .equals(Optional.of(day));
  }

  @Test
  void aTimeThatDaylightSavingSkipsHasNoLaunch() {
    assertThat(next(schedule("America/New_York", "30 2 * * *"), "2027-03-13T00:00:00Z", 2))
        .containsExactly("2027-03-13T07:30:00Z", "2027-03-15T06:30:00Z");
    assertThat(next(schedule("America/New_York", "0 3 * * *"), "2027-03-14T00:00:00Z", 1))
        .containsExactly("2027-03-14T07:00:00Z");
  }

  @Test
  void aTimeThatDaylightSavingRepeatsHasTwo() {
    assertThat(next(schedule("America/New_York", "30 1 * * *"), "2027-11-07T00:00:00Z", 3))
        .containsExactly("2027-11-07T05:30:00Z", "2027-11-07T06:30:00Z", "2027-11-08T06:30:00Z");
  }

  @Test
  void ofSeveralExpressionsTheEarliestCounts() {
    assertThat(next(schedule("Asia/Kolkata", "0 12 * * *", "0 6 * * *"), "2027-01-01T00:00:00Z", 2))
        .containsExactly("2027-01-01T00:30:00Z", "2027-01-01T06:30:00Z");
  }

  @Test
  void aBackwardRangeOrAnUnknownZoneIsRefused() {
    Reading.of(Reading.fileWith("job", "type = \"batch\";periodic { cron = \"0 22-2 * * *\" }"))
        .assertRefused("runs backwards");
    Reading.of(
            Reading.fileWith(
                "job", "type = \"batch\";periodic {;cron = \"@daily\";time_zone = \"Mars/Base\";}"))
        .assertRefused("no time zone");
  }
}
