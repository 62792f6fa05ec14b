package dev.davit.api.services;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;

/** Where a {@link Check} stands. A {@linkplain View plain value}. */
public final class CheckResult extends View {
  public static final String PASSING = "passing";
  public static final String WARNING = "warning";
  public static final String CRITICAL = "critical";

  /** It has no verdict yet. */
  public static final String PENDING = "pending";

  /** Output is cut after this many bytes of UTF-8. */
  public static final int MAX_OUTPUT_BYTES = 4096;

  public CheckResult(Data data) {
    super(data);
  }

  public static CheckResult of(String checkId, String status, String output) {
    return new CheckResult(
        Data.builder()
            .put("check", checkId)
            .put("status", status)
            .put("output", cut(output))
            .build());
  }

  private static String cut(String output) {
    byte[] bytes = output.getBytes(UTF_8);
    if (bytes.length <= MAX_OUTPUT_BYTES) {
      return output;
    }
    int end = MAX_OUTPUT_BYTES;
    while ((bytes[end] & 0xC0) == 0x80) { // Inside a character.
      end--;
    }
    return new String(bytes, 0, end, UTF_8);
  }

  /** As {@link Check#id} has it, with no prefix. */
  public String checkId() {
    return data().text("check");
  }

  /** {@link #PASSING}, {@link #WARNING}, {@link #CRITICAL} or {@link #PENDING}. */
  public String status() {
    return data().text("status");
  }

  public String output() {
    return data().text("output");
  }
}
