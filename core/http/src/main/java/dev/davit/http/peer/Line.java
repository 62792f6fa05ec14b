package dev.davit.http.peer;

import dev.davit.api.http.ApiException;
import dev.davit.http.server.Identity;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.WebSocket;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The way to one other node. Targets are paths with their queries, already encoded. */
record Line(HttpClient client, String nodeId, String nodeName, String authority) {
  static final Duration PATIENCE = Duration.ofSeconds(10);
  private static final Duration CHECK_PERIOD = Duration.ofSeconds(2);
  private static final int CHECKS_PER_PING = 3;

  /** Throws if some work is no longer wanted. */
  interface Check {
    Check ALWAYS = () -> {};

    void run() throws IOException, InterruptedException;
  }

  HttpRequest.Builder request(Identity caller, String target) {
    return HttpRequest.newBuilder(URI.create("https://" + authority + target))
        .header(Introduction.HEADER, Introduction.of(caller, nodeId));
  }

  CompletableFuture<WebSocket> open(Identity caller, String target, WebSocket.Listener listener) {
    return client
        .newWebSocketBuilder()
        .header(Introduction.HEADER, Introduction.of(caller, nodeId))
        .connectTimeout(PATIENCE)
        .buildAsync(URI.create("wss://" + authority + target), listener);
  }

  /** Returns once the headers have come. */
  HttpResponse<InputStream> send(HttpRequest.Builder request, Check wanted) throws Exception {
    return watching(wanted, () -> exchange(request, BodyHandlers.ofInputStream()));
  }

  /**
   * Does work that waits for the node, for as long as that answers pings. A deadline would end a
   * quiet log too, and a connection that the network has dropped never ends by itself.
   */
  <T> T watching(Check wanted, Callable<T> work) throws Exception {
    FutureTask<T> result = new FutureTask<>(work);
    Thread worker = Thread.ofVirtual().name("peer call").start(result);
    try {
      for (long checks = 1; ; checks++) {
        try {
          return result.get(CHECK_PERIOD.toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException _) {
          wanted.run();
          if (checks % CHECKS_PER_PING == 0) {
            ping();
          }
        }
      }
    } catch (ExecutionException e) {
      throw e.getCause() instanceof Exception cause ? cause : e;
    } finally {
      worker.interrupt();
      awaitEnd(worker);
    }
  }

  /** The work may be writing to a stream that its caller is about to close. */
  private static void awaitEnd(Thread worker) {
    try {
      var _ = worker.join(PATIENCE);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private void ping() throws IOException, InterruptedException {
    HttpRequest.Builder ping = request(Introduction.AGENT, PeerRoutes.PING).timeout(PATIENCE);
    HttpResponse<String> answer = exchange(ping, BodyHandlers.ofString());
    if (answer.statusCode() != 200) {
      throw new IOException(answer.body());
    }
  }

  private <T> HttpResponse<T> exchange(
      HttpRequest.Builder request, HttpResponse.BodyHandler<T> body)
      throws IOException, InterruptedException {
    try {
      return client.send(request.build(), body);
    } catch (IOException e) {
      // The body that is being passed on may be at fault, rather than the node.
      for (Throwable cause = e; cause != null; cause = cause.getCause()) {
        if (cause instanceof ApiException refusal) {
          throw refusal;
        }
      }
      throw unreachable(e);
    }
  }

  IOException unreachable(Throwable cause) {
    String reason =
        cause instanceof ConnectException
            ? "no connection was made"
            : Objects.toString(cause.getMessage(), cause.getClass().getSimpleName());
    return new IOException(
        "cannot reach node \"%s\" at %s: %s".formatted(nodeName, authority, reason), cause);
  }
}
