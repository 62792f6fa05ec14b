package dev.davit.hook.artifact;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;

/** GETs over sockets that {@link Addresses} opened, which the JDK's own clients cannot do. */
final class Http {
  private static final int MAX_REDIRECTS = 10;
  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
  private static final List<String> FOR_ONE_HOST = List.of("Authorization", "Cookie", "Host");
  private static final Http1Config BOUNDED =
      Http1Config.custom()
          .setMaxLineLength(65_536)
          .setMaxHeaderCount(256)
          .setBufferSize(65_536)
          .build();

  private final Addresses addresses;
  private final Settings settings;
  private final Tls tls;

  Http(Addresses addresses, Settings settings) {
    this.addresses = addresses;
    this.settings = settings;
    this.tls = new Tls(settings);
  }

  /** Follows redirects. */
  Response get(Url first, Map<String, String> given, boolean insecure) throws IOException {
    Map<String, String> headers = checked(given);
    Url url = first;
    for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      if (!url.isWeb()) {
        throw Refusal.invalid(url + " is not an http or https address");
      }
      if (!url.userInfo().isEmpty()) {
        headers.putIfAbsent("Authorization", basic(url));
      }
      Response response = request(url, headers, insecure);
      if (!REDIRECTS.contains(response.status()) || response.header("Location").isEmpty()) {
        return response;
      }
      response.close();
      Url next = follow(url, response.header("Location"));
      if (!keepsSecrets(url, next)) {
        FOR_ONE_HOST.forEach(headers::remove);
      }
      url = next;
    }
    throw Refusal.failed("stopped after " + MAX_REDIRECTS + " redirects");
  }

  private static Url follow(Url url, String location) throws Refusal {
    try {
      // Headers are read byte by byte, and servers send names in UTF-8.
      return url.resolve(new String(location.getBytes(StandardCharsets.ISO_8859_1), UTF_8));
    } catch (Refusal _) {
      throw Refusal.failed("the server redirects to something that is not a valid URL");
    }
  }

  private static boolean keepsSecrets(Url from, Url to) {
    return from.host().equalsIgnoreCase(to.host())
        && (from.isSecure() == to.isSecure() ? from.webPort() == to.webPort() : to.isSecure());
  }

  private static Map<String, String> checked(Map<String, String> given) throws Refusal {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (Map.Entry<String, String> header : given.entrySet()) {
      if (!header.getKey().matches("[\\w!#$%&'*+.^`|~-]+")
          || header.getValue().chars().anyMatch(c -> c != '\t' && Character.isISOControl(c))) {
        throw Refusal.invalid(
            "the header \"" + header.getKey() + "\" holds a character that HTTP does not allow");
      }
      headers.put(
          header.getKey(),
          new String(header.getValue().getBytes(UTF_8), StandardCharsets.ISO_8859_1));
    }
    return headers;
  }

  private Response request(Url url, Map<String, String> headers, boolean insecure)
      throws IOException {
    Url proxy = Proxies.of(url, settings).orElse(null);
    if (proxy != null) {
      addresses.checkIfKnown(url.bareHost());
    }
    Url peer = proxy == null ? url : proxy;
    Socket plain = addresses.connect(peer.bareHost(), peer.webPort(), settings.idleMillis());
    try {
      ClassicHttpRequest request = message("GET", url.target(), url.authority());
      if (proxy != null && url.isSecure()) {
        tunnel(plain, url, proxy);
      } else if (proxy != null) {
        request = authorized(message("GET", url.origin() + url.target(), url.authority()), proxy);
      }
      headers.forEach(request::setHeader);
      request.setHeader("Connection", "close");
      Socket socket = url.isSecure() ? tls.secure(plain, url, insecure) : plain;
      return new Response(exchange(socket, request), plain);
    } catch (IOException | RuntimeException e) {
      plain.close();
      throw e;
    }
  }

  private static void tunnel(Socket socket, Url url, Url proxy) throws IOException {
    String peer = url.host() + ":" + url.webPort();
    new Response(exchange(socket, authorized(message("CONNECT", peer, peer), proxy)), socket)
        .requireSuccess(" from the proxy");
  }

  private static ClassicHttpRequest message(String method, String target, String host) {
    ClassicHttpRequest request = new BasicClassicHttpRequest(method, null, null, target);
    request.setHeader("Host", host);
    request.setHeader("User-Agent", "Davit");
    return request;
  }

  private static ClassicHttpRequest authorized(ClassicHttpRequest request, Url proxy) {
    if (!proxy.userInfo().isEmpty()) {
      request.setHeader("Proxy-Authorization", basic(proxy));
    }
    return request;
  }

  private static String basic(Url url) {
    byte[] pair = (url.user() + ":" + url.password()).getBytes(UTF_8);
    return "Basic " + Base64.getEncoder().encodeToString(pair);
  }

  private static ClassicHttpResponse exchange(Socket socket, ClassicHttpRequest request)
      throws IOException {
    DefaultBHttpClientConnection connection = new DefaultBHttpClientConnection(BOUNDED);
    connection.bind(socket);
    try {
      connection.sendRequestHeader(request);
      connection.flush();
      ClassicHttpResponse response;
      do {
        response = connection.receiveResponseHeader();
      } while (response.getCode() < 200);
      connection.receiveResponseEntity(response);
      return response;
    } catch (SocketTimeoutException e) {
      throw new IOException("the server did not answer within idle_timeout", e);
    } catch (HttpException e) {
      throw new IOException("the server's answer is not valid HTTP", e);
    }
  }
}
