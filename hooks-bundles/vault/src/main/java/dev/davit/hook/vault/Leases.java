package dev.davit.hook.vault;

import dev.davit.api.data.Data;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Decides when leases are renewed and replaced.
 *
 * @param checkInterval the longest time between renewals, since only they show a revocation
 */
record Leases(InstantSource clock, Duration checkInterval) {
  private static final Duration FOREVER = Duration.ofDays(100 * 365);
  private static final int LAST_PART = 5;

  /** Of an answer of Vault's, or of its {@code auth}. */
  static Duration durationIn(Data grant) {
    return Duration.ofSeconds(grant.number("lease_duration"));
  }

  /** A term of zero never ends. */
  Lease granted(Duration term, boolean renewable) {
    Instant expiry =
        clock.instant().plus(term.isPositive() && term.compareTo(FOREVER) < 0 ? term : FOREVER);
    return renewable && term.isPositive()
        ? new Lease(term, true, expiry, nextRenewal(term))
        : lastTerm(new Lease(term, false, expiry, expiry));
  }

  /** Vault grants less and less as the maximum lifetime nears. */
  Lease renewed(Lease lease, Duration grant) {
    Instant now = clock.instant();
    boolean runsOut = grant.toSeconds() <= Math.max(1, lease.term().toSeconds() / LAST_PART);
    return new Lease(lease.term(), !runsOut, now.plus(grant), runsOut ? now : nextRenewal(grant));
  }

  /** To be replaced before it ends, and not in step with those that began with it. */
  Lease lastTerm(Lease lease) {
    double share = ThreadLocalRandom.current().nextDouble(0.8, 0.9);
    Instant due = clock.instant().plusMillis((long) (timeLeft(lease).toMillis() * share));
    return new Lease(lease.term(), false, lease.expiry(), due);
  }

  /** For what has no end, but may have changed after this time. */
  Lease freshFor(Duration time) {
    Instant due = clock.instant().plus(time);
    return new Lease(time, false, due, due);
  }

  Lease ended() {
    return freshFor(Duration.ZERO);
  }

  Duration timeLeft(Lease lease) {
    return Duration.between(clock.instant(), lease.expiry());
  }

  Duration timeUntilDue(Lease lease) {
    return Duration.between(clock.instant(), lease.due());
  }

  private Instant nextRenewal(Duration grant) {
    return clock.instant().plus(Collections.min(List.of(grant.dividedBy(2), checkInterval)));
  }
}
