package dev.davit.hook.artifact;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A URL with its parts still encoded. It takes what {@link URI} would not and servers do, such as a
 * space in a path or an underscore in a host. A port of zero stands for the scheme's own.
 */
record Url(String scheme, String userInfo, String host, int port, String path, String query) {
  private static final int LAST_PORT = 65_535;
  private static final Pattern FORM =
      Pattern.compile(
          "([a-zA-Z][a-zA-Z0-9+.-]*)://(?:([^/?#]*)@)?(\\[[0-9a-fA-F:.]+]|\\w[\\w.-]*|)"
              + "(?::(\\d{0,5}))?(/[^?#]*)?(?:\\?([^#]*))?(?:#.*)?");
  private static final Pattern UNSAFE =
      Pattern.compile("[^!-~]|[\"<>\\\\^`{|}]|%(?!\\p{XDigit}{2})");

  static Url parse(String text) throws Refusal {
    Matcher url = FORM.matcher(text);
    if (!url.matches() || text.chars().anyMatch(Character::isISOControl)) {
      throw Refusal.invalid("it is not a valid URL");
    }
    int port = part(url, 4).isEmpty() ? 0 : Integer.parseInt(part(url, 4));
    if (port > LAST_PORT) {
      throw Refusal.invalid("its port is out of range");
    }
    return new Url(
        part(url, 1).toLowerCase(Locale.ROOT),
        tidy(part(url, 2)),
        part(url, 3),
        port,
        tidy(part(url, 5)),
        tidy(part(url, 6)));
  }

  private static String part(Matcher url, int group) {
    return Objects.requireNonNullElse(url.group(group), "");
  }

  private static String tidy(String part) {
    return UNSAFE.matcher(part).replaceAll(unsafe -> encode(unsafe.group()));
  }

  /** Leaves only letters, digits and {@code -._~}. */
  static String encode(String text) {
    return URLEncoder.encode(text, UTF_8)
        .replace("+", "%20")
        .replace("*", "%2A")
        .replace("%7E", "~");
  }

  static String decode(String part) {
    return URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
  }

  /** Where a redirect leads. */
  Url resolve(String location) throws Refusal {
    if (location.matches("[a-zA-Z][a-zA-Z0-9+.-]*:.*")) {
      return parse(location);
    } else if (location.startsWith("//")) {
      return parse(scheme + ":" + location);
    } else if (location.startsWith("/")) {
      return parse(origin() + location);
    }
    String folder = path.isEmpty() ? "/" : path.substring(0, path.lastIndexOf('/') + 1);
    Url next = parse(origin() + (location.startsWith("?") ? path : folder) + location);
    String plain =
        URI.create(next.path.replace("[", "%5B").replace("]", "%5D")).normalize().toString();
    return next.with(plain, next.query);
  }

  Url with(String otherPath, String otherQuery) {
    return new Url(scheme, userInfo, host, port, otherPath, otherQuery);
  }

  boolean isWeb() {
    return (scheme.equals("http") || isSecure()) && !host.isEmpty();
  }

  boolean isSecure() {
    return scheme.equals("https");
  }

  int webPort() {
    int usual = isSecure() ? 443 : 80;
    return port == 0 ? usual : port;
  }

  /** Without the brackets of an IPv6 address. */
  String bareHost() {
    return host.replaceAll("[\\[\\]]", "");
  }

  String authority() {
    return port == 0 ? host : host + ":" + port;
  }

  String origin() {
    return scheme + "://" + authority();
  }

  /** What a request asks for. */
  String target() {
    return (path.isEmpty() ? "/" : path) + (query.isEmpty() ? "" : "?" + query);
  }

  String user() {
    return decode(userInfo.split(":", 2)[0]);
  }

  String password() {
    return userInfo.contains(":") ? decode(userInfo.split(":", 2)[1]) : "";
  }

  /** The last name of its path. */
  String fileName() {
    String name = decode(path).replaceFirst("/+$", "");
    return name.substring(name.lastIndexOf('/') + 1);
  }

  /** Without the user, the password and the query, which may be secret. */
  @Override
  public String toString() {
    return origin() + path;
  }
}
