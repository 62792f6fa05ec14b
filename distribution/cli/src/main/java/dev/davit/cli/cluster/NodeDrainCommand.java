package dev.davit.cli.cluster;

import dev.davit.cli.remote.CommandException;
import dev.davit.cli.remote.DurationFlag;
import dev.davit.cli.remote.WorkloadCommand;
import dev.davit.client.Allocation;
import dev.davit.client.DrainOptions;
import dev.davit.client.Node;
import dev.davit.client.Watch;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Move a node's allocations to other nodes, and keep new ones away.")
public final class NodeDrainCommand extends WorkloadCommand {
  /** The end of a drain changes no allocation, so the node is looked at this often. */
  private static final Duration GLANCE = Duration.ofMillis(500);

  @Mixin final NodeChoice choice = new NodeChoice();

  @Option(names = "-enable", description = "Begin the drain, or change it.")
  boolean enable;

  @Option(names = "-disable", description = "End the drain, and make the node eligible.")
  boolean disable;

  @Option(names = "-monitor", description = "Only follow the drain that is under way.")
  boolean monitor;

  @Option(
      names = "-deadline",
      paramLabel = "DURATION",
      converter = DurationFlag.class,
      description = "When all that is left is stopped. An hour by default.")
  @Nullable Duration deadline;

  @Option(names = "-force", description = "Stop everything now.")
  boolean force;

  @Option(names = "-no-deadline", description = "Take as long as it needs.")
  boolean noDeadline;

  @Option(names = "-ignore-system", description = "Leave system jobs running.")
  boolean ignoreSystem;

  @Option(names = "-keep-ineligible", description = "With -disable, keep new allocations away.")
  boolean keepIneligible;

  @Option(names = "-detach", description = "Return without following the drain.")
  boolean detach;

  @Option(names = "-m", paramLabel = "TEXT", description = "A message to keep with the drain.")
  @Nullable String message;

  @Option(names = "-meta", paramLabel = "KEY=VALUE", description = "A note to keep with it.")
  Map<String, String> meta = new HashMap<>();

  @Option(names = "-yes", description = "Do not ask when only the start of an id was given.")
  boolean yes;

  @Override
  protected int run() throws IOException {
    checkFlags();
    Node node = choice.in(client());
    if (monitor) {
      return follow(node);
    }
    String question = (enable ? "Drain" : "End the drain of") + " node " + node.name() + "?";
    if (!yes && choice.isGuess(node) && !console().confirm(question)) {
      throw new CommandException("nothing was changed; give the whole id, or -yes");
    }
    if (message != null) {
      meta.put(enable ? "message" : "cancel_message", message);
    }
    if (disable) {
      client().nodes().cancelDrain(node.id(), !keepIneligible, meta);
      out().line("Node ", node.name(), " is not draining, and is ", current(node).eligibility());
      return OK;
    }
    client().nodes().drain(node.id(), options());
    out().line("Node ", node.name(), " is draining");
    return detach ? OK : follow(node);
  }

  private void checkFlags() {
    long deadlines = count(deadline != null, force, noDeadline);
    if (count(enable, disable, monitor) != 1) {
      throw new CommandException("give one of -enable, -disable and -monitor");
    } else if (deadlines > 1) {
      throw new CommandException("give only one of -deadline, -force and -no-deadline");
    } else if (!enable && (deadlines > 0 || ignoreSystem)) {
      throw new CommandException("a deadline and -ignore-system go with -enable");
    } else if (keepIneligible && !disable) {
      throw new CommandException("-keep-ineligible goes with -disable");
    }
  }

  private static long count(Boolean... flags) {
    return Stream.of(flags).filter(flag -> flag).count();
  }

  private DrainOptions options() {
    DrainOptions options = new DrainOptions().ignoreSystemJobs(ignoreSystem).meta(meta);
    if (deadline != null) {
      return options.deadline(deadline);
    }
    return force ? options.deadline(Duration.ZERO) : noDeadline ? options.noDeadline() : options;
  }

  private Node current(Node node) {
    return client().nodes().get(node.id());
  }

  private int follow(Node node) {
    Watch<List<Allocation>> allocations = client().nodes().watchAllocations(node.id());
    Map<String, String> shown = new HashMap<>();
    Node latest;
    do {
      latest = current(node);
      allocations.next(GLANCE).forEach(allocation -> show(allocation, shown));
    } while (latest.isDraining());
    String outcome = latest.json().get("LastDrain").get("Status").asText();
    if (!outcome.equals("complete")) {
      throw new CommandException(
          outcome.isEmpty() ? "the node is not draining" : "the drain was cancelled");
    }
    out().line("Node ", node.name(), " is drained");
    return OK;
  }

  /** Says when one is told to stop, and when one that was seen alive has ended. */
  private void show(Allocation allocation, Map<String, String> shown) {
    if (allocation.hasEnded() && !shown.containsKey(allocation.id())) {
      return;
    }
    String going = allocation.desiredStatus().equals("run") ? "" : "stopping";
    String state = allocation.hasEnded() ? allocation.status() : going;
    if (!state.equals(shown.put(allocation.id(), state)) && !state.isEmpty()) {
      out().line("  ", tables().id(allocation.id()), " (", allocation.name(), ") is ", state);
    }
  }
}
