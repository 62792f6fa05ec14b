package dev.davit.jobspec.codec;

import dev.davit.hcl.ValueException;
import java.time.Duration;
import java.util.Locale;

/** Durations as Go writes them, such as {@code 1h30m} or {@code 1.5s}, in nanoseconds. */
public final class Durations {

  private Durations() {}

  public static long parse(String text) {
    return dev.davit.api.data.Durations.parse(text)
        .orElseThrow(
            () ->
                new ValueException(
                    "Expected a duration such as \"90s\" or \"1h30m\", of at most 292 years; the units are ns, us, ms, s, m and h."))
        .toNanos();
  }

  public static String print(long nanos) {
    if (nanos != 0 && nanos > -1_000_000 && nanos < 1_000_000) {
      return nanos + "ns";
    }
    String iso = Duration.ofNanos(nanos).abs().toString();
    return (nanos < 0 ? "-" : "") + iso.substring("PT".length()).toLowerCase(Locale.ROOT);
  }
}
