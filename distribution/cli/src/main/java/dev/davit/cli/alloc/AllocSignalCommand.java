package dev.davit.cli.alloc;

import dev.davit.cli.remote.WorkloadCommand;
import dev.davit.client.Allocation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Send a signal to an allocation's tasks.")
public final class AllocSignalCommand extends WorkloadCommand {
  @Parameters(index = "0", paramLabel = "ALLOCATION", description = "An id, or the start of one.")
  String id = "";

  @Parameters(index = "1", arity = "0..1", paramLabel = "TASK", description = "Only this task.")
  String taskArgument = "";

  @Option(names = "-task", paramLabel = "NAME", description = "The same as TASK.")
  String taskFlag = "";

  @Option(names = "-s", paramLabel = "SIGNAL", description = "The signal; SIGKILL by default.")
  String signal = "SIGKILL";

  @Override
  protected int run() {
    Allocation allocation = find().allocation(id);
    String task = taskFlag.isEmpty() ? taskArgument : taskFlag;
    client()
        .inNamespace(allocation.namespace())
        .allocations()
        .signal(allocation.id(), task.isEmpty() ? "" : Target.task(allocation, task), signal);
    return OK;
  }
}
