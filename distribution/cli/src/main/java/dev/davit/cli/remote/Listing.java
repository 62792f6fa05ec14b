package dev.davit.cli.remote;

import dev.davit.cli.console.Console;
import dev.davit.cli.console.Formats;
import dev.davit.cli.console.Table;
import dev.davit.client.Json;
import dev.davit.client.Request;
import dev.davit.client.Response;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import picocli.CommandLine.Option;

/** The flags of a command that lists things. */
public final class Listing {
  @Option(names = "-json", description = "Print JSON.")
  boolean json;

  @Option(
      names = "-filter",
      paramLabel = "EXPRESSION",
      description = "List only what meets this condition.")
  String filter = "";

  @Option(names = "-per-page", paramLabel = "COUNT", description = "List at most this many.")
  int perPage;

  @Option(
      names = "-page-token",
      paramLabel = "TOKEN",
      description = "Start where the last page ended.")
  String pageToken = "";

  public boolean json() {
    return json;
  }

  /** Makes the call, and prints its answer as JSON or as a table. */
  public <T> void show(
      Request request,
      Function<Json, T> view,
      Function<List<T>, Table> table,
      String ifEmpty,
      Console console) {
    Response page =
        request
            .query("filter", filter)
            .query("per_page", perPage == 0 ? "" : perPage)
            .query("next_token", pageToken)
            .send();
    Json items = page.json();
    if (json) {
      console.out().json(items);
    } else {
      console.out().table(table.apply(items.items().stream().map(view).toList()), ifEmpty);
    }
    Optional<String> next = page.header("X-Nomad-NextToken");
    if (next.isPresent()) {
      console.err().line("For more, add: -page-token ", Formats.shellWord(next.get()));
    }
  }
}
