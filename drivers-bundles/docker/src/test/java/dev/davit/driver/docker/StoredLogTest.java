package dev.davit.driver.docker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.driver.LogTarget;
import dev.davit.api.files.Directory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoredLogTest {
  private record Line(int stream, long nanos, String text) {
    LogEntries.Entry entry() {
      return new LogEntries.Entry(stream, nanos, UTF_8.encode(text));
    }
  }

  @TempDir Path folder;

  @Test
  void storesEachByteOnceWhereverItIsCutOff() throws IOException {
    for (int seed = 0; seed < 10; seed++) {
      Random random = new Random(seed);
      Path logs = Files.createDirectory(folder.resolve("logs" + seed));
      Path position = folder.resolve("position" + seed);
      LogTarget target = LogTarget.of("", "t", 1000, 2000);
      List<Line> lines = new ArrayList<>();
      for (long time = 1; lines.size() < 1500; time += random.nextInt(2)) {
        lines.add(new Line(random.nextInt(2), time, lines.size() + "\n"));
      }
      for (int reached = 0; reached < lines.size(); ) {
        reached = Math.min(reached + random.nextInt(400), lines.size());
        byte[] lastSaved;
        try (StoredLog stored = new StoredLog(Directory.of(logs), target, position)) {
          for (Line line : lines.subList(0, reached)) {
            stored.offer(line.entry());
          }
          lastSaved = Files.readAllBytes(position);
        }
        if (random.nextBoolean()) {
          Files.write(position, lastSaved); // As if the agent had been killed.
        }
      }
      for (int stream : List.of(Frame.STDOUT, Frame.STDERR)) {
        String wanted =
            lines.stream()
                .filter(line -> line.stream() == stream)
                .map(Line::text)
                .collect(Collectors.joining());
        String stem = stream == Frame.STDOUT ? "t.stdout." : "t.stderr.";
        assertThat(
                Files.readString(logs.resolve(stem + 0)) + Files.readString(logs.resolve(stem + 1)))
            .isEqualTo(wanted);
      }
    }
  }

  @Test
  void aNewerPositionIsRefusedAndLeftAlone() throws IOException {
    byte[] newer = {0, 0, 0, 0, 0, 0, 0, 2, 42};
    Path position = Files.write(folder.resolve("position"), newer);
    LogTarget target = LogTarget.of("", "t", 2, 4);
    assertThatThrownBy(() -> new StoredLog(Directory.of(folder), target, position))
        .hasMessageContaining("newer docker driver");
    assertThat(position).hasBinaryContent(newer);
  }

  @Test
  void keepsOnlyTheLastFilesAndWritesThroughNoLink() throws IOException {
    Path logs = Files.createDirectory(folder.resolve("logs"));
    Path marker = Files.writeString(folder.resolve("marker"), "untouched");
    Files.createSymbolicLink(logs.resolve("t.stdout.0"), marker);
    try (StoredLog stored =
        new StoredLog(
            Directory.of(logs), LogTarget.of("", "t", 2, 4), folder.resolve("position"))) {
      Files.createSymbolicLink(logs.resolve("t.stdout.2"), marker);
      for (int time = 1; time <= 4; time++) {
        stored.offer(new Line(Frame.STDOUT, time, "no" + time).entry());
      }
    }
    assertThat(Directory.of(logs).list(""))
        .containsExactly("t.stderr.0", "t.stdout.2", "t.stdout.3");
    assertThat(logs.resolve("t.stdout.2")).hasContent("no3");
    assertThat(marker).hasContent("untouched");
  }
}
