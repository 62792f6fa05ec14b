package dev.davit.store.etcd;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/** A way to etcd that a test can cut, or on which it can lose answers. */
final class Detour implements AutoCloseable {
  private final int target;
  private final int port;
  private final Set<Socket> open = ConcurrentHashMap.newKeySet();
  private final Set<Socket> muted = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean loseNext = new AtomicBoolean();
  private volatile ServerSocket listener;
  private volatile CompletableFuture<Void> deaf;

  Detour(URI etcd) throws IOException {
    target = etcd.getPort();
    port = listen(0);
  }

  URI address() {
    return URI.create("http://127.0.0.1:" + port);
  }

  /** The next request arrives, but its connection ends in place of the answer. */
  void loseNextAnswer() {
    loseNext.set(true);
  }

  /** The connections that are open stay so, and carry nothing more. */
  void muteConnections() {
    muted.addAll(open);
  }

  void heal() throws IOException {
    listen(port);
  }

  private int listen(int at) throws IOException {
    ServerSocket socket = new ServerSocket(at, 50, InetAddress.getLoopbackAddress());
    listener = socket;
    deaf = new CompletableFuture<>();
    Thread.startVirtualThread(
        () -> {
          try {
            while (true) {
              Socket client = socket.accept();
              open.add(client);
              Thread.startVirtualThread(() -> carry(client, socket));
            }
          } catch (IOException _) {
            deaf.complete(null);
          }
        });
    return socket.getLocalPort();
  }

  private void carry(Socket client, ServerSocket acceptedBy) {
    boolean lose = loseNext.getAndSet(false);
    try (client;
        Socket server = new Socket(InetAddress.getLoopbackAddress(), target)) {
      client.setTcpNoDelay(true);
      server.setTcpNoDelay(true);
      Thread.startVirtualThread(() -> forward(client, server));
      byte[] buffer = new byte[8192];
      for (int count = server.getInputStream().read(buffer);
          count >= 0 && !lose && !acceptedBy.isClosed();
          count = server.getInputStream().read(buffer)) {
        if (!muted.contains(client)) {
          client.getOutputStream().write(buffer, 0, count);
        }
      }
    } catch (IOException _) {
      // The client sees its connection end.
    } finally {
      open.remove(client);
    }
  }

  private static void forward(Socket client, Socket server) {
    try (server) {
      client.getInputStream().transferTo(server.getOutputStream());
    } catch (IOException _) {
      // The other direction ends too.
    }
  }

  void cut() throws IOException {
    listener.close();
    // The port takes connections until the thread that accepts them has woken.
    deaf.join();
    for (Socket socket : open) {
      socket.close();
    }
  }

  @Override
  public void close() throws IOException {
    cut();
  }
}
