package dev.davit.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeyFileTest {
  private static final byte[] SECRET = "hunter2".getBytes(UTF_8);

  @TempDir Path folder;

  private KeyFile key(String name) {
    return new KeyFile(folder.resolve(name));
  }

  @Test
  void whatWasSealedOpensWithTheSameFileLater() throws IOException {
    Sealed sealed = key("a").seal(SECRET, "row");

    assertThat(key("a").open(sealed, "row")).isEqualTo(SECRET);
    assertThat(key("a").seal(SECRET, "row")).isNotEqualTo(sealed);
    assertThat(Files.getPosixFilePermissions(folder.resolve("a")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void aRecordThatWasMovedOrCutIsDamaged() {
    Sealed sealed = key("a").seal(SECRET, "row");

    assertThatThrownBy(() -> key("a").open(sealed, "other")).hasMessageContaining("damaged");
    for (int length : new int[] {0, 5, 16, 24}) {
      Sealed cut = new Sealed(sealed.keyId(), sealed.text().substring(0, length));
      assertThatThrownBy(() -> key("a").open(cut, "row")).hasMessageContaining("damaged");
    }
  }

  @Test
  void aMissingOrWrongKeyIsNamedAndNotReplaced() {
    Sealed sealed = key("a").seal(SECRET, "row");
    key("b").seal(SECRET, "row");

    assertThatThrownBy(() -> key("b").open(sealed, "row"))
        .hasMessageContaining("put that one back");
    assertThatThrownBy(() -> key("c").open(sealed, "row")).hasMessageContaining("is missing");
    assertThat(folder.resolve("c")).doesNotExist();
  }
}
