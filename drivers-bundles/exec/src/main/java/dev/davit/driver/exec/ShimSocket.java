package dev.davit.driver.exec;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.EOFException;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;

/** One request to a shim, and its answer. */
final class ShimSocket {
  private static final int LONGEST_ANSWER = 256;

  private ShimSocket() {}

  /** Gives the answer with its newline. */
  static String ask(Path socket, String request) throws IOException, InterruptedException {
    try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
      channel.write(US_ASCII.encode("1 " + request + "\n"));
      ByteBuffer buffer = ByteBuffer.allocate(LONGEST_ANSWER);
      while (channel.read(buffer) > 0) {
        if (buffer.get(buffer.position() - 1) == '\n') {
          String answer = US_ASCII.decode(buffer.flip()).toString();
          if (answer.equals("unknown\n")) {
            throw new IOException("the task's shim does not know the request " + request);
          }
          return answer;
        }
      }
      throw new EOFException("the task's shim did not answer");
    } catch (IOException e) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      throw e;
    }
  }
}
