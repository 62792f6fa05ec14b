package dev.davit.hook.standard;

import dev.davit.api.Allocation;
import dev.davit.api.files.Directory;
import dev.davit.api.hook.Contribution;
import dev.davit.api.hook.Stage;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.api.job.Task;
import java.io.IOException;
import java.nio.file.Path;
import org.osgi.service.component.annotations.Component;

/** Writes the payload that a job was dispatched with under a task's {@code local/}. */
@Component(service = TaskHookFactory.class)
public final class Dispatch implements TaskHookFactory {
  private static final String BLOCK = "dispatch_payload";
  private static final int READ_AND_RUN = 0755;

  @Override
  public String name() {
    return "dispatch";
  }

  @Override
  public Stage stage() {
    return Stage.RESOURCES;
  }

  @Override
  public boolean appliesTo(Allocation allocation, Task task) {
    return task.data().has(BLOCK);
  }

  @Override
  public TaskHook create(TaskContext context) {
    return new TaskHook() {
      @Override
      public Contribution prestart() throws IOException {
        String file = context.task().data().block(BLOCK).text("file");
        byte[] payload = context.allocation().job().payload();
        if (!file.isEmpty() && payload.length > 0) {
          write(context.taskDirectory(), Path.of(Layout.LOCAL, file).normalize(), payload);
        }
        // Not for good, since the path may lead into secrets/, which a reboot empties.
        return Contribution.builder().doneUntilReboot().build();
      }
    };
  }

  private static void write(Directory task, Path file, byte[] payload) throws IOException {
    for (int depth = 1; depth < file.getNameCount(); depth++) {
      String folder = file.subpath(0, depth).toString();
      if (task.stat(folder).isEmpty()) {
        task.createFolder(folder, Layout.WRITABLE);
      }
    }
    task.write(file.toString(), payload, READ_AND_RUN);
  }
}
