package dev.davit.it.felix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.driver.Command;
import dev.davit.api.driver.Execution;
import dev.davit.api.driver.Exit;
import dev.davit.api.hook.CommandResult;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.lifecycle.LocalAllocation;
import dev.davit.lifecycle.Plugins;
import dev.davit.store.AllocationStatus.Phase;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.Test;

public class CommandsInTasksTest extends FelixAgent {
  private static final String JOB =
      """
      job "idle" {
        group "g" {
          task "t" {
            driver = "raw_exec"
            config {
              command = "sleep"
              args    = ["600"]
            }
          }
        }
      }
      """;

  private static List<String> script(String text) {
    return List.of("sh", "-c", text);
  }

  @Test
  public void aSwapEndsACommandAndSaysSoAndTheNextOneWorks() throws Exception {
    LocalAllocation allocation = local(awaitPhase(submit(JOB), Phase.RUNNING));
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    Execution first = allocation.exec("t", Command.of(script("echo $$; exec sleep 600")));
    FutureTask<Exit> exit = new FutureTask<>(() -> first.await(output, output));
    Thread.startVirtualThread(exit);
    String pid = await("a pid", () -> Optional.of(output.toString()).filter(s -> s.endsWith("\n")));

    service(Plugins.class)
        .configure("raw_exec", Map.of("enabled", true, "denied_host_uids", "70000"));

    assertThatThrownBy(() -> exit.get(1, TimeUnit.MINUTES))
        .hasMessageContaining("its driver was swapped");
    assertThatThrownBy(first::endInput).hasMessageContaining("its driver was swapped");
    Path process = Path.of("/proc", pid.strip());
    await("the command's death", () -> Optional.of(process).filter(Files::notExists));
    try (Execution second = allocation.exec("t", Command.of(script("exit 3")))) {
      assertThat(second.await(output, output).code()).isEqualTo(3);
    }
    assertThatThrownBy(() -> allocation.exec("u", Command.of(script("true"))))
        .hasMessage("the allocation has no task \"u\"");
    assertThatThrownBy(() -> allocation.exec("t", Command.of(List.of("absent"))))
        .hasMessage("cannot run absent: it was not found");
  }

  @Test
  public void aHooksCommandIsBoundedInTimeAndOutput() throws Exception {
    CompletableFuture<TaskContext> given = new CompletableFuture<>();
    register(TaskHookFactory.class, new Keeper(given));
    awaitPhase(submit(JOB), Phase.RUNNING);
    TaskContext task = given.get();

    CommandResult quick =
        task.exec(script("cat; echo $NOMAD_TASK_NAME >&2; exit 2"), Duration.ofMinutes(1));
    assertThat(quick.exit()).contains(Exit.withCode(2));
    assertThat(quick.output()).isEqualTo("t\n");
    assertThat(task.exec(script("seq 100000"), Duration.ofMinutes(1)).output()).hasSize(64 << 10);
    assertThat(task.exec(script("sleep 600"), Duration.ofMillis(50)).exit()).isEmpty();
  }

  private record Keeper(CompletableFuture<TaskContext> given) implements TaskHookFactory {
    @Override
    public String name() {
      return "keeper";
    }

    @Override
    public TaskHook create(TaskContext context) {
      given.complete(context);
      return new TaskHook() {};
    }
  }
}
