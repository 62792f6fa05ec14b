package dev.davit.cli.bundle;

import dev.davit.cli.console.Style;
import dev.davit.cli.console.Table;
import dev.davit.client.Json;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "List the agent's bundles, and the deployed files that do not run.")
public final class BundleListCommand extends BundleCommand {
  @Option(names = "-json", description = "Print JSON.")
  boolean json;

  @Override
  protected int run() {
    Json bundles = onNode(client().get("bundles")).json();
    if (json) {
      out().json(bundles);
      return OK;
    }
    Table table = Table.of("Name", "Version", "State", "Origin", "Tasks", "Provides");
    for (Json bundle : bundles.items()) {
      table.row(
          bundle.get("SymbolicName").asText(),
          bundle.get("Version").asText(),
          stateOf(bundle),
          bundle.get("Origin").asText(),
          bundle.get("Tasks").asInt(),
          String.join(",", bundle.get("Provides").asTexts()));
    }
    out().table(table);
    List<Json> troubled =
        bundles.items().stream().filter(bundle -> !bundle.get("Error").asText().isEmpty()).toList();
    if (!troubled.isEmpty()) {
      out().heading("Problems");
    }
    for (Json bundle : troubled) {
      String file = bundle.get("File").asText();
      String name = file.isEmpty() ? bundle.get("SymbolicName").asText() : file;
      out().lines(Style.PLAIN, name + ": " + bundle.get("Error").asText());
    }
    return OK;
  }

  private static Style.Styled stateOf(Json bundle) {
    String state = bundle.get("State").asText().toLowerCase(Locale.ROOT);
    return switch (state) {
      case "rejected" -> Style.RED.of(state);
      case "waiting", "stopped" -> Style.YELLOW.of(state);
      default -> Style.status(state);
    };
  }
}
