package dev.davit.hook.standard;

import dev.davit.api.data.Data;
import dev.davit.api.driver.LogTarget;
import dev.davit.api.hook.Contribution;
import dev.davit.api.hook.Stage;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.hook.TaskHookFactory;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** Tells the driver where a task's output goes. The driver does the writing. */
@Component(service = TaskHookFactory.class)
public final class Logs implements TaskHookFactory {
  private static final long MEGABYTE = 1024 * 1024;

  @Override
  public String name() {
    return "logs";
  }

  @Override
  public Stage stage() {
    return Stage.DIRECTORIES;
  }

  @Override
  public Set<String> after() {
    return Set.of("taskdir");
  }

  @Override
  public TaskHook create(TaskContext context) {
    return new TaskHook() {
      @Override
      public Contribution prestart() {
        Data logs = context.task().data().block("logs");
        if (!logs.flag("disabled")) {
          context.share(
              LogTarget.KEY,
              LogTarget.of(
                  Layout.LOGS,
                  context.task().name(),
                  Math.clamp(logs.number("max_files"), 1, Integer.MAX_VALUE),
                  Math.multiplyExact(logs.number("max_file_size"), MEGABYTE)));
        }
        return Contribution.NONE;
      }
    };
  }
}
