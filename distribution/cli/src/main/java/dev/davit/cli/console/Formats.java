package dev.davit.cli.console;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** How ids and times are shown. */
public final class Formats {
  private static final int SHORT_ID = 8;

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
}
