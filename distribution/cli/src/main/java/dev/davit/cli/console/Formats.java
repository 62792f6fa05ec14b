package dev.davit.cli.console;

import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/** How ids, times and sizes are shown. */
public final class Formats {
  private static final int SHORT_ID = 8;
  private static final List<String> UNITS = List.of("B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB");

  private Formats() {}

  public static String shortId(String id) {
    return id.length() > SHORT_ID ? id.substring(0, SHORT_ID) : id;
  }

  /** In the local zone, to the second. */
  public static String time(Optional<Instant> time) {
    return time.isEmpty()
        ? ""
        : OffsetDateTime.ofInstant(
                time.get().truncatedTo(ChronoUnit.SECONDS), ZoneId.systemDefault())
            .format(DateTimeFormatter.ISO_OFFSET_DATE_TIME);
  }

  /** Such as {@code 3m12s ago}. Another machine's clock may be ahead, which shows as now. */
  public static String ago(Optional<Instant> time) {
    return time.isEmpty() ? "" : span(Duration.between(time.get(), Instant.now())) + " ago";
  }

  /** In its two largest units. */
  public static String span(Duration span) {
    if (span.toDays() > 0) {
      return span.toDays() + "d" + span.toHoursPart() + "h";
    } else if (span.toHours() > 0) {
      return span.toHours() + "h" + span.toMinutesPart() + "m";
    } else if (span.toMinutes() > 0) {
      return span.toMinutes() + "m" + span.toSecondsPart() + "s";
    }
    return Math.max(0, span.toSeconds()) + "s";
  }

  /** With a decimal only below ten of the unit. */
  public static String bytes(long count) {
    int unit = 0;
    double amount = (double) count;
    for (; amount >= 1024; amount /= 1024) {
      unit++;
    }
    long tenths = Math.round(amount * 10);
    String number =
        unit > 0 && tenths < 100
            ? tenths / 10 + "." + tenths % 10
            : Long.toString(Math.round(amount));
    return number + " " + UNITS.get(unit);
  }

  public static String mebibytes(long count) {
    return bytes(count << 20);
  }

  /** Such as {@code 1 node} or {@code 2 nodes}. */
  public static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  /** As one word for a shell. */
  public static String shellWord(String text) {
    return text.matches("[\\w./:=@,+-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
