package dev.davit.it.releases.sample;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.PluginContext;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Exit;
import dev.davit.api.files.Directory;
import dev.davit.api.hook.Contribution;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.records.Changes;
import java.util.UUID;

/**
 * Leaves a mark wherever a plugin can, and tells the task of it and of how often it has started.
 */
record StartCounter(PluginContext node, TaskContext task) implements TaskHook {
  @Override
  public Contribution prestart() throws Exception {
    Data state = task.state().isEmpty() ? leaveMark() : task.state();
    task.save(state.with("starts", state.number("starts") + 1));
    return Contribution.builder()
        .variable("STARTS", Long.toString(task.state().number("starts")))
        .variable("MARK", state.text("mark"))
        .variable("GROUP_MARK", task.awaitShared(GroupHook.MARK).data().text("mark"))
        .variable("GREETING", task.config().text("greeting"))
        .build();
  }

  private Data leaveMark() throws Exception {
    String id = task.allocation().id();
    Data state = Data.EMPTY.with("mark", UUID.randomUUID().toString());
    node.records().commit(Changes.NONE.expect(id, 0).put(id, state));
    Directory files = Directory.of(node.stateDirectory());
    files.createFolder("", 0700);
    files.write(id, node.seal(state.text("mark").getBytes(UTF_8)), 0600);
    return state;
  }

  @Override
  public void poststart() {
    task.spawn("announce", () -> task.emit("Sample", "start " + task.state().number("starts")));
  }

  @Override
  public void exited(Exit exit) {
    task.emit("Sample", "exit " + exit.code());
  }

  @Override
  public void stop() throws Exception {
    node.records().commit(Changes.NONE.delete(task.allocation().id()));
  }
}
