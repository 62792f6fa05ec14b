package dev.davit.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.config.ShellWire;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ListenerTest {
  @TempDir Path dataDir;

  /** The connection is at a different step of being taken in each round. */
  @Test
  @Timeout(60)
  void closingEndsAConnectionThatIsJustComing() throws Exception {
    Path socket = dataDir.resolve(ShellWire.FOLDER).resolve(ShellWire.SOCKET);
    for (int round = 0; round < 1000; round++) {
      Listener listener = Listener.open(dataDir, new Gogo(null, null));
      try (SocketChannel client = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
        listener.close();
        assertThat(ends(client)).isTrue();
      }
    }
  }

  private static boolean ends(SocketChannel client) {
    try {
      return client.read(ByteBuffer.allocate(1)) < 0;
    } catch (IOException _) {
      // One that was still in the queue is reset.
      return !Thread.currentThread().isInterrupted();
    }
  }
}
