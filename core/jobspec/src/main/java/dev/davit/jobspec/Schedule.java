package dev.davit.jobspec;

import dev.davit.api.data.Data;
import dev.davit.jobspec.cron.CronExpression;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** When a periodic job launches. */
public final class Schedule {
  private final List<CronExpression> expressions;
  private final ZoneId zone;

  private Schedule(List<CronExpression> expressions, ZoneId zone) {
    this.expressions = expressions;
    this.zone = zone;
  }

  /**
   * Reads a {@code periodic} block.
   *
   * @throws IllegalArgumentException if an expression or the time zone is wrong
   */
  public static Schedule of(Data periodic) {
    List<String> texts =
        periodic.text("cron").isEmpty() ? periodic.texts("crons") : List.of(periodic.text("cron"));
    return new Schedule(
        texts.stream().map(CronExpression::parse).toList(), zone(periodic.text("time_zone")));
  }

  /** Reads a time zone's name; throws {@link IllegalArgumentException} for an unknown one. */
  public static ZoneId zone(String name) {
    try {
      return switch (name) {
        case "", "UTC" -> ZoneOffset.UTC;
        case "Local" -> ZoneId.systemDefault();
        case "EST", "MST", "HST" -> ZoneId.of(name, ZoneId.SHORT_IDS);
        default -> ZoneId.of(name);
      };
    } catch (DateTimeException e) {
      throw new IllegalArgumentException("there is no time zone \"" + name + "\"", e);
    }
  }

  /**
   * The first launch after a time. It follows the wall clock: a time that daylight saving skips has
   * no launch, and one that it repeats has two.
   */
  public Optional<Instant> next(Instant after) {
    Instant from = after;
    while (true) {
      // Between two transitions the offset is fixed, and so the wall clock is plain.
      Instant first = from.plusSeconds(1);
      ZoneOffset offset = zone.getRules().getOffset(first);
      LocalDateTime wall = LocalDateTime.ofInstant(from, offset);
      Optional<Instant> next =
          expressions.stream()
              .flatMap(expression -> expression.next(wall).stream())
              .map(time -> time.toInstant(offset))
              .min(Comparator.naturalOrder());
      ZoneOffsetTransition change = zone.getRules().nextTransition(first);
      if (next.isEmpty() || change == null || next.get().isBefore(change.getInstant())) {
        return next;
      }
      from = change.getInstant().minusSeconds(1);
    }
  }
}
