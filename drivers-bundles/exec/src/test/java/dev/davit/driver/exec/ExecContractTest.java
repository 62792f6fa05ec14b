package dev.davit.driver.exec;

import dev.davit.api.driver.Driver;
import dev.davit.testing.Needs;
import org.junit.jupiter.api.Tag;

@Tag(DriverFixture.ROOT)
class ExecContractTest extends RawExecContractTest {
  @Override
  protected Driver newDriver() {
    Needs.root();
    return new ExecDriver();
  }
}
