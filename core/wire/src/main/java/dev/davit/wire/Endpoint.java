package dev.davit.wire;

import dev.davit.tls.ClientTls;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardSocketOptions;
import java.net.UnixDomainSocketAddress;
import java.net.UnknownHostException;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;

/** Where a server listens. Making one touches neither the network nor any file. */
public final class Endpoint {
  private static final int CONNECT_WITHIN_MILLIS = 5000;

  /** Gives the settings anew for each connection, since files come and go. */
  @FunctionalInterface
  public interface Tls {
    ClientTls settings() throws IOException;
  }

  private final SocketAddress address;
  private final @Nullable Tls tls;
  private @Nullable SSLContext context;
  private Map<Path, Long> filesOfContext = Map.of();

  private Endpoint(SocketAddress address, @Nullable Tls tls) {
    this.address = address;
    this.tls = tls;
  }

  public static Endpoint unix(Path socket) {
    return new Endpoint(UnixDomainSocketAddress.of(socket), null);
  }

  public static Endpoint tcp(String host, int port) {
    return new Endpoint(InetSocketAddress.createUnresolved(host, port), null);
  }

  public static Endpoint tls(String host, int port, Tls tls) {
    return new Endpoint(InetSocketAddress.createUnresolved(host, port), tls);
  }

  /** For the {@code Host} header. */
  String authority() {
    if (address instanceof InetSocketAddress tcp) {
      String host = tcp.getHostString();
      return (host.matches("[^\\[]*:.*") ? "[" + host + "]" : host) + ":" + tcp.getPort();
    }
    return "localhost";
  }

  /** A bare connection, without TLS. An interrupt closes it. */
  public SocketChannel connect() throws IOException {
    if (!(address instanceof InetSocketAddress tcp)) {
      return SocketChannel.open(address);
    }
    InetSocketAddress resolved = new InetSocketAddress(tcp.getHostString(), tcp.getPort());
    if (resolved.isUnresolved()) {
      throw new UnknownHostException("the name " + tcp.getHostString() + " does not resolve");
    }
    SocketChannel channel = SocketChannel.open();
    try {
      channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
      channel.socket().connect(resolved, CONNECT_WITHIN_MILLIS);
      return channel;
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  /** TLS on top of a connection; null if the server speaks none. */
  @Nullable SSLSocket secure(SocketChannel channel) throws IOException {
    if (tls == null || !(address instanceof InetSocketAddress tcp)) {
      return null;
    }
    ClientTls settings = tls.settings();
    SSLSocket socket =
        (SSLSocket)
            context(settings)
                .getSocketFactory()
                .createSocket(channel.socket(), tcp.getHostString(), tcp.getPort(), true);
    SSLParameters parameters = socket.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    if (!settings.serverName().isEmpty()) {
      parameters.setServerNames(List.of(new SNIHostName(settings.serverName())));
    }
    socket.setSSLParameters(parameters);
    return socket;
  }

  private synchronized SSLContext context(ClientTls settings) throws IOException {
    Map<Path, Long> files = settings.timesOfFiles();
    if (context == null || !files.equals(filesOfContext)) {
      context = settings.context();
      filesOfContext = files;
    }
    return context;
  }
}
