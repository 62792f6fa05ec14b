package dev.davit.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;

/**
 * One end of the connection between {@code davit shell} and an agent. A frame is a letter for its
 * kind, the length of its content in four bytes, and the content. One thread may receive while
 * others send.
 */
public final class ShellWire implements AutoCloseable {
  public static final String VERSION = "1";

  /** In the data folder, and open to its owner alone. */
  public static final String FOLDER = "shell";

  public static final String SOCKET = "gogo.sock";
  public static final int LONGEST_CONTENT = 1 << 20;

  private static final int HEAD = 5;

  /** What a frame says. */
  public enum Kind {
    /** The client's first: the version, "terminal" or "script", and its working folder, by line. */
    HELLO('H'),
    /** A program. The agent answers with any output, and then DONE or INCOMPLETE. */
    RUN('R'),
    /** Ends the program that is running, if there is one. */
    INTERRUPT('I'),
    /** The words before the cursor, by line. The agent answers with CANDIDATES. */
    COMPLETE('T'),
    OUT('o'),
    ERR('e'),
    /** The exit code. It also answers HELLO. */
    DONE('d'),
    /** Nothing was run, as the program lacks its end. Says what is missing. */
    INCOMPLETE('m'),
    /** What the last word could be, by line. */
    CANDIDATES('c');

    private final char letter;

    Kind(char letter) {
      this.letter = letter;
    }
  }

  /** One message. */
  public record Frame(Kind kind, ByteBuffer content) {
    public static Frame of(Kind kind, String text) {
      return new Frame(kind, UTF_8.encode(text));
    }

    public String text() {
      return UTF_8.decode(content.duplicate()).toString();
    }
  }

  private final ByteChannel channel;

  public ShellWire(ByteChannel channel) {
    this.channel = channel;
  }

  public synchronized void send(Frame frame) throws IOException {
    int length = checked(frame.content().remaining());
    ByteBuffer bytes = ByteBuffer.allocate(HEAD + length);
    bytes.put((byte) frame.kind().letter).putInt(length).put(frame.content().duplicate()).flip();
    while (bytes.hasRemaining()) {
      channel.write(bytes);
    }
  }

  /** Throws {@link EOFException} once the other end has gone. */
  public Frame receive() throws IOException {
    ByteBuffer head = read(HEAD);
    byte letter = head.get();
    for (Kind kind : Kind.values()) {
      if (kind.letter == letter) {
        return new Frame(kind, read(checked(head.getInt())));
      }
    }
    throw new IOException("the other end does not speak the shell's protocol");
  }

  private static int checked(int length) throws IOException {
    if (length < 0 || length > LONGEST_CONTENT) {
      throw new IOException("a message is longer than 1 MiB");
    }
    return length;
  }

  private ByteBuffer read(int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    while (bytes.hasRemaining()) {
      if (channel.read(bytes) < 0) {
        throw new EOFException("the connection was closed");
      }
    }
    return bytes.flip();
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
