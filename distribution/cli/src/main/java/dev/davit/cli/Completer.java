package dev.davit.cli;

import dev.davit.cli.console.Console;
import dev.davit.cli.remote.CommandException;
import dev.davit.cli.remote.Lookup;
import dev.davit.cli.remote.RemoteCommand;
import dev.davit.client.Allocation;
import dev.davit.client.DavitClient;
import dev.davit.client.DavitException;
import dev.davit.client.Deployment;
import dev.davit.client.Evaluation;
import dev.davit.client.Job;
import dev.davit.client.Namespace;
import dev.davit.client.Node;
import dev.davit.client.NodePool;
import dev.davit.client.Token;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;

/** Finds what may come next on a command line. An argument's label says which ids fit it. */
record Completer(Console console) {
  /** A shell inserts a candidate as it is, so one that it would interpret is not offered. */
  private static final String INERT = "[\\p{L}\\p{N}_./@+,-]+";

  List<String> candidates(String line) {
    List<String> words = List.of(line.stripLeading().split("\\s+", -1));
    if (words.size() < 2) {
      return List.of();
    }
    String typed = words.getLast();
    List<String> before = words.subList(1, words.size() - 1);
    CommandLine parser = Commands.all().parser(before);
    for (CommandLine level = parser; ; level = level.getSubcommands().values().iterator().next()) {
      level.getCommandSpec().parser().collectErrors(true);
      if (level.getSubcommands().size() != 1) {
        break;
      }
    }
    ParseResult parsed = parser.parseArgs(before.toArray(String[]::new));
    while (parsed.hasSubcommand()) {
      parsed = parsed.subcommand();
    }
    return options(parsed, before.isEmpty() ? "" : before.getLast(), typed).stream()
        .filter(word -> word.startsWith(typed) && word.matches(INERT))
        .distinct()
        .toList();
  }

  private Collection<String> options(ParseResult parsed, String previous, String typed) {
    CommandSpec spec = parsed.commandSpec();
    OptionSpec flag = spec.optionsMap().get(previous);
    if (flag != null && flag.arity().min() > 0) {
      return ids(spec, previous.equals("-namespace") ? "NAMESPACE" : flag.paramLabel(), typed);
    } else if (typed.startsWith("-")) {
      return spec.options().stream()
          .filter(option -> !option.hidden())
          .flatMap(option -> Stream.of(option.names()))
          .filter(name -> !name.startsWith("--"))
          .toList();
    } else if (!spec.subcommands().isEmpty()) {
      return spec.subcommands().keySet();
    }
    int position = parsed.matchedPositionals().size();
    for (PositionalParamSpec argument : spec.positionalParameters()) {
      if (argument.index().contains(position)) {
        boolean ofJob =
            argument.paramLabel().equals("ALLOCATION") && parsed.hasMatchedOption("-job");
        return ids(spec, ofJob ? "JOB" : argument.paramLabel(), typed);
      }
    }
    return List.of();
  }

  private List<String> ids(CommandSpec spec, String label, String typed) {
    try {
      return spec.userObject() instanceof RemoteCommand command
          ? ids(command.impatientClient(console), label, typed)
          : List.of();
    } catch (DavitException | CommandException _) {
      return List.of(); // A message would land in the middle of the line.
    }
  }

  private static List<String> ids(DavitClient client, String label, String typed) {
    Lookup find = new Lookup(client);
    return switch (label) {
      case "JOB", "ID" -> client.jobs().list(typed).stream().map(Job::id).toList();
      case "ALLOCATION" -> find.allocations(typed).stream().map(Allocation::id).toList();
      case "DEPLOYMENT" -> find.deployments(typed).stream().map(Deployment::id).toList();
      case "EVALUATION" -> find.evaluations(typed).stream().map(Evaluation::id).toList();
      case "NODE" -> find.nodes(typed).stream().map(Node::id).toList();
      case "NAMESPACE" -> client.namespaces().list().stream().map(Namespace::name).toList();
      case "POOL" -> client.nodePools().list().stream().map(NodePool::name).toList();
      case "SERVICE" -> client.services().names();
      case "TOKEN" -> client.tokens().list().stream().map(Token::id).toList();
      default -> List.of();
    };
  }
}
