package dev.davit.driver.exec;

import dev.davit.api.data.Data;
import dev.davit.api.driver.Driver;
import dev.davit.testkit.DriverContract;
import dev.davit.testkit.FakeLaunch;
import java.util.List;

class RawExecContractTest extends DriverContract {
  @Override
  protected Driver newDriver() {
    return new RawExecDriver();
  }

  @Override
  protected Data settings() {
    return Data.EMPTY.with("enabled", true);
  }

  @Override
  protected FakeLaunch script(FakeLaunch task, String script) {
    return task.with("command", "sh").with("args", List.of("-c", script));
  }
}
