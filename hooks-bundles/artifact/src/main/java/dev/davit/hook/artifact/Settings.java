package dev.davit.hook.artifact;

import dev.davit.api.data.Data;
import dev.davit.api.data.Durations;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The plugin's settings. A limit of zero is read as the largest value. */
record Settings(
    Map<String, Duration> timeouts,
    Duration idleTimeout,
    long downloadSize,
    long unpackedSize,
    long fileCount,
    long cacheSize,
    long retries,
    Duration retryDelay,
    boolean allowsLinkLocal,
    Map<String, String> environment) {
  static final String DOWNLOAD_SIZE = "http_max_size";
  static final String UNPACKED_SIZE = "decompression_size_limit";
  static final String FILE_COUNT = "decompression_file_count_limit";

  private static final List<String> TIMEOUTS =
      List.of("http_read_timeout", "git_timeout", "s3_timeout");
  private static final String INHERITED =
      "PATH,HOME,http_proxy,HTTP_PROXY,https_proxy,HTTPS_PROXY,no_proxy,NO_PROXY,";

  /** Keeps only those of the agent's variables that downloads may see. */
  static Settings read(Data given, Map<String, String> agentVariables) {
    Map<String, Duration> timeouts = new HashMap<>();
    for (String name : TIMEOUTS) {
      timeouts.put(name, Duration.ofNanos(orUnlimited(duration(given, name).toNanos())));
    }
    Map<String, String> environment = new HashMap<>();
    for (String name : (INHERITED + given.text("set_environment_variables")).split(",", -1)) {
      String value = agentVariables.get(name.strip());
      if (value != null) {
        environment.put(name.strip(), value);
      }
    }
    return new Settings(
        Map.copyOf(timeouts),
        duration(given, "idle_timeout"),
        orUnlimited(size(given, DOWNLOAD_SIZE)),
        orUnlimited(size(given, UNPACKED_SIZE)),
        orUnlimited(count(given, FILE_COUNT)),
        size(given, "cache_size"),
        count(given, "retries"),
        duration(given, "retry_delay"),
        given.flag("allow_link_local"),
        Map.copyOf(environment));
  }

  /** The name of the setting that limits the time of a source. */
  static String timeoutName(String scheme) {
    return TIMEOUTS.contains(scheme + "_timeout") ? scheme + "_timeout" : TIMEOUTS.getFirst();
  }

  Duration timeout(String scheme) {
    return Objects.requireNonNull(timeouts.get(timeoutName(scheme)));
  }

  /** As sockets take it. */
  int idleMillis() {
    return Math.clamp(idleTimeout.toMillis(), 0, Integer.MAX_VALUE);
  }

  /** Empty if it is not set. */
  String variable(String name) {
    return environment.getOrDefault(name, "");
  }

  private static long orUnlimited(long limit) {
    return limit == 0 ? Long.MAX_VALUE : limit;
  }

  private static long count(Data given, String name) {
    if (given.number(name) < 0) {
      throw new IllegalArgumentException(name + " cannot be negative");
    }
    return given.number(name);
  }

  private static long size(Data given, String name) {
    return Units.bytes(given.text(name)).orElseThrow(() -> wrong(name, "a size such as \"500MB\""));
  }

  private static Duration duration(Data given, String name) {
    return Durations.parse(given.text(name))
        .filter(time -> !time.isNegative())
        .orElseThrow(() -> wrong(name, "a time such as \"30m\""));
  }

  private static IllegalArgumentException wrong(String name, String kind) {
    return new IllegalArgumentException(name + " must be " + kind);
  }
}
