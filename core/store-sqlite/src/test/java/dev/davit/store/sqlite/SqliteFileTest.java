package dev.davit.store.sqlite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.store.LocalDatabase;
import dev.davit.store.StoreException;
import dev.davit.testing.Needs;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class SqliteFileTest {
  @TempDir Path folder;
  @TempDir Path scratch;

  @ParameterizedTest
  @ValueSource(strings = {"a b ", "what?mode=memory&x=%41#top", "données 日本😀", "new/deep"})
  void anyFolderGetsItsOwnPrivateFiles(String name) throws IOException {
    Path dataDir = folder.resolve(name);
    try (LocalDatabase database = new SqliteDatabases(dataDir).open("journal.db")) {
      database.write(Map.of("b", new byte[] {1}, "a", new byte[] {2}, "c", new byte[1]), Set.of());
      database.write(Map.of("b", new byte[] {3}), Set.of("b", "c", "absent"));
      try (Stream<Path> files = Files.walk(folder).filter(Files::isRegularFile)) {
        assertThat(files)
            .containsExactlyInAnyOrder(
                dataDir.resolve("journal.db"), dataDir.resolve("journal.db-wal"))
            .allSatisfy(
                file ->
                    assertThat(Files.getPosixFilePermissions(file))
                        .isEqualTo(PosixFilePermissions.fromString("rw-------")));
      }
    }
    try (LocalDatabase database = new SqliteDatabases(dataDir).open("journal.db")) {
      assertThat(database.load().keySet()).containsExactly("a", "b");
      assertThat(database.load().get("b")).containsExactly(3);
    }
  }

  @Test
  void aFileNameIsNotAPath() {
    assertThatThrownBy(() -> new SqliteDatabases(folder).open("../test.db"))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void aNewerFormatIsRefusedAndLeftAsItIs() throws Exception {
    Path file = folder.resolve(Writer.FILE);
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file)) {
      connection.createStatement().execute("PRAGMA user_version = 2");
    }
    byte[] before = Files.readAllBytes(file);

    assertThatThrownBy(this::open).hasMessageContaining("has format 2");
    assertThat(file).hasBinaryContent(before);
  }

  @Test
  void anotherKindOfFileIsRefusedAndLeftAsItIs() throws IOException {
    Path file = Files.writeString(folder.resolve(Writer.FILE), "some text ".repeat(100));

    assertThatThrownBy(this::open)
        .isInstanceOf(StoreException.class)
        .hasMessageEndingWith("damaged");
    assertThat(file).hasContent("some text ".repeat(100));
  }

  @Test
  void aWriterKeepsOthersOutAndWhatItAcknowledgedSurvivesItsKilling() throws Exception {
    Process writer = start(List.of(), "forever");
    int acknowledged;
    try {
      BufferedReader output = writer.inputReader();
      assertThat(output.lines().limit(20)).hasSize(20);
      assertThatThrownBy(this::open).hasMessageContaining("another agent");
      writer.toHandle().destroyForcibly();
      acknowledged = 20 + (int) output.lines().count();
    } finally {
      writer.destroyForcibly().waitFor();
    }
    try (LocalDatabase database = open()) {
      Map<String, byte[]> found = database.load();
      assertThat(found.size()).isIn(2 * acknowledged, 2 * acknowledged + 2);
      assertThat(found.keySet()).contains("a0", "b" + (acknowledged - 1));
    }
  }

  @Test
  void aFullDiskRefusesWritesUntilThereIsRoom() throws Exception {
    List<String> onSmallDisk =
        List.of(
            "unshare",
            "-m",
            "sh",
            "-c",
            "mount -t tmpfs -o size=1m x \"$0\" && exec \"$@\"",
            folder.toString());
    Needs.that(
        new ProcessBuilder("sh", "-c", "unshare -m true").start().waitFor() == 0,
        "root and unshare, to mount a small disk");
    Process writer = start(onSmallDisk, "fill");
    try {
      String refusal = "cannot write to " + folder.resolve(Writer.FILE) + ": the disk is full";
      assertThat(writer.inputReader().lines())
          .containsExactly(refusal, refusal, "lost or extra: 0");
    } finally {
      writer.destroyForcibly().waitFor();
    }
  }

  private LocalDatabase open() {
    return new SqliteDatabases(folder).open(Writer.FILE);
  }

  private Process start(List<String> prefix, String mode) throws IOException {
    List<String> command = new ArrayList<>(prefix);
    command.addAll(
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "--enable-native-access=ALL-UNNAMED",
            "-XX:-UsePerfData",
            "-Dorg.sqlite.tmpdir=" + scratch,
            "-cp",
            System.getProperty("java.class.path"),
            Writer.class.getName(),
            mode,
            folder.toString()));
    return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
  }
}
