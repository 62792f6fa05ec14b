package dev.davit.cli.variable;

import dev.davit.cli.remote.CommandException;
import dev.davit.cli.remote.RemoteCommand;
import dev.davit.client.DavitClient;
import dev.davit.client.DavitException;
import dev.davit.client.Variable;
import dev.davit.client.Variables;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Create a variable, or replace all its items.",
    footer = "%nOther users can see a command's arguments, so give secrets as KEY=@FILE or KEY=-.")
public final class VarPutCommand extends RemoteCommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "[PATH] [@FILE|-] [KEY=VALUE]",
      description =
          "The path; a specification in HCL or JSON, from a file or standard input; and items. A VALUE may be @FILE or - too.")
  List<String> arguments = List.of();

  @Option(names = "-force", description = "Replace the variable if it exists.")
  boolean force;

  @Option(
      names = "-check-index",
      paramLabel = "INDEX",
      description = "Replace the variable only if this is its index.")
  @Nullable Long checkIndex;

  @Option(
      names = "-out",
      paramLabel = "FORMAT",
      description = "table, json or none. Items are shown only if this is given.")
  String format = "none";

  /** Nomad needs telling; here the content shows it. */
  @Option(names = "-in", hidden = true)
  String inputFormat = "";

  @Override
  protected int run() {
    Display display = Display.named(format, Display.TABLE, Display.JSON, Display.NONE);
    if (force && checkIndex != null) {
      throw new CommandException("give -force or -check-index, not both");
    }
    Specification wanted = Specification.fromArguments(arguments, console());
    DavitClient client =
        wanted.namespace().isEmpty() || !namespaceFlags().isEmpty()
            ? client()
            : client().inNamespace(wanted.namespace());
    Variable written = write(client.variables(), wanted);
    if (display == Display.NONE) {
      out()
          .line(
              "Variable \"",
              written.path(),
              "\" is written, with index ",
              written.modifyIndex(),
              ".");
    }
    display.show(written, out());
    return OK;
  }

  private Variable write(Variables variables, Specification wanted) {
    if (force) {
      return variables.put(wanted.path(), wanted.items());
    }
    try {
      return variables.put(
          wanted.path(), wanted.items(), checkIndex == null ? wanted.index() : checkIndex);
    } catch (DavitException e) {
      if (e.status() == 409) {
        throw new CommandException(
            e.getMessage() + ". To write it anyway, give that as -check-index, or give -force");
      }
      throw e;
    }
  }
}
