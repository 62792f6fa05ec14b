package dev.davit.testkit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.Signal;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Attempt;
import dev.davit.api.driver.Driver;
import dev.davit.api.driver.Exit;
import dev.davit.api.driver.Launch;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A driver with no capability and no output, as a remote one is, can meet the contract. */
class BareDriverContractTest extends DriverContract {
  private final Map<String, CompletableFuture<Exit>> service = new ConcurrentHashMap<>();

  @Test
  void aDriverThatLeavesAThreadIsFoundOut(@TempDir Path folder) throws Exception {
    Semaphore release = new Semaphore(0);
    DriverContract faulty =
        new BareDriverContractTest() {
          @Override
          protected Driver newDriver() {
            Thread.ofPlatform().name("lingerer").start(release::acquireUninterruptibly);
            return super.newDriver();
          }

          @Override
          Duration patience() {
            return Duration.ZERO;
          }
        };
    faulty.startDriver(folder);
    try {
      assertThatThrownBy(faulty::aDetachedDriverLeavesNoThreadAndNothingKeepsItInMemory)
          .hasMessageContainingAll("threads after a detach", "lingerer");
    } finally {
      release.release(3);
    }
  }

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
