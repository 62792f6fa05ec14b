package dev.davit.shell.commands;

import dev.davit.api.Signal;
import dev.davit.api.driver.LogTarget;
import dev.davit.api.files.LogReader;
import dev.davit.api.job.Task;
import dev.davit.lifecycle.LocalAllocation;
import dev.davit.lifecycle.RefusedException;
import dev.davit.store.AllocationRecord;
import dev.davit.store.State;
import dev.davit.store.TaskStatus;
import dev.davit.why.LogTail;
import dev.davit.why.NameException;
import dev.davit.why.Subject;
import dev.davit.why.Words;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import org.apache.felix.service.command.Descriptor;
import org.apache.felix.service.command.Parameter;
import org.jspecify.annotations.Nullable;

/** Works on the tasks of this node. */
public final class TaskCommands {
  private static final String ALLOCATION = "an allocation, or a job that has only one";
  private static final String TASK = "the task; without it, every task that runs";
  private static final Duration FOLLOW_PAUSE = Duration.ofMillis(100);
  private static final int LONGEST_TAIL = 4 << 20;

  private final Agent agent;

  TaskCommands(Agent agent) {
    this.agent = agent;
  }

  @Descriptor("restart tasks in place, at the cost of no restart attempt")
  public String restart(@Descriptor(ALLOCATION) String name, @Descriptor(TASK) String[] task)
      throws NameException, RefusedException {
    LocalAllocation allocation = allocation(name);
    allocation.restart(atMostOne(task));
    return "Restarting " + label(allocation, atMostOne(task));
  }

  @Descriptor("send a signal to tasks")
  public String signal(
      @Descriptor("the signal, such as HUP or SIGUSR1") String signalName,
      @Descriptor(ALLOCATION) String name,
      @Descriptor(TASK) String[] task)
      throws NameException, RefusedException, InterruptedException {
    Signal signal =
        Signal.named(String.valueOf(signalName))
            .orElseThrow(
                () ->
                    new RefusedException(
                        "\"" + signalName + "\" is no signal; type signal SIGNAL ALLOC [TASK]"));
    LocalAllocation allocation = allocation(name);
    allocation.signal(atMostOne(task), signal);
    return "Sent " + signal + " to " + label(allocation, atMostOne(task));
  }

  @Descriptor("show what a task has written")
  public void logs(
      @Descriptor("show standard error")
          @Parameter(names = "-stderr", presentValue = "true", absentValue = "false")
          boolean stderr,
      @Descriptor("follow it until the task ends")
          @Parameter(names = "-f", presentValue = "true", absentValue = "false")
          boolean follow,
      @Descriptor("start this many lines before the end")
          @Parameter(names = "-n", absentValue = "all")
          String lines,
      @Descriptor(ALLOCATION) String name,
      @Descriptor("the task, if there are several") String[] task)
      throws NameException, RefusedException, IOException, InterruptedException {
    if (!String.valueOf(lines).matches("all|[0-9]{1,9}")) {
      throw new RefusedException("-n takes a number of lines, not \"" + lines + "\"");
    }
    LocalAllocation allocation = allocation(name);
    String chosen = choose(allocation, atMostOne(task));
    LogTarget target =
        allocation
            .logs(chosen)
            .orElseThrow(
                () ->
                    new RefusedException(
                        "task \"" + chosen + "\" has not started, or its logs are disabled"));
    LogReader reader =
        LogReader.of(allocation.directory(), target, stderr ? LogReader.STDERR : LogReader.STDOUT);
    if (!lines.equals("all")) {
      LogTail.seek(reader, Long.parseLong(lines), LONGEST_TAIL);
    }
    PrintStream out = System.out; // Gogo leads it to the client, or down the pipeline.
    while (true) {
      boolean more = follow && !hasEnded(allocation, chosen);
      copy(reader, out);
      if (!more || out.checkError()) {
        return;
      }
      Thread.sleep(FOLLOW_PAUSE);
    }
  }

  private static boolean hasEnded(LocalAllocation allocation, String task) {
    TaskStatus status = allocation.status().tasks().get(task);
    return status == null || status.phase() == TaskStatus.Phase.DEAD;
  }

  /** Copies what is there now, so that a busy task cannot keep it going. */
  private static void copy(LogReader reader, PrintStream out) throws IOException {
    byte[] bytes = new byte[32 * 1024];
    long left = reader.available();
    while (left > 0 && !out.checkError()) {
      int count = reader.read(ByteBuffer.wrap(bytes, 0, (int) Math.min(left, bytes.length)));
      out.write(bytes, 0, count);
      left = count == 0 ? 0 : left - count;
    }
  }

  private static String choose(LocalAllocation allocation, String task) throws RefusedException {
    List<String> tasks = allocation.allocation().group().tasks().stream().map(Task::name).toList();
    if (task.isEmpty() && tasks.size() == 1) {
      return tasks.getFirst();
    }
    if (!tasks.contains(task)) {
      throw new RefusedException("name one of the allocation's tasks: " + String.join(", ", tasks));
    }
    return task;
  }

  private static String atMostOne(@Nullable String[] tasks) throws RefusedException {
    if (tasks.length > 1) {
      throw new RefusedException("name at most one task");
    }
    return tasks.length == 0 ? "" : String.valueOf(tasks[0]);
  }

  /** Of a job, the one that has not ended, or else the latest. */
  private LocalAllocation allocation(String name) throws NameException, RefusedException {
    State state = agent.store().state();
    Subject subject = Agent.subject(name, state);
    List<String> all = subject.allocations(state).stream().map(AllocationRecord::id).toList();
    List<String> live = all.stream().filter(id -> !state.phaseOf(id).isTerminal()).toList();
    if (all.isEmpty()) {
      throw new RefusedException(subject.label() + " has no allocation; 'why' says why");
    }
    if (live.size() > 1) {
      throw new RefusedException(
          subject.label()
              + " has "
              + live.size()
              + " allocations; name one of those that 'allocs' lists");
    }
    String id = live.isEmpty() ? all.getLast() : live.getFirst();
    return agent
        .node()
        .allocation(id)
        .orElseThrow(
            () -> new RefusedException("allocation " + Words.shortId(id) + " is not on this node"));
  }

  private static String label(LocalAllocation allocation, String task) {
    return Words.printable(
        (task.isEmpty() ? "the tasks" : "task \"" + task + "\"")
            + " of allocation "
            + Words.shortId(allocation.allocation().id()));
  }
}
