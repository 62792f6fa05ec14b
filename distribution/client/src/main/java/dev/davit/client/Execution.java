package dev.davit.client;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A command that runs inside a task. One thread calls {@link #await}, while others may give it
 * input. Input for a command that has ended is dropped. Closing it ends the command.
 */
public final class Execution implements AutoCloseable {
  private static final int HEARTBEAT_SECONDS = 10;
  private static final int LARGEST_INPUT = 16 * 1024;

  /** The text of each message, and last a {@link DavitException} that says why no more come. */
  private final BlockingQueue<Object> received = new LinkedBlockingQueue<>();

  private final Semaphore sending = new Semaphore(1, true);
  private final Transport transport;
  private final WebSocket socket;

  Execution(Transport transport, String target, Duration timeout) throws InterruptedException {
    this.transport = transport;
    WebSocket.Builder builder = transport.webSockets().newWebSocketBuilder();
    if (!timeout.isZero()) {
      builder.connectTimeout(timeout);
    }
    if (!transport.token.isEmpty()) {
      builder.header("X-Nomad-Token", transport.token);
    }
    URI uri = URI.create(transport.address.toString().replaceFirst("^http", "ws") + target);
    try {
      socket = builder.buildAsync(uri, new Receiver()).get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof WebSocketHandshakeException refused) {
        throw Transport.refusal(
            refused.getResponse().statusCode(), Objects.toString(refused.getResponse().body(), ""));
      }
      throw transport.failure(Objects.requireNonNullElse(e.getCause(), e));
    }
  }

  /** Adds to the command's standard input. It blocks while the command does not read. */
  public void write(byte[] bytes) throws InterruptedException {
    for (int start = 0; start < bytes.length; start += LARGEST_INPUT) {
      byte[] part = Arrays.copyOfRange(bytes, start, Math.min(bytes.length, start + LARGEST_INPUT));
      send("stdin", Map.of("data", part));
    }
  }

  /** Closes the command's standard input. */
  public void endInput() throws InterruptedException {
    send("stdin", Map.of("close", true));
  }

  /** Sets the size of the command's terminal. */
  public void resize(int rows, int columns) throws InterruptedException {
    send("tty_size", Map.of("height", rows, "width", columns));
  }

  private void send(String kind, Map<String, ?> content) throws InterruptedException {
    String message = Json.object().with(kind, content).toString();
    sending.acquire();
    sendAndRelease(message);
  }

  /** A failure to send is left for {@link #await} to find, after the output that is on its way. */
  @SuppressWarnings("FutureReturnValueIgnored")
  private void sendAndRelease(String message) {
    socket.sendText(message, true).whenComplete((sent, failure) -> sending.release());
  }

  /**
   * Copies the command's output until it ends. On a terminal, all of it goes to {@code stdout}.
   *
   * @return its exit code
   * @throws IOException if one of these streams fails
   * @throws DavitException if the command cannot start, or the connection breaks
   */
  public int await(OutputStream stdout, OutputStream stderr)
      throws IOException, InterruptedException {
    while (true) {
      Object next = received.poll(HEARTBEAT_SECONDS, TimeUnit.SECONDS);
      if (next instanceof DavitException end) {
        throw end;
      } else if (next != null) {
        Json message = parse(next.toString());
        copy(message.get("stdout"), stdout);
        copy(message.get("stderr"), stderr);
        if (message.get("exited").asBoolean()) {
          return message.get("result").get("exit_code").asInt();
        }
        socket.request(1);
      } else if (sending.tryAcquire()) {
        sendAndRelease("{}");
      }
    }
  }

  private static Json parse(String message) {
    try {
      return Json.parse(message);
    } catch (IllegalArgumentException e) {
      throw new DavitException("the agent sent a message that is not JSON", e);
    }
  }

  private static void copy(Json stream, OutputStream destination) throws IOException {
    if (!stream.get("data").isNull()) {
      destination.write(stream.get("data").asBytes());
      destination.flush();
    }
  }

  @Override
  public void close() {
    socket.abort();
    received.add(new DavitException("the command was abandoned", null));
  }

  /** Asks for a message only when the last has been taken, so a slow reader slows the command. */
  private final class Receiver implements WebSocket.Listener {
    private final StringBuilder message = new StringBuilder();

    @Override
    public @Nullable CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
      message.append(part);
      if (last) {
        received.add(message.toString());
        message.setLength(0);
      } else {
        from.request(1);
      }
      return null;
    }

    @Override
    public @Nullable CompletionStage<?> onClose(WebSocket from, int status, String reason) {
      received.add(
          new DavitException(
              reason.isEmpty() ? "the connection closed before the command ended" : reason, null));
      return null;
    }

    @Override
    public void onError(WebSocket from, Throwable failure) {
      received.add(transport.failure(failure));
    }
  }
}
