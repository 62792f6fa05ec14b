package dev.davit.why;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * How something stands, and why.
 *
 * @param status Nomad's job status or client status
 * @param summary one sentence
 * @param reasons none if nothing waits and nothing has failed
 */
public record Explanation(Subject subject, String status, String summary, List<Reason> reasons) {
  /**
   * One thing that waits or went wrong.
   *
   * @param allocationId empty if it is about the job
   * @param task empty if it is about no one task
   * @param stderr the last lines that the task wrote there, if they may tell more
   */
  public record Reason(String allocationId, String task, String message, List<String> stderr) {
    static Reason ofJob(String message) {
      return new Reason("", "", message, List.of());
    }
  }

  /** For a terminal. It does not end in a line break. */
  public String text() {
    List<String> lines = new ArrayList<>(List.of(summary));
    for (Reason reason : reasons) {
      boolean named = subject instanceof Subject.OfJob && !reason.allocationId().isEmpty();
      lines.add(
          "  " + (named ? Words.shortId(reason.allocationId()) + ": " : "") + reason.message());
      reason.stderr().forEach(line -> lines.add("    stderr | " + line));
    }
    if (reasons.isEmpty()) {
      lines.add("  Nothing is waiting, and nothing has failed.");
    }
    return lines.stream().map(Words::printable).collect(Collectors.joining("\n"));
  }
}
