package com.example.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.testkit.FakePluginContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutboxTest {
  @TempDir Path folder;
  @AutoClose final Receiver receiver = new Receiver();
  private FakePluginContext node;

  OutboxTest() throws Exception {}

  @BeforeEach
  void makeNode() {
    node = new FakePluginContext(folder);
  }

  @Test
  void keepsNoSecretInPlainText() throws Exception {
    add("/secret", "");

    assertThat(folder.resolve("000000000000000001")).content().doesNotContain("/secret");
  }

  @Test
  void aSuccessorDeliversInOrderWhatAReceiverMissedAndOthersDoNotWait() throws Exception {
    receiver.statusByPath.put("/down", 503);
    add("/down", "één");
    add("/up", "other");
    assertThat(outbox().deliverAll()).isFalse();
    add("/down", "two");
    receiver.statusByPath.clear();

    assertThat(outbox().deliverAll()).isTrue();

    assertThat(receiver.accepted).containsExactly("/up t other", "/down t één", "/down t two");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void dropsWhatIsOldRefusedOrDamaged() throws Exception {
    add("/", "old");
    node.advance(Duration.ofHours(2));
    receiver.statusByPath.put("/gone", 404);
    add("/gone", "refused");
    Files.writeString(folder.resolve("000000000000000007"), "");
    add("/", "good");

    assertThat(outbox().deliverAll()).isTrue();

    assertThat(receiver.accepted).containsExactly("/ t good");
    assertThat(folder).isEmptyDirectory();
  }

  private Outbox outbox() throws Exception {
    return new Outbox(node);
  }

  private void add(String path, String body) throws Exception {
    Instant now = node.clock().instant();
    outbox().add(new Message(receiver.url(path), Map.of("Authorization", "t"), body, now));
  }
}
