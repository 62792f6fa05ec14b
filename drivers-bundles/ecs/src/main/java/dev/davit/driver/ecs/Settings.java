package dev.davit.driver.ecs;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Optional;

/**
 * The driver's block in the agent's configuration.
 *
 * @param window how long ECS may take to show a task that it has started
 */
record Settings(
    String cluster,
    String region,
    Optional<URI> endpoint,
    String accessKeyId,
    String secretAccessKey,
    boolean instanceProfile,
    Duration pollInterval,
    Duration window) {

  static Settings of(Data written) throws PluginException {
    require(!written.text("cluster").isBlank(), "cluster must name an ECS cluster");
    require(
        written.text("region").matches("[a-z0-9-]+"),
        "region must name an AWS region, such as \"us-east-1\"");
    require(
        written.text("access_key_id").isBlank() == written.text("secret_access_key").isBlank(),
        "access_key_id and secret_access_key must be given together");
    Duration pollInterval = duration(written, "poll_interval");
    require(pollInterval.isPositive(), "poll_interval must be above zero");
    return new Settings(
        written.text("cluster"),
        written.text("region"),
        endpoint(written.text("endpoint")),
        written.text("access_key_id").strip(),
        written.text("secret_access_key").strip(),
        written.flag("instance_profile"),
        pollInterval,
        duration(written, "consistency_window"));
  }

  private static Optional<URI> endpoint(String text) throws PluginException {
    if (text.isEmpty()) {
      return Optional.empty();
    }
    String mistake = "endpoint must be a URL that starts with https:// or http://";
    try {
      URI url = new URI(text);
      require(text.matches("https?://.+") && url.getHost() != null, mistake);
      return Optional.of(url);
    } catch (URISyntaxException _) {
      throw PluginException.fatal(mistake);
    }
  }

  private static Duration duration(Data written, String key) throws PluginException {
    try {
      Duration value = written.duration(key);
      require(!value.isNegative(), key + " must not be negative");
      return value;
    } catch (IllegalArgumentException mistake) {
      throw PluginException.fatal(String.valueOf(mistake.getMessage()));
    }
  }

  private static void require(boolean holds, String otherwise) throws PluginException {
    if (!holds) {
      throw PluginException.fatal(otherwise);
    }
  }

  /** Without the key. */
  @Override
  public String toString() {
    return "cluster " + cluster + " in " + region;
  }
}
