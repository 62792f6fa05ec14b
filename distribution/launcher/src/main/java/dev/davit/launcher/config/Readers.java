package dev.davit.launcher.config;

import dev.davit.hcl.Value;
import dev.davit.hcl.ValueException;
import dev.davit.jobspec.Jobs;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads the kinds of value that settings have. Each throws {@link ValueException}. */
final class Readers {
  private static final List<String> LOG_LEVELS =
      List.of("TRACE", "DEBUG", "INFO", "WARN", "ERROR", "OFF");
  private static final int LAST_PORT = 65535;
  private static final Pattern DURATION =
      Pattern.compile("(?:Nh)?(?:Nm)?(?:Ns)?(?:Nms)?".replace("N", "(\\d{1,6}(?:\\.\\d+)?)"));
  private static final List<Integer> UNIT_MILLIS = List.of(3_600_000, 60_000, 1000, 1);

  private Readers() {}

  static String name(Value value) {
    if (value.asString().isBlank()) {
      throw new ValueException("A name cannot be empty.");
    }
    return value.asString();
  }

  static List<String> names(Value value) {
    return value.asList().stream().map(Readers::name).toList();
  }

  static Path absolutePath(Value value) {
    String path = value.asString();
    // A relative one would lose track of the tasks when the agent is next started from elsewhere.
    if (!path.startsWith("/") || path.contains("\0")) {
      throw new ValueException("It must be an absolute path.");
    }
    return Path.of(path);
  }

  static String logLevel(Value value) {
    String level = value.asString().toUpperCase(Locale.ROOT);
    if (!LOG_LEVELS.contains(level)) {
      throw new ValueException("It must be one of " + String.join(", ", LOG_LEVELS) + ".");
    }
    return level;
  }

  static String serviceProvider(Value value) {
    String provider = value.asString();
    if (!provider.equals(Jobs.USUAL_PROVIDER) && !provider.equals(Jobs.BUILT_IN_PROVIDER)) {
      throw new ValueException("It must be \"consul\" or \"nomad\".");
    }
    return provider;
  }

  static int count(Value value) {
    return between(0, Integer.MAX_VALUE, value);
  }

  static int positive(Value value) {
    return between(1, Integer.MAX_VALUE, value);
  }

  static double percent(Value value) {
    double number = value.asNumber().doubleValue();
    if (number <= 0 || number > 100) {
      throw new ValueException("It must be above 0, and at most 100.");
    }
    return number;
  }

  /** A duration that is not zero. */
  static Duration period(Value value) {
    Duration duration = duration(value);
    if (duration.isZero()) {
      throw new ValueException("It must be longer than 0s.");
    }
    return duration;
  }

  static int port(Value value) {
    return between(1, LAST_PORT, value);
  }

  /** Zero leaves the choice to the system. */
  static int portOrAny(Value value) {
    return between(0, LAST_PORT, value);
  }

  /** A host with or without a port, as it stands in a URL. */
  static String authority(Value value) {
    String text = value.asString();
    try {
      URI url = new URI("https://" + text).parseServerAuthority();
      if (text.equals(url.getHost())
          || (text.equals(url.getHost() + ":" + url.getPort())
              && url.getPort() > 0
              && url.getPort() <= LAST_PORT)) {
        return text;
      }
    } catch (URISyntaxException _) {
      // Refused below.
    }
    throw new ValueException("It must be a host with or without a port, such as 10.0.0.5:4647.");
  }

  private static int between(int least, int most, Value value) {
    long number = value.asLong();
    if (number < least || number > most) {
      throw new ValueException("It must be from " + least + " to " + most + ".");
    }
    return (int) number;
  }

  /** Such as {@code "22,80,8500-8600"}. */
  static Set<Integer> ports(Value value) {
    Set<Integer> ports = new HashSet<>();
    for (String item : commaSeparated(value.asString())) {
      String[] ends = item.split("\\s*-\\s*", 2);
      int first = port(Value.of(ends[0]));
      int last = port(Value.of(ends[ends.length - 1]));
      if (first > last) {
        throw new ValueException("The range " + item + " ends before it starts.");
      }
      IntStream.rangeClosed(first, last).forEach(ports::add);
    }
    return Set.copyOf(ports);
  }

  static Duration duration(Value value) {
    Matcher parts = DURATION.matcher(value.asString());
    if (value.asString().isEmpty() || !parts.matches()) {
      throw new ValueException("It must be a duration, such as \"90s\" or \"1h30m\".");
    }
    double millis = 0;
    for (int i = 0; i < UNIT_MILLIS.size(); i++) {
      String amount = parts.group(i + 1);
      millis += amount == null ? 0 : Double.parseDouble(amount) * UNIT_MILLIS.get(i);
    }
    return Duration.ofMillis(Math.round(millis));
  }

  /** Asks no name server. */
  static InetAddress address(Value value) {
    String text = value.asString();
    try {
      return InetAddress.ofLiteral(text.equals("localhost") ? "127.0.0.1" : text);
    } catch (IllegalArgumentException _) {
      throw new ValueException("It must be one IP address, such as 127.0.0.1.");
    }
  }

  /** Empty for empty text. A relative path starts at the agent's working folder. */
  static Optional<Path> file(Value value) {
    if (value.asString().contains("\0")) {
      throw new ValueException("It must be a path.");
    }
    return Optional.of(value.asString())
        .filter(path -> !path.isEmpty())
        .map(path -> Path.of(path).toAbsolutePath());
  }

  static String tlsVersion(Value value) {
    if (!List.of("tls12", "tls13").contains(value.asString())) {
      throw new ValueException("It must be tls12 or tls13.");
    }
    return value.asString();
  }

  static List<String> commaSeparated(String text) {
    return List.of(text.split(",", -1)).stream()
        .map(String::strip)
        .filter(item -> !item.isEmpty())
        .toList();
  }
}
