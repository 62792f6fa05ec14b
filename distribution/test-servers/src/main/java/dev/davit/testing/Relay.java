package dev.davit.testing;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Carries the connections to a loopback port into or out of a {@link NetworkNamespace}. */
final class Relay {
  interface Target {
    SocketChannel connect() throws IOException;
  }

  private final ServerSocketChannel listener;
  private final int port;
  private final Set<SocketChannel> open = ConcurrentHashMap.newKeySet();

  Relay(ServerSocketChannel listener, int port) throws IOException {
    this.listener = listener.bind(loopback(port), 1024);
    this.port = listener.socket().getLocalPort();
  }

  static InetSocketAddress loopback(int port) {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
  }

  static SocketChannel connected(SocketChannel socket, InetSocketAddress to) throws IOException {
    socket.socket().setTcpNoDelay(true);
    socket.connect(to); // Which closes it if it fails.
    return socket;
  }

  int port() {
    return port;
  }

  void forward(Target target) {
    Thread.startVirtualThread(
        () -> {
          try {
            while (true) {
              SocketChannel client = listener.accept();
              Thread.startVirtualThread(() -> carry(client, target));
            }
          } catch (IOException _) {
            // It has been closed.
          }
        });
  }

  private void carry(SocketChannel client, Target target) {
    open.add(client);
    try (client;
        SocketChannel server = target.connect()) {
      client.socket().setTcpNoDelay(true);
      Thread answers = Thread.startVirtualThread(() -> copy(server, client));
      copy(client, server);
      answers.join();
    } catch (IOException | InterruptedException _) {
      // The client sees its connection end.
    } finally {
      open.remove(client);
    }
  }

  private static void copy(SocketChannel from, SocketChannel to) {
    ByteBuffer buffer = ByteBuffer.allocate(16 * 1024);
    try {
      while (from.read(buffer.clear()) >= 0) {
        // On a virtual thread, even a blocking channel may take only a part.
        for (buffer.flip(); buffer.hasRemaining(); ) {
          to.write(buffer);
        }
      }
      to.shutdownOutput();
    } catch (IOException _) {
      closeQuietly(from);
      closeQuietly(to);
    }
  }

  void close() {
    closeQuietly(listener);
    open.forEach(Relay::closeQuietly);
  }

  private static void closeQuietly(Closeable socket) {
    try {
      socket.close();
    } catch (IOException _) {
      // It is of no more use either way.
    }
  }
}
