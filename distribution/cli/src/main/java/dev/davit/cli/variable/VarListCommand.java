package dev.davit.cli.variable;

import dev.davit.cli.console.Formats;
import dev.davit.cli.console.Table;
import dev.davit.cli.remote.RemoteCommand;
import dev.davit.client.Json;
import dev.davit.client.Response;
import dev.davit.client.Variable;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "List variables, without their items.")
public final class VarListCommand extends RemoteCommand {
  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "PREFIX",
      description = "How their paths start.")
  String prefix = "";

  @Option(
      names = "-out",
      paramLabel = "FORMAT",
      description = "table, json or terse. The default is table on a terminal, else json.")
  String format = "";

  @Option(names = "-per-page", paramLabel = "COUNT", description = "List at most this many.")
  int perPage;

  @Option(
      names = "-page-token",
      paramLabel = "TOKEN",
      description = "Start where the last page ended.")
  String pageToken = "";

  @Override
  protected int run() {
    Display display =
        format.isEmpty()
            ? Display.usualFor(out())
            : Display.named(format, Display.TABLE, Display.JSON, Display.TERSE);
    Response page =
        client()
            .get("vars")
            .query("prefix", prefix)
            .query("per_page", perPage)
            .query("next_token", pageToken)
            .send();
    Json json = page.json();
    List<Variable> found = json.items().stream().map(Variable::new).toList();
    switch (display) {
      case JSON -> out().json(json);
      case TABLE -> out().table(table(found), "No variables");
      default ->
          found.forEach(
              one ->
                  out()
                      .line(
                          one.path(),
                          client().namespace().equals("*") ? "@" + one.namespace() : ""));
    }
    page.header("X-Nomad-NextToken")
        .ifPresent(next -> err().line("For more, add: -page-token ", Formats.shellWord(next)));
    return OK;
  }

  private static Table table(List<Variable> variables) {
    Table table = Table.of("Namespace", "Path", "Last Updated");
    variables.forEach(
        one -> table.row(one.namespace(), one.path(), Formats.time(one.modifyTime())));
    return table;
  }
}
