package dev.davit.hook.network;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The content of a {@code resolv.conf}. */
record Resolver(List<String> servers, List<String> searches, List<String> options) {
  /** What systemd-resolved, on the host's loopback, passes queries on to. */
  private static final Path UPSTREAM = Path.of("/run/systemd/resolve/resolv.conf");

  static Resolver ofHost(boolean isolated) throws IOException {
    Resolver own = parse(Site.textOf(Path.of("/etc/resolv.conf")));
    return isolated ? own.seenFromOutside(parse(Site.textOf(UPSTREAM))) : own;
  }

  static Resolver parse(String text) {
    List<String> servers = new ArrayList<>();
    List<String> searches = List.of();
    List<String> options = new ArrayList<>();
    for (String line : text.lines().toList()) {
      List<String> words = List.of(line.replaceFirst("[#;].*", "").strip().split("\\s+", -1));
      List<String> values = words.subList(1, words.size());
      switch (words.getFirst()) {
        case "nameserver" -> servers.addAll(values);
        case "search", "domain" -> searches = values;
        case "options" -> options.addAll(values);
        default -> {}
      }
    }
    return new Resolver(servers, searches, options);
  }

  /** Another namespace cannot reach a server on the host's loopback. */
  Resolver seenFromOutside(Resolver upstream) {
    List<String> reachable =
        servers.stream().filter(ip -> !ip.startsWith("127.") && !ip.equals("::1")).toList();
    return new Resolver(either(reachable, upstream.servers), searches, options);
  }

  /** Takes each part that it lacks from the other. */
  Resolver or(Resolver other) {
    return new Resolver(
        either(servers, other.servers),
        either(searches, other.searches),
        either(options, other.options));
  }

  private static List<String> either(List<String> first, List<String> second) {
    return first.isEmpty() ? second : first;
  }

  boolean hasControlCharacters() {
    return Stream.of(servers, searches, options)
        .flatMap(List::stream)
        .flatMapToInt(String::chars)
        .anyMatch(Character::isISOControl);
  }

  String text() {
    StringBuilder text = new StringBuilder();
    servers.forEach(server -> text.append("nameserver ").append(server).append('\n'));
    return text + line("search", searches) + line("options", options);
  }

  private static String line(String keyword, List<String> values) {
    return values.isEmpty() ? "" : keyword + " " + String.join(" ", values) + "\n";
  }
}
