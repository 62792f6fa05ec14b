package dev.davit.cli.alloc;

import dev.davit.cli.remote.WorkloadCommand;
import dev.davit.client.Allocation;
import dev.davit.client.Allocations;
import dev.davit.client.ReadOptions;
import java.io.InputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Print a task's output.",
    footer = "%nIt shows stdout, except that -f alone shows both streams.")
public final class AllocLogsCommand extends WorkloadCommand {
  @Mixin final Target target = new Target();

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "TASK",
      description = "The task, if there are several.")
  String taskArgument = "";

  @Option(names = "-task", paramLabel = "NAME", description = "The same as TASK.")
  String taskFlag = "";

  @Option(names = "-stdout", description = "Show standard output.")
  boolean stdout;

  @Option(names = "-stderr", description = "Show standard error.")
  boolean stderr;

  @Mixin final Portion portion = new Portion();

  @Override
  protected int run() {
    String named = taskFlag.isEmpty() ? taskArgument : taskFlag;
    Allocation allocation = target.find(client(), named);
    String id = allocation.id();
    String task = Target.task(allocation, named);
    Allocations calls = client().inNamespace(allocation.namespace()).allocations();
    Function<ReadOptions, InputStream> output = options -> calls.stdout(id, task, options);
    Function<ReadOptions, InputStream> errors = options -> calls.stderr(id, task, options);
    if ((stdout && stderr) || (!stdout && !stderr && portion.follow && !portion.isTail())) {
      together(() -> portion.copy(output, out().raw()), () -> portion.copy(errors, err().raw()));
    } else {
      portion.copy(stderr ? errors : output, out().raw());
    }
    return OK;
  }

  /** Returns when both have ended, or throws as soon as one does. */
  private static void together(Runnable one, Runnable other) {
    CompletableFuture<Void> first = CompletableFuture.runAsync(one, Thread::startVirtualThread);
    CompletableFuture<Void> second = CompletableFuture.runAsync(other, Thread::startVirtualThread);
    try {
      CompletableFuture.anyOf(first, second).join();
      CompletableFuture.allOf(first, second).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
