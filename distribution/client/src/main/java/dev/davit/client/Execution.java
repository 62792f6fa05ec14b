package dev.davit.client;

import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;

/**
 * A command that runs inside a task. One thread calls {@link #await}, while others may give it
 * input. Input for a command that has ended is dropped. Closing it, from any thread, ends the
 * command.
 */
public final class Execution implements AutoCloseable {
  private static final long HEARTBEAT_MILLIS = 10_000;
  private static final int LARGEST_INPUT = 16 * 1024;

  private final Transport transport;
  private final WebSocket socket;
  private final Thread heartbeat = new Thread(this::beat, "davit-exec-heartbeat");
  private volatile boolean closed;

  Execution(Transport transport, WebSocket socket) {
    this.transport = transport;
    this.socket = socket;
    heartbeat.setDaemon(true);
    heartbeat.start();
  }

  /** The agent closes a connection that is silent for long. */
  private void beat() {
    try {
      while (!closed) {
        Thread.sleep(HEARTBEAT_MILLIS);
        socket.send("{}");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Adds to the command's standard input. It may block while the command does not read. */
  public void write(byte[] bytes) {
    for (int start = 0; start < bytes.length; start += LARGEST_INPUT) {
      byte[] part = Arrays.copyOfRange(bytes, start, Math.min(bytes.length, start + LARGEST_INPUT));
      send("stdin", Map.of("data", part));
    }
  }

  /** Closes the command's standard input. */
  public void endInput() {
    send("stdin", Map.of("close", true));
  }

  /** Sets the size of the command's terminal. */
  public void resize(int rows, int columns) {
    send("tty_size", Map.of("height", rows, "width", columns));
  }

  private void send(String kind, Map<String, ?> content) {
    socket.send(Json.object().with(kind, content).toString());
  }

  /**
   * Copies the command's output until it ends. On a terminal, all of it goes to {@code stdout}.
   *
   * @return its exit code
   * @throws IOException if one of these streams fails
   * @throws DavitException if the command cannot start, or the connection breaks
   */
  public int await(OutputStream stdout, OutputStream stderr) throws IOException {
    while (true) {
      Json message = receive();
      copy(message.get("stdout"), stdout);
      copy(message.get("stderr"), stderr);
      if (message.get("exited").asBoolean()) {
        return message.get("result").get("exit_code").asInt();
      }
    }
  }

  private Json receive() {
    try {
      return JsonText.parse(socket.receive());
    } catch (EOFException e) {
      throw new DavitException(
          Objects.requireNonNullElse(
              e.getMessage(), "the connection closed before the command ended"),
          e);
    } catch (IOException | IllegalArgumentException e) {
      throw closed ? new DavitException("disconnected from the command", e) : transport.failure(e);
    }
  }

  private static void copy(Json stream, OutputStream destination) throws IOException {
    if (!stream.get("data").isNull()) {
      destination.write(stream.get("data").asBytes());
      destination.flush();
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    heartbeat.interrupt();
    try {
      socket.close();
    } catch (IOException e) {
      // It is closed all the same.
    }
  }
}
