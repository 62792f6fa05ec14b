package dev.davit.store.etcd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.data.Data;
import dev.davit.config.EtcdConfig;
import dev.davit.testing.PaddedAnswers;
import java.net.URI;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Each limit at its value, and one past it. */
class EdgesTest {
  @Test
  @EnabledIfSystemProperty(named = "limits.large", matches = "true")
  void anAnswerHasAGibibyte() throws Exception {
    try (PaddedAnswers etcd = new PaddedAnswers("{\"a\": \"b\"}")) {
      Server server = new Server(URI.create("http://" + etcd.address()), EtcdConfig.Tls.DEFAULT);
      Duration patience = Duration.ofMinutes(2);

      etcd.padTo((1 << 30) + 1);
      assertThatThrownBy(() -> server.call("kv/range", Data.EMPTY, "", patience))
          .isInstanceOf(EtcdException.class)
          .hasMessage("etcd's answer is larger than 1 GiB");
      etcd.padTo(1 << 30);
      assertThat(server.call("kv/range", Data.EMPTY, "", patience).text("a")).isEqualTo("b");
    }
  }
}
