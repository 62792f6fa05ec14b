package dev.davit.http.peer;

import dev.davit.api.http.ApiException;
import dev.davit.api.http.Reply;
import dev.davit.http.server.Call;
import dev.davit.http.server.WebSocket;
import java.io.IOException;
import java.net.http.WebSocketHandshakeException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** Joins a client's WebSocket to one on another node. Neither is read faster than it is written. */
final class SocketRelay implements java.net.http.WebSocket.Listener {
  private sealed interface Event {}

  private record Message(String text) implements Event {}

  private record Closed(Optional<String> failure) implements Event {}

  private final Call call;
  private final Line line;
  private final BlockingQueue<Event> fromNode = new LinkedBlockingQueue<>();
  private final StringBuilder partial = new StringBuilder();

  SocketRelay(Call call, Line line) {
    this.call = call;
    this.line = line;
  }

  Reply run() throws Exception {
    java.net.http.WebSocket node = connect();
    try (WebSocket client = call.upgrade()) {
      Thread input = Thread.ofVirtual().name("peer input").start(() -> carryInput(client, node));
      try {
        line.watching(() -> checkWanted(client), () -> carryOutput(node, client))
            .ifPresent(client::fail);
      } catch (ApiException | IOException e) {
        client.fail(String.valueOf(e.getMessage()));
      } finally {
        input.interrupt();
      }
    } finally {
      node.abort();
    }
    return Reply.empty();
  }

  private java.net.http.WebSocket connect() throws IOException, InterruptedException {
    try {
      return line.open(call.caller(), call.target(), this).get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof WebSocketHandshakeException refusal) {
        throw ApiException.of(
            refusal.getResponse().statusCode(), String.valueOf(refusal.getResponse().body()));
      }
      throw line.unreachable(Objects.requireNonNullElse(e.getCause(), e));
    }
  }

  private void checkWanted(WebSocket client) throws IOException, InterruptedException {
    call.checkWelcome();
    if (client.awaitClosed(Duration.ZERO)) {
      throw new IOException("the client has gone");
    }
    client.ping();
  }

  private void carryInput(WebSocket client, java.net.http.WebSocket node) {
    try {
      for (var text = client.readText(); text.isPresent(); text = client.readText()) {
        var _ = node.sendText(text.get(), true).get();
      }
      fromNode.add(new Closed(Optional.empty()));
    } catch (ExecutionException | InterruptedException _) {
      // The node's side has ended, and the thread that reads it says how.
    }
  }

  /** Gives the reason if it ends in failure. */
  private Optional<String> carryOutput(java.net.http.WebSocket node, WebSocket client)
      throws IOException, InterruptedException {
    while (true) {
      switch (fromNode.take()) {
        case Message(String text) -> client.writeText(text);
        case Closed(Optional<String> failure) -> {
          return failure;
        }
      }
      node.request(1);
    }
  }

  @Override
  public @Nullable CompletionStage<?> onText(
      java.net.http.WebSocket node, CharSequence text, boolean last) {
    partial.append(text);
    if (last) {
      fromNode.add(new Message(partial.toString()));
      partial.setLength(0);
    } else {
      node.request(1);
    }
    return null;
  }

  @Override
  public @Nullable CompletionStage<?> onClose(
      java.net.http.WebSocket node, int status, String reason) {
    boolean normal = status == java.net.http.WebSocket.NORMAL_CLOSURE;
    String failure = reason.isEmpty() ? "node \"" + line.nodeName() + "\" has gone" : reason;
    fromNode.add(new Closed(normal ? Optional.empty() : Optional.of(failure)));
    return null;
  }

  @Override
  public void onError(java.net.http.WebSocket node, Throwable error) {
    fromNode.add(new Closed(Optional.of(String.valueOf(line.unreachable(error).getMessage()))));
  }
}
