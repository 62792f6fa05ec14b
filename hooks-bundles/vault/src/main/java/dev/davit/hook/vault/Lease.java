package dev.davit.hook.vault;

import dev.davit.api.data.Data;
import java.time.Duration;
import java.time.Instant;

/**
 * How long a token or a secret holds.
 *
 * @param term what was granted at first
 * @param due when to renew it or, if it is not renewable, to replace it
 */
record Lease(Duration term, boolean renewable, Instant expiry, Instant due) {
  static Lease of(Data data) {
    return new Lease(
        Duration.ofSeconds(data.number("term_seconds")),
        data.flag("renewable"),
        Instant.ofEpochMilli(data.number("expiry_millis")),
        Instant.ofEpochMilli(data.number("due_millis")));
  }

  Data toData() {
    return Data.builder()
        .put("term_seconds", term.toSeconds())
        .put("renewable", renewable)
        .put("expiry_millis", expiry.toEpochMilli())
        .put("due_millis", due.toEpochMilli())
        .build();
  }
}
