package dev.davit.http.local;

import dev.davit.api.data.Data;
import dev.davit.api.driver.Execution;
import dev.davit.api.driver.Exit;
import dev.davit.api.http.ApiException;
import dev.davit.http.server.Call;
import dev.davit.http.server.WebSocket;
import dev.davit.http.wire.Shape;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;

/** Carries a command's input, output and exit over a WebSocket, in Nomad's messages. */
record ExecSession(Call call, WebSocket socket, Execution execution) {
  private static final Duration PING_PERIOD = Duration.ofSeconds(10);

  /** Returns when the command has ended. The other two threads end with the socket. */
  void run() throws IOException, InterruptedException {
    Thread.ofVirtual().name("exec input").start(this::carryInput);
    Thread.ofVirtual().name("exec watch").start(this::watchClient);
    Exit exit = execution.await(stream("stdout"), stream("stderr"));
    socket.write(Shape.of("stdout", Shape.of("close", true)));
    socket.write(Shape.of("stderr", Shape.of("close", true)));
    Data result = Data.EMPTY.with("exit_code", exit.code() == 0 ? null : exit.code());
    socket.write(Shape.of("exited", true).and("result", result));
  }

  private void carryInput() {
    try {
      for (Optional<Data> message = socket.read(); message.isPresent(); message = socket.read()) {
        obey(message.get());
      }
    } catch (ApiException | IllegalArgumentException e) {
      socket.fail("a message is malformed: " + e.getMessage());
    } catch (InterruptedException _) {
      socket.close();
    }
  }

  private void obey(Data message) throws InterruptedException {
    Data input = message.block("stdin");
    Data size = message.block("tty_size");
    try {
      if (input.has("data")) {
        execution.write(Base64.getDecoder().decode(input.text("data")));
      }
      if (input.flag("close")) {
        execution.endInput();
      }
      if (!size.isEmpty()) {
        execution.resize(cells(size.number("height")), cells(size.number("width")));
      }
    } catch (IOException _) {
      // The command has ended, and the thread that awaits it says how.
    }
  }

  private static int cells(long count) {
    return Math.clamp(count, 0, Short.MAX_VALUE);
  }

  /** Has a thread of its own, since a command that takes no input blocks the one that reads. */
  private void watchClient() {
    try (execution) {
      while (!socket.awaitClosed(PING_PERIOD)) {
        call.checkWelcome();
        socket.ping();
      }
    } catch (ApiException | IOException | InterruptedException e) {
      socket.fail(String.valueOf(e.getMessage()));
    }
  }

  private OutputStream stream(String name) {
    return new OutputStream() {
      @Override
      public void write(int one) throws IOException {
        write(new byte[] {(byte) one}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        try {
          byte[] data = Arrays.copyOfRange(bytes, offset, offset + length);
          socket.write(Shape.of(name, Shape.of("data", data)));
        } catch (InterruptedException e) {
          Thread.currentThread().interrupt();
          throw new IOException("the agent is stopping", e);
        }
      }
    };
  }
}
