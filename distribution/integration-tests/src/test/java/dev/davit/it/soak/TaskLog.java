package dev.davit.it.soak;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Follows a task's output through its rotating files. Each line names the run that wrote it, and is
 * numbered within that run. Lines are longer than a block, so that none fits on a full disk.
 */
final class TaskLog {
  static final int PADDING = 5000;

  private static final Pattern LINE =
      Pattern.compile("<(\\S{36}) (\\d+) (\\d+) (\\S*) (\\S*) 0{" + PADDING + "}>\n");

  record Line(String run, int number, int generation, String token, String values) {}

  private final TaskId task;
  private final Path folder;
  private final Set<String> runs = new HashSet<>();
  private final Set<String> tokens;
  private int index;
  private long offset;
  private String unread = "";
  private Line last = new Line("", 0, 0, "", "");
  private int lines;

  /** The tokens that it sees are added to the set. */
  TaskLog(Path dataDir, TaskId task, Set<String> tokens) {
    this.task = task;
    this.folder = dataDir.resolve("alloc").resolve(task.allocation()).resolve("alloc/logs");
    this.tokens = tokens;
  }

  void follow(Round round) throws IOException {
    while (Files.exists(file(index))) {
      boolean rotated = Files.exists(file(index + 1));
      try (InputStream input = Files.newInputStream(file(index))) {
        input.skipNBytes(offset);
        byte[] more = input.readAllBytes();
        offset += more.length;
        parse(unread + new String(more, ISO_8859_1), round);
      }
      if (!rotated) {
        return;
      }
      index++;
      offset = 0;
    }
  }

  private Path file(int number) {
    return folder.resolve(task.name() + ".stdout." + number);
  }

  private void parse(String text, Round round) {
    int end = 0;
    for (Matcher found = LINE.matcher(text); found.find(); end = found.end()) {
      Line line =
          new Line(
              found.group(1),
              Integer.parseInt(found.group(2)),
              Integer.parseInt(found.group(3)),
              found.group(4),
              found.group(5));
      accept(line, found.start() - end, round);
    }
    unread = text.substring(end);
  }

  /** A run that was killed may have left half a line. */
  private void accept(Line line, int strayBytes, Round round) {
    boolean sameRun = line.run.equals(last.run);
    if (!sameRun) {
      Violation.unless(runs.add(line.run), "%s runs twice at once", task);
      Violation.unless(
          runs.size() == 1 || round.hasEnded(task), "%s was started again for no reason", task);
    }
    int expected = sameRun ? last.number + 1 : 1;
    Violation.unless(
        mayDrop(round)
            ? line.number >= expected
            : line.number == expected && (strayBytes == 0 || !sameRun),
        "%s has line %d, after %d stray bytes, in place of line %d",
        task,
        line.number,
        strayBytes,
        expected);
    tokens.add(line.token);
    last = line;
    lines++;
  }

  /** A shim drops output while the disk is full. A container's waits in the engine. */
  boolean mayDrop(Round round) {
    return round.has(Fault.DISK) && !task.isContainer();
  }

  Line last() {
    return last;
  }

  int lines() {
    return lines;
  }

  int runs() {
    return runs.size();
  }
}
