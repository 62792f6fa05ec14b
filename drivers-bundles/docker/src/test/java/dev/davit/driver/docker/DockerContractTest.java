package dev.davit.driver.docker;

import dev.davit.api.data.Data;
import dev.davit.api.driver.Driver;
import dev.davit.testkit.DriverContract;
import dev.davit.testkit.FakeLaunch;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedEngine.class)
class DockerContractTest extends DriverContract {
  @Override
  protected Driver newDriver() {
    return new DockerDriver();
  }

  @Override
  protected Data settings() {
    return Data.EMPTY.with("endpoint", SharedEngine.server().endpoint());
  }

  @Override
  protected FakeLaunch script(FakeLaunch task, String script) {
    return OnANode.script(task, script);
  }
}
