package dev.davit.api.files;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.driver.LogTarget;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogReaderTest {
  @TempDir Path allocation;
  private LogReader reader;

  @BeforeEach
  void create() {
    reader =
        LogReader.of(Directory.of(allocation), LogTarget.of("logs", "t", 9, 9), LogReader.STDOUT);
  }

  private Path append(String name, String text) throws IOException {
    Path logs = Files.createDirectories(allocation.resolve("logs"));
    return Files.writeString(logs.resolve(name), text, CREATE, APPEND);
  }

  private String rest() throws IOException {
    StringBuilder text = new StringBuilder();
    ByteBuffer buffer = ByteBuffer.allocate(2);
    while (reader.read(buffer.clear()) > 0) {
      text.append(new String(buffer.array(), 0, buffer.position()));
    }
    return text.toString();
  }

  @Test
  void givesWhatIsNewAcrossRotation() throws IOException {
    assertThat(rest()).isEmpty();
    Path first = append("t.stdout.0", "abc");
    assertThat(rest()).isEqualTo("abc");
    append("t.stdout.0", "d");
    append("t.stdout.1", "");
    Path third = append("t.stdout.2", "e");
    assertThat(rest()).isEqualTo("de");
    Files.delete(first);
    Files.delete(third);
    append("t.stdout.7", "fg");
    assertThat(rest()).isEqualTo("fg");
    assertThat(reader.file() + "@" + reader.offset()).isEqualTo("logs/t.stdout.7@2");
  }

  @Test
  void seeksFromEitherEndAmongItsOwnFiles() throws IOException {
    append("t.stdout.9", "abc");
    append("t.stdout.10", "def");
    append("t.stderr.9", "other");
    append("t.stdout.9.stdout.0", "other");
    for (int bytes = 0; bytes < 9; bytes++) {
      reader.seekFromStart(bytes);
      assertThat(reader.available()).isEqualTo(Math.max(6 - bytes, 0));
      assertThat(rest()).isEqualTo("abcdef".substring(Math.min(bytes, 6)));
      reader.seekFromEnd(bytes);
      assertThat(rest()).isEqualTo("abcdef".substring(Math.max(6 - bytes, 0)));
    }
  }

  @Test
  void startsOverInATruncatedFile() throws IOException {
    Path file = append("t.stdout.0", "abc");
    assertThat(rest()).isEqualTo("abc");
    Files.writeString(file, "x");
    assertThat(rest()).isEqualTo("x");
  }
}
