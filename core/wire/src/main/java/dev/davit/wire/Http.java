package dev.davit.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ProtocolException;
import java.net.SocketTimeoutException;
import java.net.URLEncoder;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.net.ssl.SSLSocket;

/**
 * HTTP/1.1 with one connection for each call. Unlike Java's own client it reaches Unix sockets, and
 * keeps no thread that would have to be ended. It uses no proxy and follows no redirect.
 */
public final class Http {
  private static final int MOST_HEADERS = 200;

  /** The target is a path and a query whose parts went through {@link #encode}. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  public record Request(String method, String target, Map<String, String> headers, byte[] body) {}

  /** A whole answer. The case of a header's name does not matter. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  public record Reply(int status, Map<String, String> headers, byte[] body) {}

  /** An answer whose body is still coming. Closing it, or an interrupt, ends the connection. */
  public record Stream(
      int status, Map<String, String> headers, InputStream body, Closeable connection)
      implements Closeable {
    @Override
    public void close() throws IOException {
      connection.close();
    }
  }

  /** A connection on which the server has agreed to go on in another protocol, or has refused. */
  public record Upgraded(Stream answer, OutputStream out) {}

  private Http() {}

  /** Makes any text one segment of a path, or one name or value of a query. */
  public static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  /**
   * Reads the whole answer.
   *
   * @throws SocketTimeoutException if that takes longer than {@code patience} once connected
   */
  public static Reply send(Endpoint server, Request request, Duration patience, int mostBytes)
      throws IOException, InterruptedException {
    AtomicBoolean late = new AtomicBoolean();
    try (SocketChannel channel = server.connect()) {
      Thread alarm = Thread.startVirtualThread(() -> closeAfter(patience, channel, late));
      try {
        Stream answer = exchange(server, channel, request, InputStream.nullInputStream()).answer();
        byte[] body = answer.body().readNBytes(mostBytes);
        if (answer.body().read() >= 0) {
          throw new ProtocolException("the answer is larger than " + mostBytes + " bytes");
        }
        return new Reply(answer.status(), answer.headers(), body);
      } finally {
        alarm.interrupt();
      }
    } catch (IOException e) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      throw late.get() ? new SocketTimeoutException("no answer came in time") : e;
    }
  }

  /** Returns once the headers have come, however long that takes. */
  public static Stream open(Endpoint server, Request request) throws IOException {
    return upload(server, request, InputStream.nullInputStream());
  }

  /** As {@link #open}, with more of the body. The request must give its {@code Content-Length}. */
  public static Stream upload(Endpoint server, Request request, InputStream more)
      throws IOException {
    return connect(server, request, more).answer();
  }

  /**
   * For a request with the headers {@code Connection} and {@code Upgrade}. Closing the result's
   * output tells the server that no more comes, and the answer can still be read.
   */
  public static Upgraded upgrade(Endpoint server, Request request) throws IOException {
    return connect(server, request, InputStream.nullInputStream());
  }

  private static Upgraded connect(Endpoint server, Request request, InputStream more)
      throws IOException {
    SocketChannel channel = server.connect();
    try {
      return exchange(server, channel, request, more);
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw e;
    }
  }

  private static void closeAfter(Duration patience, SocketChannel channel, AtomicBoolean late) {
    try {
      Thread.sleep(patience);
      late.set(true);
      channel.close();
    } catch (InterruptedException | IOException _) {
      // The call has ended.
    }
  }

  private static Upgraded exchange(
      Endpoint server, SocketChannel channel, Request request, InputStream more)
      throws IOException {
    SSLSocket tls = server.secure(channel);
    OutputStream out = tls == null ? Channels.newOutputStream(channel) : tls.getOutputStream();
    out.write(head(server, request));
    out.write(request.body());
    more.transferTo(out);
    InputStream in =
        new BufferedInputStream(
            tls == null ? Channels.newInputStream(channel) : tls.getInputStream(), 2048);
    String first = Body.line(in);
    if (!first.matches("HTTP/1\\.[01] \\d{3}( .*)?")) {
      throw new ProtocolException("the answer is not HTTP");
    }
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String line = Body.line(in); !line.isEmpty(); line = Body.line(in)) {
      String[] parts = line.split(":", 2);
      if (parts.length < 2 || headers.size() >= MOST_HEADERS) {
        throw new ProtocolException("the answer's headers are broken");
      }
      headers.put(parts[0], parts[1].strip());
    }
    InputStream body =
        request.method().equals("HEAD") ? InputStream.nullInputStream() : Body.of(in, headers);
    return new Upgraded(
        new Stream(Integer.parseInt(first, 9, 12, 10), headers, body, channel),
        new OneWay(out, tls == null ? channel::shutdownOutput : tls::shutdownOutput));
  }

  private static byte[] head(Endpoint server, Request request) throws ProtocolException {
    if (!request.target().matches("/[!-~]*")) {
      throw new ProtocolException("a request's path has only printable ASCII, and no space");
    }
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.put("Host", server.authority());
    headers.put("Connection", "close");
    headers.put("Content-Length", Integer.toString(request.body().length));
    headers.putAll(request.headers());
    StringBuilder head = new StringBuilder(request.method() + " " + request.target());
    head.append(" HTTP/1.1\r\n");
    for (Map.Entry<String, String> header : headers.entrySet()) {
      // The value may be a secret, so it is not quoted.
      if (!header.getValue().matches("[ -~]*")) {
        throw new ProtocolException(header.getKey() + " can have only printable ASCII");
      }
      head.append(header.getKey()).append(": ").append(header.getValue()).append("\r\n");
    }
    return head.append("\r\n").toString().getBytes(ISO_8859_1);
  }
}
