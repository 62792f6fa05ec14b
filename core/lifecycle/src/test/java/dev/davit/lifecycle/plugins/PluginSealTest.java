package dev.davit.lifecycle.plugins;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.store.KeyFile;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginSealTest {
  @TempDir private Path folder;

  private PluginSeal of(String key, String plugin) {
    return new PluginSeal(new KeyFile(folder.resolve(key)), plugin);
  }

  @Test
  void onlyTheSamePluginWithTheSameKeyOpensWhatIsWhole() throws Exception {
    byte[] secret = "hunter2".getBytes(UTF_8);
    byte[] sealed = of("key", "a").seal(secret);

    assertThat(of("key", "a").unseal(sealed).orElseThrow()).isEqualTo(secret);
    assertThat(of("key", "b").unseal(sealed)).isEmpty();
    assertThat(of("other", "a").unseal(sealed)).isEmpty();
    for (int length = 0; length < sealed.length - 2; length++) {
      assertThat(of("key", "a").unseal(Arrays.copyOf(sealed, length))).isEmpty();
    }
  }

  @Test
  void aNewerFormatIsNotTakenForDamage() {
    assertThatThrownBy(() -> of("key", "a").unseal("2 of any shape".getBytes(UTF_8)))
        .hasMessageContaining("newer Davit");
  }
}
