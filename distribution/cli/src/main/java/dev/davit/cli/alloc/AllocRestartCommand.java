package dev.davit.cli.alloc;

import dev.davit.cli.remote.CommandException;
import dev.davit.cli.remote.WorkloadCommand;
import dev.davit.client.Allocation;
import dev.davit.client.Allocations;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Restart an allocation's running tasks in place.")
public final class AllocRestartCommand extends WorkloadCommand {
  @Parameters(index = "0", paramLabel = "ALLOCATION", description = "An id, or the start of one.")
  String id = "";

  @Parameters(index = "1", arity = "0..1", paramLabel = "TASK", description = "Only this task.")
  String taskArgument = "";

  @Option(names = "-task", paramLabel = "NAME", description = "The same as TASK.")
  String taskFlag = "";

  @Option(
      names = "-all-tasks",
      description = "Also the tasks that have ended, in the order of their lifecycle.")
  boolean allTasks;

  @Override
  protected int run() {
    String task = taskFlag.isEmpty() ? taskArgument : taskFlag;
    if (allTasks && !task.isEmpty()) {
      throw new CommandException("name a task or give -all-tasks, not both");
    }
    Allocation allocation = find().allocation(id);
    Allocations calls = client().inNamespace(allocation.namespace()).allocations();
    if (allTasks) {
      calls.restartAll(allocation.id());
    } else {
      calls.restart(allocation.id(), task.isEmpty() ? "" : Target.task(allocation, task));
    }
    return OK;
  }
}
