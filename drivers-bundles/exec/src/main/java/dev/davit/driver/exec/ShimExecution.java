package dev.davit.driver.exec;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Command;
import dev.davit.api.driver.Execution;
import dev.davit.api.driver.Exit;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.Arrays;

/** A command that a shim runs. It lives as long as this connection. */
final class ShimExecution implements Execution {
  private static final int HEADER_BYTES = 5;
  private static final int LONGEST_FRAME = 128 << 10;

  private final SocketChannel channel;
  private final DataInputStream answers;

  private ShimExecution(SocketChannel channel) {
    this.channel = channel;
    this.answers = new DataInputStream(Channels.newInputStream(channel));
  }

  static Execution start(Path socket, Command command)
      throws IOException, InterruptedException, PluginException {
    for (String word : command.words()) {
      ShimRequest.refuseNul("the command", word);
      if (word.getBytes(UTF_8).length >= LONGEST_FRAME) {
        throw PluginException.fatal("the command has an argument of 128 KiB or more");
      }
    }
    SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(socket));
    ShimExecution execution = new ShimExecution(channel);
    try {
      channel.write(US_ASCII.encode("1 exec\n"));
      execution.expect("ready");
      execution.describe(command);
      execution.expect("ok");
      return execution;
    } catch (IOException | InterruptedException | PluginException failure) {
      execution.close();
      throw failure;
    }
  }

  private void describe(Command command) throws IOException, InterruptedException {
    for (String word : command.words()) {
      send('w', word.getBytes(UTF_8));
    }
    if (command.hasTerminal()) {
      send('t', new byte[0]);
    }
    send('s', new byte[0]);
  }

  /** Any other answer is the last thing on the connection. */
  private void expect(String word) throws IOException, PluginException {
    String answer = new String(answers.readNBytes(word.length() + 1), US_ASCII);
    if (answer.equals(word + "\n")) {
      return;
    }
    String[] refusal = (answer + new String(answers.readAllBytes(), UTF_8)).strip().split(" ", 2);
    throw switch (refusal[0]) {
      case "fatal" -> PluginException.fatal(refusal[1]);
      case "retry" -> PluginException.recoverable(refusal[1]);
      case "unknown" -> PluginException.fatal("the task's shim is too old to run commands");
      default -> PluginException.recoverable("the task ended before the command could start");
    };
  }

  @Override
  public void write(byte[] input) throws IOException, InterruptedException {
    for (int at = 0; at < input.length; at += LONGEST_FRAME) {
      send('0', Arrays.copyOfRange(input, at, Math.min(input.length, at + LONGEST_FRAME)));
    }
  }

  @Override
  public void endInput() throws IOException, InterruptedException {
    send('e', new byte[0]);
  }

  @Override
  public void resize(int rows, int columns) throws IOException, InterruptedException {
    String size = Math.clamp(rows, 0, 0xffff) + " " + Math.clamp(columns, 0, 0xffff);
    send('z', size.getBytes(US_ASCII));
  }

  private synchronized void send(char kind, byte[] data) throws IOException, InterruptedException {
    ByteBuffer frame = ByteBuffer.allocate(HEADER_BYTES + data.length);
    frame.put((byte) kind).putInt(data.length).put(data).flip();
    try {
      while (frame.hasRemaining()) {
        channel.write(frame);
      }
    } catch (IOException e) {
      // Otherwise the command has ended, and its reader learns how.
      if (!channel.isOpen()) {
        throw cutShort(e);
      }
    }
  }

  @Override
  public Exit await(OutputStream stdout, OutputStream stderr)
      throws IOException, InterruptedException {
    while (true) {
      int kind;
      byte[] data;
      try {
        kind = answers.readByte();
        data = new byte[Math.clamp(answers.readInt(), 0, LONGEST_FRAME)];
        answers.readFully(data);
      } catch (IOException e) {
        throw cutShort(e);
      }
      if (kind == 'x') {
        return new ShimRecord(Data.EMPTY).plus(new String(data, US_ASCII)).outcome().orElseThrow();
      }
      (kind == '1' ? stdout : stderr).write(data);
    }
  }

  private IOException cutShort(IOException cause) throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    return new IOException(
        channel.isOpen() ? "the command was ended with its task" : "the command was closed", cause);
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
