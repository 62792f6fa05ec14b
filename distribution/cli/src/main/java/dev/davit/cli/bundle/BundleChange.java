package dev.davit.cli.bundle;

import dev.davit.client.Json;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** A command that returns once the tasks have moved. */
abstract class BundleChange extends BundleCommand {
  /** A plugin that hangs is given up on call by call, which can add up. */
  static final Duration PATIENCE = Duration.ofMinutes(10);

  final int report(Json bundle) {
    return report("", bundle);
  }

  final int report(String lead, Json bundle) {
    List<String> plugins = bundle.get("Provides").asTexts();
    String use =
        " and provides %s to %d task(s)"
            .formatted(String.join(", ", plugins), bundle.get("Tasks").asInt());
    out()
        .line(
            lead,
            bundle.get("Origin").asText().equals("built-in") ? "The built-in " : "",
            bundle.get("SymbolicName").asText(),
            " ",
            bundle.get("Version").asText(),
            " is ",
            bundle.get("State").asText().toLowerCase(Locale.ROOT),
            plugins.isEmpty() ? "" : use);
    return OK;
  }
}
