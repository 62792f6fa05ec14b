package dev.davit.driver.docker;

import dev.davit.api.data.Data;
import java.time.Duration;
import java.util.Map;

/**
 * The operator's {@code plugin "docker"} block.
 *
 * @param written the block itself, for the settings that need no reading
 */
record Settings(
    Data written,
    EngineAddress address,
    Duration pullSilence,
    Duration infraPullTimeout,
    Duration imageDelay,
    Duration sweepPeriod) {

  /** Throws an {@link IllegalArgumentException} with a message for the user. */
  static Settings of(Data written, Map<String, String> environment) {
    Data gc = written.block("gc");
    if (written.number("pids_limit") < 0) {
      throw new IllegalArgumentException("pids_limit must be 0 or more");
    }
    if (!written.text("infra_image").isEmpty()) {
      var _ = ImageName.parse(written.text("infra_image"));
    }
    return new Settings(
        written,
        EngineAddress.of(written, environment),
        duration(written, "pull_activity_timeout", Duration.ofMinutes(2)),
        duration(written, "infra_image_pull_timeout", Duration.ofMinutes(5)),
        gc.has("image_delay") ? gc.duration("image_delay") : Duration.ofMinutes(3),
        duration(gc.block("dangling_containers"), "period", Duration.ofMinutes(5)));
  }

  static Duration duration(Data block, String key, Duration fallback) {
    Duration duration = block.text(key).isEmpty() ? fallback : block.duration(key);
    if (!duration.isPositive()) {
      throw new IllegalArgumentException(key + " must be longer than zero");
    }
    return duration;
  }

  boolean allowsPrivileged() {
    return written.flag("allow_privileged");
  }

  boolean allowsHostNetwork() {
    return isOn(written, "allow_host_network");
  }

  boolean allowsHostPaths() {
    return written.block("volumes").flag("enabled");
  }

  boolean collectsLogs() {
    return !written.flag("disable_log_collection");
  }

  boolean removesImages() {
    return isOn(written.block("gc"), "image");
  }

  boolean removesContainers() {
    return isOn(written.block("gc"), "container");
  }

  boolean removesStrays() {
    return isOn(written.block("gc").block("dangling_containers"), "enabled");
  }

  boolean onlyNamesStrays() {
    return written.block("gc").block("dangling_containers").flag("dry_run");
  }

  /** A task's wish for something that the operator has not allowed. */
  static IllegalArgumentException refusal(String wish, String setting) {
    return new IllegalArgumentException(
        "%s needs %s in the agent's plugin \"docker\"".formatted(wish, setting));
  }

  private static boolean isOn(Data block, String key) {
    return !block.has(key) || block.flag(key);
  }
}
