package dev.davit.hook.vault;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.Backoff;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LeasesTest {
  private static final Instant NOW = Instant.ofEpochSecond(1000);
  private static final Duration TERM = Duration.ofSeconds(100);

  private final Leases leases = new Leases(InstantSource.fixed(NOW), Duration.ofMinutes(5));

  @Test
  void renewalIsAtHalfTimeOrTheNextCheck() {
    assertThat(leases.granted(TERM, true).due()).isEqualTo(NOW.plusSeconds(50));
    assertThat(leases.granted(Duration.ofDays(3), true).due()).isEqualTo(NOW.plusSeconds(300));
  }

  @Test
  void whatCannotBeRenewedIsReplacedLateButInTime() {
    assertThat(leases.granted(TERM, false).due())
        .isBetween(NOW.plusSeconds(80), NOW.plusSeconds(90));
    assertThat(leases.timeUntilDue(leases.granted(Duration.ZERO, true)))
        .isGreaterThan(Duration.ofDays(3650));
  }

  @Test
  void shrinkingGrantsAreUsedUntilAFifthIsLeft() {
    Lease lease = leases.granted(TERM, true);

    assertThat(leases.renewed(lease, Duration.ofSeconds(30)))
        .isEqualTo(new Lease(TERM, true, NOW.plusSeconds(30), NOW.plusSeconds(15)));
    assertThat(leases.renewed(lease, Duration.ofSeconds(20)))
        .isEqualTo(new Lease(TERM, false, NOW.plusSeconds(20), NOW));
  }

  @Test
  void retriesSlowDownButNotPastTheExpiry() {
    Backoff backoff = new Backoff();

    assertThat(Stream.generate(() -> backoff.next().toMillis()).limit(8))
        .containsExactly(250L, 500L, 1000L, 2000L, 4000L, 8000L, 10_000L, 10_000L);
    assertThat(backoff.nextWithin(Duration.ofSeconds(4))).isEqualTo(Duration.ofMillis(1100));
  }
}
