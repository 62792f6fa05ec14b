package dev.davit.driver.ecs;

import dev.davit.api.data.Data;
import dev.davit.api.driver.Driver;
import dev.davit.testkit.DriverContract;
import dev.davit.testkit.FakeLaunch;
import java.io.IOException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

/** Against the stub, since moto knows no exit codes. */
class EcsContractTest extends DriverContract {
  private static EcsStub ecs;

  @BeforeAll
  static void startStub() throws IOException {
    ecs = new EcsStub();
  }

  @AfterAll
  static void stopStub() {
    ecs.close();
  }

  @Override
  protected Driver newDriver() {
    return new EcsDriver();
  }

  /** The stub shows every task at once, and the contract's clock stands still. */
  @Override
  protected Data settings() {
    return ecs.settings().with("consistency_window", "0s");
  }

  @Override
  protected boolean storesOutput() {
    return false;
  }

  @Override
  protected FakeLaunch script(FakeLaunch task, String script) {
    throw new UnsupportedOperationException("a task runs what its definition says");
  }

  @Override
  protected FakeLaunch idle(FakeLaunch task) {
    return EcsStub.defined(task, "idle");
  }

  @Override
  protected FakeLaunch exiting(FakeLaunch task, int code) {
    return EcsStub.defined(task, "exit-" + code);
  }
}
