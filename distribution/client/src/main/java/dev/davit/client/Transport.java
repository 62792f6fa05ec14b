package dev.davit.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * The way to one agent. It uses {@link HttpURLConnection}, as merely creating an {@code HttpClient}
 * takes longer than a whole command should.
 */
final class Transport {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
  private static final int LONGEST_REFUSAL = 64 * 1024;

  final URI address;
  private final String token;

  /** Connections are kept for reuse by the identity of their factory. */
  private final @Nullable SSLSocketFactory sockets;

  Transport(URI address, String token, @Nullable SSLContext tls) {
    this.address = address;
    this.token = token;
    this.sockets = tls == null ? null : tls.getSocketFactory();
  }

  /** Returns once the head of a successful answer has come. */
  HttpURLConnection call(
      String method, String target, Map<String, String> headers, byte[] body, Duration timeout) {
    try {
      // The token goes to this address alone: through no proxy, and after no redirect.
      HttpURLConnection connection =
          (HttpURLConnection) URI.create(address + target).toURL().openConnection(Proxy.NO_PROXY);
      connection.setInstanceFollowRedirects(false);
      if (sockets != null && connection instanceof HttpsURLConnection secure) {
        secure.setSSLSocketFactory(sockets);
      }
      connection.setRequestMethod(method);
      connection.setConnectTimeout(millis(CONNECT_TIMEOUT));
      connection.setReadTimeout(millis(timeout));
      headers.forEach(connection::setRequestProperty);
      if (!token.isEmpty()) {
        connection.setRequestProperty("X-Nomad-Token", token);
      }
      if (!method.equals("GET")) {
        // Without a fixed length, Java silently repeats a write whose answer was lost.
        connection.setFixedLengthStreamingMode(body.length);
        connection.setDoOutput(true);
        send(body, connection);
      }
      int status = connection.getResponseCode();
      if (status < 0) {
        throw new IOException("the answer is not HTTP");
      } else if (status / 100 != 2) {
        throw refusal(status, connection.getErrorStream());
      }
      return connection;
    } catch (IOException e) {
      DavitException failure = failure(e);
      // An agent that misses a certificate may hang up before its reason can be read.
      boolean hungUp = e.getClass() == IOException.class || e.getClass() == SocketException.class;
      throw sockets != null && hungUp
          ? new DavitException(
              failure.getMessage() + "; does the agent want a client certificate?", e)
          : failure;
    }
  }

  WebSocket upgrade(String target, Duration timeout) {
    int port = address.getPort() >= 0 ? address.getPort() : sockets == null ? 80 : 443;
    String host = address.getHost().replace("[", "").replace("]", "");
    Socket plain = new Socket(Proxy.NO_PROXY);
    try {
      try {
        plain.connect(new InetSocketAddress(host, port), millis(CONNECT_TIMEOUT));
        plain.setSoTimeout(millis(timeout));
        plain.setTcpNoDelay(true);
        WebSocket socket =
            new WebSocket(
                sockets == null ? plain : secure(sockets.createSocket(plain, host, port, true)));
        socket.upgrade(address, target, token);
        return socket;
      } catch (IOException | DavitException e) {
        plain.close();
        throw e;
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** A bare TLS socket does not check the host's name unless it is told to. */
  private static Socket secure(Socket socket) {
    SSLSocket secure = (SSLSocket) socket;
    SSLParameters parameters = secure.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    secure.setSSLParameters(parameters);
    return secure;
  }

  private static int millis(Duration timeout) {
    return (int) Math.min(timeout.toMillis(), Integer.MAX_VALUE);
  }

  private static void send(byte[] body, HttpURLConnection connection) throws IOException {
    try (OutputStream request = connection.getOutputStream()) {
      request.write(body);
    }
  }

  private static DavitException refusal(int status, @Nullable InputStream body) throws IOException {
    try (body) {
      return refusal(
          status, body == null ? "" : new String(body.readNBytes(LONGEST_REFUSAL), UTF_8));
    }
  }

  static DavitException refusal(int status, String text) {
    return new DavitException(
        status, text.isBlank() ? "the agent answered with HTTP status " + status : text.strip());
  }

  DavitException failure(Throwable cause) {
    String message;
    if (cause instanceof ConnectException) {
      message = "no agent answers at " + address;
    } else if (cause instanceof UnknownHostException) {
      message = "the host of " + address + " is unknown";
    } else if (cause instanceof SocketTimeoutException) {
      message = "the agent at " + address + " did not answer in time";
    } else if (cause instanceof SSLException) {
      message = "TLS with " + address + " failed: " + innermostMessage(cause);
    } else {
      message = "the connection to " + address + " failed: " + innermostMessage(cause);
    }
    return new DavitException(message, cause);
  }

  private static String innermostMessage(Throwable failure) {
    Throwable cause = failure.getCause();
    return cause != null && cause.getMessage() != null
        ? innermostMessage(cause)
        : Objects.requireNonNullElse(failure.getMessage(), failure.toString());
  }
}
