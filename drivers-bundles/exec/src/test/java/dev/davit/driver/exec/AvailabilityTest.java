package dev.davit.driver.exec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.testing.Needs;
import org.junit.jupiter.api.Test;

class AvailabilityTest extends DriverFixture {
  private static final String ROOT_STATUS = "\nUid:\t0\t0\t0\t0\nCapEff:\t000001ffffffffff\n";

  @Override
  ShimDriver newDriver() {
    return new ExecDriver();
  }

  @Test
  void execIsOfferedOnlyAsRoot() {
    if (Needs.isRoot()) {
      assertThat(context.unavailable()).isEmpty();
      assertThat(context.reportedAttributes()).containsEntry("driver.exec", "1");
    } else {
      assertThat(context.unavailable()).contains("runs as root");
      assertThat(context.reportedAttributes()).isEmpty();
      assertFatal(command("true"), "runs as root");
    }
  }

  @Test
  void namesWhatElseAMachineLacks() throws Exception {
    ExecDriver.checkMachine(ROOT_STATUS, "5.12");
    ExecDriver.checkMachine(ROOT_STATUS, "6.1.0-18-amd64");
    assertThatThrownBy(() -> ExecDriver.checkMachine(ROOT_STATUS, "5.4.0-150-generic"))
        .hasMessageContainingAll("5.12", "5.4.0");
    String contained = ROOT_STATUS.replace("000001ffffffffff", "00000000a80425fb");
    assertThatThrownBy(() -> ExecDriver.checkMachine(contained, "6.1"))
        .hasMessageContaining("CAP_SYS_ADMIN");
  }
}
