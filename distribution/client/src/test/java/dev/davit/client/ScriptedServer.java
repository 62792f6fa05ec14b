package dev.davit.client;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Answers each request with the same bytes, given as Latin-1, and hangs up. */
final class ScriptedServer implements AutoCloseable {
  /** An answer that never comes. */
  static final String SILENCE = "silence";

  final List<String> requests = new CopyOnWriteArrayList<>();
  private final ServerSocket listener;

  ScriptedServer(String answer) throws IOException {
    this(new ServerSocket(0, 8, InetAddress.ofLiteral("127.0.0.1")), answer);
  }

  ScriptedServer(ServerSocket listener, String answer) {
    this.listener = listener;
    Thread.ofPlatform()
        .daemon()
        .start(
            () -> {
              while (!listener.isClosed()) {
                try (Socket socket = listener.accept()) {
                  serve(socket, answer);
                } catch (IOException _) {
                  // The client gave up, or the test is over.
                }
              }
            });
  }

  static String answer(int status, String body) {
    return "HTTP/1.1 %d X\r\nConnection: close\r\nContent-Length: %d\r\n\r\n%s"
        .formatted(status, body.length(), body);
  }

  private void serve(Socket socket, String answer) throws IOException {
    InputStream input = socket.getInputStream();
    StringBuilder head = new StringBuilder();
    while (head.indexOf("\r\n\r\n") < 0) {
      int next = input.read();
      if (next < 0) {
        return;
      }
      head.append((char) next);
    }
    Matcher length = Pattern.compile("Content-Length: (\\d+)").matcher(head);
    byte[] body = input.readNBytes(length.find() ? Integer.parseInt(length.group(1)) : 0);
    requests.add(head + new String(body, UTF_8));
    if (answer.equals(SILENCE)) {
      input.readAllBytes();
    } else {
      socket.getOutputStream().write(answer.getBytes(ISO_8859_1));
    }
  }

  int port() {
    return listener.getLocalPort();
  }

  DavitClient.Builder client() {
    return DavitClient.builder().address("http://127.0.0.1:" + port());
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
