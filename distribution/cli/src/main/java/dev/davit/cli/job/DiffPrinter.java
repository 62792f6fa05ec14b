package dev.davit.cli.job;

import dev.davit.cli.console.Output;
import dev.davit.cli.console.Style;
import dev.davit.client.Diff;
import dev.davit.client.Json;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Prints how a job differs, as an outline. */
final class DiffPrinter {
  private final Output out;
  private final boolean verbose;

  /** Unless verbose, the content of a group or task that is new or gone as a whole is left out. */
  DiffPrinter(Output out, boolean verbose) {
    this.out = out;
    this.verbose = verbose;
  }

  void print(Diff job) {
    line(0, job, "Job: " + quoted(job.name()));
    if (isDetailed(job)) {
      content(1, job);
    }
    for (Diff group : job.groups()) {
      String updates =
          new TreeMap<>(group.updates())
              .entrySet().stream()
                  .map(update -> update.getValue() + " " + update.getKey())
                  .collect(Collectors.joining(", "));
      line(
          0,
          group,
          "Task Group: " + quoted(group.name()) + (updates.isEmpty() ? "" : " (" + updates + ")"));
      if (isDetailed(group)) {
        content(1, group);
      }
      for (Diff task : group.tasks()) {
        line(1, task, "Task: " + quoted(task.name()));
        if (isDetailed(task)) {
          content(2, task);
        }
      }
    }
  }

  private boolean isDetailed(Diff diff) {
    return verbose || diff.type().equals("Edited");
  }

  private void content(int depth, Diff owner) {
    for (Diff field : owner.fields()) {
      String value =
          switch (field.type()) {
            case "Edited" -> quoted(field.oldValue()) + " => " + quoted(field.newValue());
            case "Deleted" -> quoted(field.oldValue());
            default -> quoted(field.newValue());
          };
      line(depth, field, field.name() + ": " + value);
    }
    for (Diff block : owner.blocks()) {
      line(depth, block, block.name() + " {");
      content(depth + 1, block);
      out.line("  ".repeat(depth), "    }");
    }
  }

  private void line(int depth, Diff diff, String text) {
    Style.Styled mark =
        switch (diff.type()) {
          case "Added" -> Style.GREEN.of("+   ");
          case "Deleted" -> Style.RED.of("-   ");
          case "Edited" -> Style.YELLOW.of("+/- ");
          default -> Style.PLAIN.of("    ");
        };
    String notes = String.join(", ", diff.annotations());
    out.line(
        "  ".repeat(depth), mark, text, notes.isEmpty() ? "" : Style.CYAN.of(" (" + notes + ")"));
  }

  private static String quoted(String text) {
    return Json.of(text).toString();
  }
}
