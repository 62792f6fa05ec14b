package dev.davit.testkit;

import dev.davit.api.Signal;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Attempt;
import dev.davit.api.driver.Driver;
import dev.davit.api.driver.Exit;
import dev.davit.api.driver.Launch;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** A driver with no capability and no output, as a remote one is, can meet the contract. */
class BareDriverContractTest extends DriverContract {
  private final Map<String, CompletableFuture<Exit>> service = new ConcurrentHashMap<>();

  @Override
  protected boolean storesOutput() {
    return false;
  }

  @Override
  protected FakeLaunch script(FakeLaunch task, String script) {
    throw new AssertionError("the contract gave a script to a driver that stores no output");
  }

  @Override
  protected FakeLaunch idle(FakeLaunch task) {
    return task;
  }

  @Override
  protected FakeLaunch exiting(FakeLaunch task, int code) {
    return task.with("code", code);
  }

  @Override
  protected Driver newDriver() {
    return new Driver() {
      @Override
      public String name() {
        return "bare";
      }

      @Override
      public Data launch(Launch launch) {
        CompletableFuture<Exit> exit = new CompletableFuture<>();
        if (launch.config().has("code")) {
          exit.complete(Exit.withCode((int) launch.config().number("code")));
        }
        service.put(launch.attemptId(), exit);
        return Data.EMPTY;
      }

      @Override
      public Optional<Data> recover(Attempt attempt) {
        return Optional.of(Data.EMPTY).filter(_ -> service.containsKey(attempt.id()));
      }

      @Override
      public Exit await(Attempt attempt) throws Exception {
        return service.get(attempt.id()).get();
      }

      @Override
      public void stop(Attempt attempt, Signal signal, Duration timeout) {
        service.get(attempt.id()).complete(Exit.bySignal(signal.number()));
      }

      @Override
      public void destroy(Attempt attempt) {
        service.remove(attempt.id());
      }
    };
  }
}
