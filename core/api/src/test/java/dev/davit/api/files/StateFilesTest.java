package dev.davit.api.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StateFilesTest {
  @TempDir Path root;

  @Test
  void keepsTheLastWholeWriteInAPrivateFolder() throws IOException {
    Path folder = root.resolve("a/b");
    StateFiles files = StateFiles.in(folder);
    assertThat(files.names()).isEmpty();
    assertThat(files.read("one")).isEmpty();
    files.delete("one");

    files.write("one", new byte[] {1, 2});
    Files.write(folder.resolve("one.draft"), new byte[] {9, 9, 9});
    assertThat(files.names()).containsExactly("one");
    assertThat(files.read("one")).contains(new byte[] {1, 2});
    files.write("one", new byte[] {3});
    assertThat(files.read("one")).contains(new byte[] {3});
    assertThat((int) Files.getAttribute(folder, "unix:mode") & 0777).isEqualTo(0700);

    Files.write(folder.resolve("one.draft"), new byte[] {9});
    files.delete("one");
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "..", "../out", "a.draft"})
  void refusesWhatIsNoPlainName(String name) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> StateFiles.in(root.resolve("a")).write(name, new byte[0]));
    assertThat(root).isEmptyDirectory();
  }
}
