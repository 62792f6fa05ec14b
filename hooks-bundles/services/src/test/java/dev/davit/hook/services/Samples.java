package dev.davit.hook.services;

import dev.davit.api.data.Data;
import java.time.Duration;
import java.util.List;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Blocks as a job has them, with far shorter times than a job may ask for. */
public final class Samples {
  public static final Duration INTERVAL = Duration.ofMillis(20);

  private Samples() {}

  public static Data service(String name, Data... checks) {
    return Data.builder()
        .put("name", name)
        .put("provider", "nomad")
        .put("address_mode", "auto")
        .put("check", List.of(checks))
        .build();
  }

  public static Data check(String type) {
    return Data.builder()
        .put("type", type)
        .put("interval", INTERVAL)
        .put("timeout", Duration.ofSeconds(30))
        .put("on_update", "require_healthy")
        .build();
  }

  public static Data script(String command) {
    return check("script").with("command", command);
  }

  public static ConditionFactory soon() {
    return Awaitility.await()
        .atMost(Duration.ofSeconds(30))
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(5));
  }
}
