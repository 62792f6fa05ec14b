package dev.davit.why;

import dev.davit.api.EventTypes;
import dev.davit.api.files.LogReader;
import dev.davit.store.TaskEvent;
import dev.davit.store.TaskStatus;
import dev.davit.why.Explanation.Reason;
import java.io.IOException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads from a task's events what holds it up, or what went wrong. */
record TaskReasons(Evidence evidence, String allocationId, String name, TaskStatus status) {
  private static final int STDERR_LINES = 5;

  /** Events that end a run or a try at one, or call for its end. */
  private static final Set<String> CAUSES =
      Set.of(
          EventTypes.TERMINATED,
          EventTypes.DRIVER_FAILURE,
          EventTypes.HOOK_FAILED,
          EventTypes.FAILED_VALIDATION,
          EventTypes.SETUP_FAILURE);

  /** The drivers and hooks that it has waited for, and that are still away. */
  List<Reason> missingPlugins() {
    boolean local = evidence.node().allocation(allocationId).isPresent();
    Map<String, Reason> byPlugin = new LinkedHashMap<>();
    for (TaskEvent event : local ? eventsSinceLastRun() : List.of(status.events().getLast())) {
      if (event.type().equals(EventTypes.WAITING_FOR_PLUGIN)) {
        String plugin = event.details().getOrDefault("plugin", "");
        String waited = "has waited " + evidence.since(event.time());
        Optional<String> text =
            local
                ? evidence
                    .missing()
                    .apply(plugin)
                    .map(it -> waited + " for \"" + plugin + "\": " + it)
                : Optional.of(waited + ": " + event.message());
        text.ifPresent(it -> byPlugin.put(plugin, reason(it, List.of())));
      }
    }
    return List.copyOf(byPlugin.values());
  }

  /** What a hook has said that it waits for. */
  Optional<Reason> hooksWait() {
    return Optional.of(status.events().getLast())
        .filter(last -> last.type().equals(EventTypes.WAITING))
        .map(last -> reason("waits: " + last.message(), List.of()));
  }

  private List<TaskEvent> eventsSinceLastRun() {
    return status.events().reversed().stream()
        .takeWhile(event -> !event.type().equals(EventTypes.STARTED))
        .toList()
        .reversed();
  }

  /** Its failure, its stop, or its restarts. */
  Optional<Reason> trouble() {
    if (status.phase() == TaskStatus.Phase.DEAD) {
      return status.failed() ? Optional.of(failure()) : Optional.empty();
    }
    return latest(EventTypes.KILLING)
        .map(
            kill ->
                reason(
                    "has been stopping for " + evidence.since(kill.time()) + ": " + kill.message(),
                    List.of()))
        .or(() -> latest(EventTypes.RESTARTING).map(this::restart));
  }

  private Reason failure() {
    TaskEvent fatal =
        status.events().stream()
            .filter(TaskEvent::failsTask)
            .findFirst()
            .orElse(status.events().getLast());
    String failed = "failed " + evidence.since(fatal.time()) + " ago: ";
    if (!fatal.type().equals(EventTypes.NOT_RESTARTING)) {
      return reason(failed + fatal.message(), stderr());
    }
    String cause = causeOf(fatal).map(text -> sentence(text) + " ").orElse("");
    return reason(failed + cause + fatal.message(), stderr());
  }

  private Reason restart(TaskEvent restarting) {
    long delay = Long.parseLong(restarting.details().getOrDefault("start_delay", "0"));
    Instant due = restarting.time().plusNanos(delay);
    String ended = "ended " + evidence.since(restarting.time()) + " ago";
    String cause = causeOf(restarting).map(text -> ": " + text).orElse("");
    String policy = restarting.details().getOrDefault("restart_reason", "");
    return due.isAfter(evidence.now())
        ? reason(
            sentence(ended + cause)
                + " It starts again in "
                + evidence.until(due)
                + " ("
                + policy
                + ")",
            stderr())
        : reason(
            "has had "
                + Words.count(status.restarts(), "restart")
                + "; its previous try "
                + ended
                + cause,
            stderr());
  }

  /** What led to a decision on restarting: a request for it, or else the end of the try. */
  private Optional<String> causeOf(TaskEvent decision) {
    List<TaskEvent> sameTry =
        status.events().subList(0, status.events().lastIndexOf(decision)).reversed().stream()
            .takeWhile(event -> !event.type().equals(EventTypes.RESTARTING))
            .toList();
    return sameTry.stream()
        .filter(event -> event.type().equals(EventTypes.RESTART_SIGNALED))
        .findFirst()
        .or(() -> sameTry.stream().filter(event -> CAUSES.contains(event.type())).findFirst())
        .map(TaskEvent::message);
  }

  private Optional<TaskEvent> latest(String type) {
    return status.events().reversed().stream().filter(it -> it.type().equals(type)).findFirst();
  }

  private List<String> stderr() {
    Optional<LogReader> reader =
        evidence
            .node()
            .allocation(allocationId)
            .flatMap(
                local ->
                    local
                        .logs(name)
                        .map(target -> LogReader.of(local.directory(), target, LogReader.STDERR)));
    try {
      return reader.isPresent() ? LogTail.lastLines(reader.get(), STDERR_LINES) : List.of();
    } catch (IOException e) {
      return List.of("(cannot be read: " + e.getMessage() + ")");
    }
  }

  Reason reason(String predicate, List<String> stderr) {
    return new Reason(allocationId, name, sentence("Task \"" + name + "\" " + predicate), stderr);
  }

  static String sentence(String text) {
    return text.endsWith(".") ? text : text + ".";
  }
}
