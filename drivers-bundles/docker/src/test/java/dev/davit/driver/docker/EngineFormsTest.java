package dev.davit.driver.docker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.davit.api.data.Data;
import dev.davit.api.driver.Usage;
import dev.davit.wire.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What differs between engines, and so cannot all be shown by the one that the tests start. */
class EngineFormsTest {
  @Test
  void agreesOnAVersion() throws IOException {
    assertThat(Engine.agree("1.12", "1.41")).isEqualTo(41);
    assertThat(Engine.agree("1.24", "1.51")).isEqualTo(44);
    assertThat(Engine.agree("1.47", "1.55")).isEqualTo(47);
    assertThatIOException()
        .isThrownBy(() -> Engine.agree("1.12", "1.39"))
        .withMessageContaining("19.03");
  }

  @Test
  void readsImageNames() {
    Map.of(
            "redis", "docker.io redis:latest",
            "team/app:1.0", "docker.io team/app:1.0",
            "https://host.test:5000/a/b", "host.test:5000 host.test:5000/a/b:latest",
            "localhost/a:1@sha256:0f", "localhost localhost/a@sha256:0f")
        .forEach(
            (written, meant) -> {
              ImageName name = ImageName.parse(written);
              assertThat(name.registry() + " " + name.reference()).isEqualTo(meant);
            });
    for (String wrong : List.of("", "a/../b", "a?b", "/a", "a:")) {
      assertThatIllegalArgumentException().isThrownBy(() -> ImageName.parse(wrong));
    }
  }

  @Test
  void findsTheEngine() {
    Map<String, String> environment =
        Map.of("DOCKER_HOST", "tcp://[::1]:1", "DOCKER_CERT_PATH", "/c");
    assertThat(EngineAddress.of(Data.EMPTY, Map.of()).socket())
        .hasValue(Path.of("/var/run/docker.sock"));
    assertThat(EngineAddress.of(Data.EMPTY, environment).tls().text("ca")).isEqualTo("/c/ca.pem");
    assertThat(EngineAddress.of(Data.EMPTY.with("endpoint", "unix:///s"), environment))
        .isEqualTo(new EngineAddress("unix:///s", Data.EMPTY));
    for (String wrong : List.of("ssh://host", "tcp://host:65536", "tcp://[host]", "unix://s")) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> EngineAddress.of(Data.EMPTY.with("endpoint", wrong), Map.of()))
          .withMessageContaining(wrong);
    }
  }

  @Test
  void refusesAHoldersImageThatIsNoneAtTheStart() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Settings.of(Data.EMPTY.with("infra_image", "a b"), Map.of()))
        .withMessageContaining("\"a b\"");
  }

  @Test
  void readsTheCountersOfCgroupV2() {
    Usage usage =
        Statistics.read(json("{'memory_stats': {'usage': 9, 'stats': {'anon': 5, 'file': 3}}}"));
    assertThat(usage.measured()).containsExactly(Usage.MEMORY, Usage.RSS, Usage.CACHE);
    assertThat(usage.get(Usage.RSS)).isEqualTo(5);
  }

  @Test
  void sumsUpAPullsProgress() {
    Pull pull = new Pull(null, ImageName.parse("app"), Data.EMPTY);
    pull.note(json("{'id': 'a', 'status': 'Already exists'}"));
    pull.note(
        json(
            "{'id': 'b', 'status': 'Downloading', 'progressDetail': {'current': 1048576, 'total': 4194304}}"));
    assertThat(pull.progress()).isEqualTo("1 of 2 layers, 1 of 4 MiB");
  }

  private static Data json(String text) {
    return Json.readObject(text.replace('\'', '"').getBytes(UTF_8)).orElseThrow();
  }
}
