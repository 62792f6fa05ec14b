package dev.davit.hook.consul.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.data.Data;
import dev.davit.hook.consul.client.Address;
import dev.davit.hook.consul.client.Call;
import dev.davit.hook.consul.client.Consul;
import dev.davit.hook.consul.client.Settings;
import dev.davit.testing.PaddedAnswers;
import dev.davit.testkit.FakeHookContext;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Each limit at its value, and one past it. */
@Timeout(120)
class EdgesTest {
  @Test
  void anAnswerHas64Mebibytes() throws Exception {
    try (PaddedAnswers server = new PaddedAnswers("{\"a\": \"b\"}")) {
      Data settings =
          Data.EMPTY
              .with("address", server.address())
              .with("timeout", "60s")
              .with("sync_interval", "1s");
      Consul consul = new Consul(Settings.read(settings, Map.of()));

      server.padTo((64 << 20) + 1);
      assertThatThrownBy(() -> consul.send(Call.get("a")))
          .hasMessageContaining("larger than 67108864 bytes");
      server.padTo(64 << 20);
      assertThat(consul.send(Call.get("a")).object().text("a")).isEqualTo("b");
    }
  }

  @Test
  void aSocketCarries128ConnectionsAndTheNextWaitsItsTurn(@TempDir Path folder) throws Exception {
    Path socket = Files.createDirectories(folder.resolve("alloc/tmp")).resolve("s");
    FakeHookContext context = new FakeHookContext(folder);
    List<Closeable> open = new ArrayList<>();
    try (ServerSocket consul = new ServerSocket(0, 0, InetAddress.getByName("127.0.0.1"))) {
      open.add(
          SocketRelay.open(
                  context, "s", () -> new Address("127.0.0.1", consul.getLocalPort(), false))
              ::close);
      consul.setSoTimeout(60_000);
      for (int number = 1; number <= 128; number++) {
        open.add(send(socket, number));
        Socket served = consul.accept();
        open.add(served);
        assertThat(served.getInputStream().read()).isEqualTo(number);
      }

      open.add(send(socket, 129));
      consul.setSoTimeout(200);
      assertThatThrownBy(consul::accept).isInstanceOf(SocketTimeoutException.class);

      open.get(open.size() - 2).close();
      consul.setSoTimeout(60_000);
      try (Socket served = consul.accept()) {
        assertThat(served.getInputStream().read()).isEqualTo(129);
      }
    } finally {
      for (Closeable one : open) {
        one.close();
      }
      context.endThreads();
    }
  }

  private static SocketChannel send(Path socket, int oneByte) throws IOException {
    SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(socket));
    channel.write(ByteBuffer.wrap(new byte[] {(byte) oneByte}));
    return channel;
  }
}
