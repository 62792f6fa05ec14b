package dev.davit.cli.variable;

import dev.davit.cli.console.Formats;
import dev.davit.cli.console.Output;
import dev.davit.cli.console.Table;
import dev.davit.cli.remote.CommandException;
import dev.davit.cli.remote.Tables;
import dev.davit.client.Variable;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The values of {@code -out}. */
enum Display {
  TABLE,
  JSON,
  TERSE,
  NONE;

  static Display usualFor(Output out) {
    return out.isTerminal() ? TABLE : JSON;
  }

  static Display named(String name, Display... choices) {
    List<String> names =
        Stream.of(choices).map(one -> one.name().toLowerCase(Locale.ROOT)).toList();
    if (!names.contains(name)) {
      throw new CommandException("-out must be one of " + String.join(", ", names));
    }
    return choices[names.indexOf(name)];
  }

  void show(Variable variable, Output out) {
    if (this == JSON) {
      out.json(variable.json());
    } else if (this == TABLE) {
      out.table(
          Table.ofFields()
              .row("Namespace", variable.namespace())
              .row("Path", variable.path())
              .row("Create Time", Formats.time(variable.createTime()))
              .row("Modify Time", Formats.time(variable.modifyTime()))
              .row("Check Index", variable.modifyIndex()));
      out.heading("Items");
      out.table(Tables.entries(variable.items()));
    }
  }
}
