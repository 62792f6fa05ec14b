package dev.davit.testkit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.hook.TaskHookFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The hooks' contract notices what it is there for. */
class FaultyHooksTest {
  private final List<Object> kept = new ArrayList<>();
  private final Semaphore release = new Semaphore(0);
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "writes, effects after a swap",
    "restarts, requests that disturb a task",
    "lingers, threads after a detach",
    "stays, has left memory"
  })
  void aFaultInResumingIsNamed(String fault, String complaint) throws Exception {
    TaskHookContract contract =
        new TaskHookContract() {
          @Override
          protected TaskHookFactory newFactory() {
            return new Faulty(fault);
          }

          @Override
          Duration patience() {
            return Duration.ofMillis(200);
          }
        };
    contract.startPlugin(folder);
    try {
      assertThatThrownBy(
              () -> {
                contract.resumesWithoutRepeatingAnythingAndLetsGoOfItsPredecessor();
                contract.leavesNothing();
              })
          .hasMessageContaining(complaint);
    } finally {
      release.release();
    }
  }

  private final class Faulty implements TaskHookFactory {
    private final String fault;

    Faulty(String fault) {
      this.fault = fault;
      if (fault.equals("stays")) {
        kept.add(this);
      }
    }

    @Override
    public String name() {
      return "faulty";
    }

    @Override
    public TaskHook create(TaskContext task) {
      return new TaskHook() {
        @Override
        public void resume() throws Exception {
          switch (fault) {
            case "writes" -> Files.createFile(task.taskDirectory().path().resolve("again"));
            case "restarts" -> task.restart("for no reason");
            case "lingers" -> Thread.ofPlatform().start(release::acquireUninterruptibly);
            default -> {}
          }
        }
      };
    }
  }
}
