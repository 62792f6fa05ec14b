package ${package};

import dev.davit.api.driver.Driver;
import dev.davit.testkit.DriverContract;
import dev.davit.testkit.FakeLaunch;

/** Inherits the tests that every driver must pass. */
class ContractTest extends DriverContract {
  @Override
  protected Driver newDriver() {
    return new ScriptDriver();
  }

  @Override
  protected FakeLaunch script(FakeLaunch task, String script) {
    return task.with("script", script);
  }
}
