package dev.davit.driver.docker;

import dev.davit.api.data.Data;
import dev.davit.tls.ClientTls;
import dev.davit.wire.Endpoint;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where the engine listens.
 *
 * @param tls the files {@code ca}, {@code cert} and {@code key}; empty for no TLS
 */
record EngineAddress(String url, Data tls) {
  private static final String UNIX = "unix://";
  private static final Pattern TCP =
      Pattern.compile(
          "(tcp|https?)://(?<host>[\\w.-]+|\\[[\\p{XDigit}:]+])(:(?<port>\\d{1,5}))?/?");

  static EngineAddress of(Data settings, Map<String, String> environment) {
    String url = settings.text("endpoint");
    Data tls = settings.block("tls");
    if (url.isEmpty()) {
      url = environment.getOrDefault("DOCKER_HOST", "");
      String folder = environment.getOrDefault("DOCKER_CERT_PATH", "");
      if (tls.isEmpty() && !folder.isEmpty()) {
        for (String file : List.of("ca", "cert", "key")) {
          tls = tls.with(file, folder + "/" + file + ".pem");
        }
      }
    }
    if (url.isEmpty()) {
      url = UNIX + "/var/run/docker.sock";
    }
    if (!url.startsWith(UNIX + "/") && !isTcp(url)) {
      throw new IllegalArgumentException(
          "endpoint (or DOCKER_HOST) must be unix:///PATH or tcp://HOST:PORT, but is \""
              + url
              + "\"");
    }
    if (tls.text("cert").isEmpty() != tls.text("key").isEmpty()) {
      throw new IllegalArgumentException("tls needs both cert and key, or neither");
    }
    return new EngineAddress(url, tls);
  }

  private static boolean isTcp(String url) {
    Matcher parts = TCP.matcher(url);
    return parts.matches() && port(parts, 0) <= 65535;
  }

  private static int port(Matcher parts, int usual) {
    String port = parts.group("port");
    return port == null ? usual : Integer.parseInt(port);
  }

  Optional<Path> socket() {
    return url.startsWith(UNIX)
        ? Optional.of(Path.of(url.substring(UNIX.length())))
        : Optional.empty();
  }

  Endpoint endpoint() {
    if (socket().isPresent()) {
      return Endpoint.unix(socket().get());
    }
    Matcher parts = TCP.matcher(url);
    if (!parts.matches()) {
      throw new IllegalStateException(url + " has not been checked");
    }
    String host = parts.group("host");
    boolean secure = !tls.isEmpty() || url.startsWith("https:");
    int port = port(parts, secure ? 2376 : 2375);
    return secure ? Endpoint.tls(host, port, this::clientTls) : Endpoint.tcp(host, port);
  }

  private ClientTls clientTls() throws IOException {
    return new ClientTls(
        ClientTls.authorities(file("ca"), null), file("cert"), file("key"), "", false);
  }

  private @Nullable Path file(String key) {
    return tls.text(key).isEmpty() ? null : Path.of(tls.text(key));
  }
}
