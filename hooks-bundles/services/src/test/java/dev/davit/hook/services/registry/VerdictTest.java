package dev.davit.hook.services.registry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.data.Data;
import dev.davit.api.services.Check;
import dev.davit.hook.services.Samples;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerdictTest {
  private static final Map<Character, String> STATUSES =
      Map.of('p', "passing", 'w', "warning", 'c', "critical", '-', "pending");

  /** One letter for each run, and for the status after it. */
  @ParameterizedTest
  @CsvSource({
    "-, 0, 0, 0, pcwp,    pcwp",
    "-, 2, 0, 0, pcpcppw, -ccccpw",
    "p, 0, 0, 3, ccpccc,  pppppc",
    "p, 0, 2, 3, cccp,    pwcp",
    "c, 2, 1, 3, cpcww,   ccccw",
    "-, 0, 1, 2, cc,      -c"
  })
  void thresholdsCountRunsInARow(
      char initial, int passes, int warns, int fails, String runs, String expected) {
    Data block =
        Samples.check("tcp")
            .with("success_before_passing", passes)
            .with("failures_before_warning", warns)
            .with("failures_before_critical", fails);
    Check check = Check.of("id", block, "", 0);
    Verdict verdict = Verdict.first(check, STATUSES.get(initial), Instant.EPOCH);

    for (int run = 0; run < runs.length(); run++) {
      verdict = verdict.after(Outcome.of(check, STATUSES.get(runs.charAt(run)), ""), Instant.EPOCH);
      assertThat(verdict.status()).as("run %d", run).isEqualTo(STATUSES.get(expected.charAt(run)));
    }
  }
}
