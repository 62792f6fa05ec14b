package dev.davit.it.felix;

import dev.davit.api.hook.AllocationContext;
import dev.davit.api.hook.AllocationHook;
import dev.davit.api.hook.AllocationHookFactory;
import dev.davit.api.job.Task;
import java.util.List;

/** An allocation hook for tests. */
final class ScriptedAllocationHook extends Script<ScriptedAllocationHook, AllocationContext>
    implements AllocationHookFactory {
  ScriptedAllocationHook(String name, List<String> calls) {
    super(name, calls);
  }

  @Override
  public AllocationHook create(AllocationContext context) {
    return new AllocationHook() {
      @Override
      public void prerun() throws Exception {
        perform("prerun", context);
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
      public void preTaskRestart(Task task) throws Exception {
        perform("preTaskRestart", context);
      }

      @Override
      public void postrun() throws Exception {
        perform("postrun", context);
      }

      @Override
      public void destroy() throws Exception {
        perform("destroy", context);
      }

      @Override
      public void resume() throws Exception {
        perform("resume", context);
      }
    };
  }
}
