package dev.davit.http.server;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.davit.api.http.Reply;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.io.EndPoint;

/** Turns a connection away as it opens, if its address already has as many as it may. */
final class ClientLimit implements Connection.Listener {
  private final int limit;
  private final Map<Connection, InetAddress> admitted = new HashMap<>();
  private final Map<InetAddress, Integer> counts = new HashMap<>();

  ClientLimit(int limit) {
    this.limit = limit;
  }

  @Override
  public void onOpened(Connection connection) {
    EndPoint socket = connection.getEndPoint();
    if (socket.getRemoteSocketAddress() instanceof InetSocketAddress remote
        && !admit(connection, remote.getAddress())) {
      turnAway(socket);
    }
  }

  private synchronized boolean admit(Connection connection, InetAddress client) {
    if (counts.getOrDefault(client, 0) >= limit) {
      return false;
    }
    admitted.put(connection, client);
    counts.merge(client, 1, Integer::sum);
    return true;
  }

  @Override
  public synchronized void onClosed(Connection connection) {
    InetAddress client = admitted.remove(connection);
    if (client != null) {
      counts.computeIfPresent(client, (_, count) -> count == 1 ? null : count - 1);
    }
  }

  private void turnAway(EndPoint socket) {
    turnAway(
        socket,
        HttpStatus.TOO_MANY_REQUESTS_429,
        "this address has reached its limit of " + limit + " connections");
  }

  /** Answers a connection whose request will never be read. */
  static void turnAway(EndPoint socket, int status, String message) {
    String reply =
        String.join(
            "\r\n",
            "HTTP/1.1 " + status + " " + HttpStatus.getMessage(status),
            "Connection: close",
            "Content-Type: " + Reply.TEXT,
            "Content-Length: " + message.length(),
            "",
            message);
    try (socket) {
      socket.flush(US_ASCII.encode(reply));
    } catch (IOException _) {
      // It has gone by itself.
    }
  }
}
