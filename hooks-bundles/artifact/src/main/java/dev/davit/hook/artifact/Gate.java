package dev.davit.hook.artifact;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.MessageDigest;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * A SOCKS 5 proxy (RFC 1928, 1929) on loopback for one run of git. It has every connection that git
 * makes, for a redirect too, opened by {@link Addresses}.
 */
final class Gate implements Closeable {
  private static final byte VERSION = 5;
  private static final byte BY_PASSWORD = 2;
  private static final int CONNECT = 1;
  private static final int IPV4 = 1;
  private static final int NAME = 3;
  private static final int GREETING_MILLIS = 30_000;

  private final Addresses addresses;
  private final int idleMillis;
  private final String password = UUID.randomUUID().toString();
  private final ServerSocket listener;
  private final ExecutorService threads =
      Executors.newThreadPerTaskExecutor(Thread.ofVirtual().name("artifact-gate").factory());
  private volatile @Nullable IOException failure;

  Gate(Addresses addresses, int idleMillis) throws IOException {
    this.addresses = addresses;
    this.idleMillis = idleMillis;
    this.listener = new ServerSocket(0, 0, InetAddress.ofLiteral("127.0.0.1"));
  }

  /** Starts serving, and gives the proxy's URL. */
  String open() {
    threads.execute(this::accept);
    return "socks5h://git:" + password + "@127.0.0.1:" + listener.getLocalPort();
  }

  /** Why a connection was not made, which git would put less clearly. */
  Optional<IOException> failure() {
    return Optional.ofNullable(failure);
  }

  private void accept() {
    try {
      while (true) {
        Socket client = listener.accept();
        try {
          threads.execute(() -> serve(client));
        } catch (RejectedExecutionException _) {
          client.close();
        }
      }
    } catch (IOException _) {
      // It was closed.
    }
  }

  private void serve(Socket client) {
    try (client) {
      client.setSoTimeout(GREETING_MILLIS);
      client.setTcpNoDelay(true);
      DataInputStream input = new DataInputStream(client.getInputStream());
      OutputStream output = client.getOutputStream();
      if (admit(input, output)) {
        try (Socket server = connect(input)) {
          output.write(new byte[] {VERSION, 0, 0, IPV4, 0, 0, 0, 0, 0, 0});
          client.setSoTimeout(0);
          threads.execute(() -> forward(input, server));
          server.getInputStream().transferTo(output);
        }
      }
    } catch (IOException | RejectedExecutionException _) {
      // Git sees its connection end, and reports that.
    }
  }

  private boolean admit(DataInputStream input, OutputStream output) throws IOException {
    if (input.readByte() != VERSION) {
      return false;
    }
    field(input); // The methods on offer.
    output.write(new byte[] {VERSION, BY_PASSWORD});
    input.skipNBytes(1);
    field(input); // The user.
    boolean known = MessageDigest.isEqual(field(input), password.getBytes(UTF_8));
    output.write(new byte[] {1, (byte) (known ? 0 : 1)});
    return known && input.readByte() == VERSION && input.readByte() == CONNECT;
  }

  private Socket connect(DataInputStream input) throws IOException {
    input.skipNBytes(1);
    int kind = input.readByte();
    String host =
        kind == NAME
            ? new String(field(input), UTF_8)
            : InetAddress.getByAddress(input.readNBytes(kind == IPV4 ? 4 : 16)).getHostAddress();
    int port = input.readUnsignedShort();
    try {
      return addresses.connect(host, port, idleMillis);
    } catch (IOException e) {
      failure = e;
      throw e;
    }
  }

  private static void forward(InputStream input, Socket server) {
    try (server) {
      input.transferTo(server.getOutputStream());
    } catch (IOException _) {
      // The other direction ends with it.
    }
  }

  private static byte[] field(DataInputStream input) throws IOException {
    return input.readNBytes(input.readUnsignedByte());
  }

  /** An interrupt closes the sockets of a virtual thread. */
  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdownNow();
    threads.close();
  }
}
