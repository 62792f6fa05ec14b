package ${package};

import dev.davit.api.data.Data;
import dev.davit.api.hook.Contribution;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import java.util.UUID;

/** Gives a task a random id, which stays the same through its restarts. */
record RunIdHook(TaskContext context) implements TaskHook {
  @Override
  public Contribution prestart() throws Exception {
    // A field would be lost at the next upgrade. Saved state is not.
    if (!context.state().has("id")) {
      context.save(Data.EMPTY.with("id", UUID.randomUUID().toString()));
    }
    String variable = context.config().text("variable");
    return Contribution.builder().variable(variable, context.state().text("id")).build();
  }
}
