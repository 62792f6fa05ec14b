package dev.davit.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * As much of RFC 6455 as exec needs, on a blocking socket. Java's own client can drop the last
 * message, which holds the exit code, when the connection ends right after it.
 */
final class WebSocket implements Closeable {
  private static final int FINAL = 0x80;
  private static final int MASKED = 0x80;
  private static final int TEXT = 1;
  private static final int CLOSE = 8;
  private static final int PING = 9;
  private static final int PONG = 10;
  private static final int TWO_BYTE_LENGTH = 126;
  private static final int LONGEST_MESSAGE = 64 << 20;
  private static final int LONGEST_HEAD = 64 * 1024;

  private final SecureRandom random = new SecureRandom();
  private final Lock sending = new ReentrantLock();
  private final Socket socket;
  private final DataInputStream input;

  WebSocket(Socket socket) throws IOException {
    this.socket = socket;
    this.input = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
  }

  void upgrade(URI address, String target, String token) throws IOException {
    String head =
        String.join(
            "\r\n",
            "GET " + address.getRawPath() + target + " HTTP/1.1",
            "Host: " + address.getRawAuthority(),
            "Connection: Upgrade",
            "Upgrade: websocket",
            "Sec-WebSocket-Version: 13",
            "Sec-WebSocket-Key: " + Base64.getEncoder().encodeToString(randomBytes(16)),
            token.isEmpty() ? "\r\n" : "X-Nomad-Token: " + token + "\r\n\r\n");
    socket.getOutputStream().write(head.getBytes(UTF_8));
    String status = readLine();
    if (!status.matches("HTTP/1\\.[01] \\d{3}.*")) {
      throw new IOException("the answer is not HTTP");
    }
    int length = 0;
    for (String line = readLine(); !line.isEmpty(); line = readLine()) {
      if (line.matches("(?i)content-length: *\\d{1,5}")) {
        length = Integer.parseInt(line.replaceAll("\\D", ""));
      }
    }
    int code = Integer.parseInt(status.substring(9, 12));
    if (code != 101) {
      throw Transport.refusal(code, new String(input.readNBytes(length), UTF_8));
    }
    socket.setSoTimeout(0);
  }

  private String readLine() throws IOException {
    StringBuilder line = new StringBuilder();
    for (int next = input.read(); next != '\n'; next = input.read()) {
      if (next < 0 || line.length() > LONGEST_HEAD) {
        throw new IOException("the answer is not HTTP");
      }
      line.append((char) next);
    }
    return line.toString().strip();
  }

  /**
   * The next message.
   *
   * @throws EOFException if there is none, with the other side's reason if it gave one
   */
  byte[] receive() throws IOException {
    ByteArrayOutputStream message = new ByteArrayOutputStream();
    while (true) {
      int first = input.readUnsignedByte();
      long length = input.readUnsignedByte();
      if (length >= TWO_BYTE_LENGTH) {
        length = length == TWO_BYTE_LENGTH ? input.readUnsignedShort() : input.readLong();
      }
      if (length < 0 || length > LONGEST_MESSAGE - message.size()) {
        throw new IOException("a message is too long");
      }
      byte[] payload = new byte[(int) length];
      input.readFully(payload);
      int kind = first & 0x0f;
      if (kind == CLOSE) {
        throw new EOFException(
            length > 2 ? new String(payload, 2, payload.length - 2, UTF_8) : null);
      } else if (kind == PING) {
        sendUnlessBusy(PONG, payload);
      } else if (kind != PONG) {
        message.writeBytes(payload);
        if ((first & FINAL) != 0) {
          return message.toByteArray();
        }
      }
    }
  }

  /** Sends a text of less than 64 KiB. */
  void send(String text) {
    sending.lock();
    sendAndUnlock(TEXT, text.getBytes(UTF_8));
  }

  /** The reader must not wait behind a writer that the other side keeps waiting. */
  private void sendUnlessBusy(int kind, byte[] payload) {
    if (sending.tryLock()) {
      sendAndUnlock(kind, payload);
    }
  }

  private void sendAndUnlock(int kind, byte[] payload) {
    try {
      ByteBuffer frame = ByteBuffer.allocate(payload.length + 8).put((byte) (FINAL | kind));
      if (payload.length < TWO_BYTE_LENGTH) {
        frame.put((byte) (MASKED | payload.length));
      } else {
        frame.put((byte) (MASKED | TWO_BYTE_LENGTH)).putShort((short) payload.length);
      }
      byte[] mask = randomBytes(4);
      frame.put(mask);
      for (int i = 0; i < payload.length; i++) {
        frame.put((byte) (payload[i] ^ mask[i % 4]));
      }
      socket.getOutputStream().write(frame.array(), 0, frame.position());
    } catch (IOException e) {
      // The reader will find the connection broken, after the messages that are on their way.
    } finally {
      sending.unlock();
    }
  }

  private byte[] randomBytes(int count) {
    byte[] bytes = new byte[count];
    random.nextBytes(bytes);
    return bytes;
  }

  @Override
  public void close() throws IOException {
    if (!socket.isClosed()) {
      // With any lingering, TLS would wait for a blocked writer in order to say goodbye.
      socket.setSoLinger(true, 0);
      socket.close();
    }
  }
}
