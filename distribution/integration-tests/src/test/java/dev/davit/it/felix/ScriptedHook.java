package dev.davit.it.felix;

import dev.davit.api.Allocation;
import dev.davit.api.driver.Exit;
import dev.davit.api.hook.Contribution;
import dev.davit.api.hook.Stage;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.api.job.Task;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** A task hook for tests. */
final class ScriptedHook extends Script<ScriptedHook, TaskContext> implements TaskHookFactory {
  private Stage stage = Stage.CUSTOM;
  private Set<String> after = Set.of();
  private Contribution given = Contribution.NONE;
  private Predicate<Allocation> applies = _ -> true;

  ScriptedHook(String name, List<String> calls) {
    super(name, calls);
  }

  ScriptedHook in(Stage wanted) {
    stage = wanted;
    return this;
  }

  ScriptedHook following(String hook) {
    after = Set.of(hook);
    return this;
  }

  ScriptedHook giving(Contribution.Builder contribution) {
    given = contribution.build();
    return this;
  }

  ScriptedHook applyingTo(Predicate<Allocation> wanted) {
    applies = wanted;
    return this;
  }

  ScriptedHook onlyFor(String job) {
    return applyingTo(allocation -> allocation.job().id().equals(job));
  }

  @Override
  public Stage stage() {
    return stage;
  }

  @Override
  public Set<String> after() {
    return after;
  }

  @Override
  public boolean appliesTo(Allocation allocation, Task task) {
    return applies.test(allocation);
  }

  @Override
  public TaskHook create(TaskContext context) {
    return new TaskHook() {
      @Override
      public Contribution prestart() throws Exception {
        perform("prestart", context);
        return given;
      }

      @Override
      public void poststart() throws Exception {
        perform("poststart", context);
      }

      @Override
      public void update() throws Exception {
        perform("update", context);
      }

      @Override
      public void preKill() throws Exception {
        perform("preKill", context);
      }

      @Override
      public void exited(Exit exit) throws Exception {
        perform("exited", context);
      }

      @Override
      public void stop() throws Exception {
        perform("stop", context);
      }

      @Override
      public void resume() throws Exception {
        perform("resume", context);
      }
    };
  }
}
