package dev.davit.hook.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.testkit.FakeHookContext;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WishTest {
  @TempDir Path folder;

  private Wish wish(String hostname) throws Exception {
    FakeHookContext group =
        new FakeHookContext(folder)
            .withGroup("network", List.of(Map.of("mode", "bridge", "hostname", hostname)));
    return new Wish(group.allocation(), group.environment());
  }

  @Test
  void aHostnameHasAtMost64Characters() throws Exception {
    assertThat(wish("a".repeat(64)).hostname()).contains("a".repeat(64));
    assertThatThrownBy(wish("a".repeat(65))::hostname).hasMessageContaining("at most 64");
  }
}
