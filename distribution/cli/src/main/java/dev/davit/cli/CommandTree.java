package dev.davit.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Commands by their words. Picocli is slow to read a class, so it gets only the one called. */
final class CommandTree {
  private final Map<String, CommandTree> members = new LinkedHashMap<>();
  private final String description;
  private final @Nullable Class<?> type;

  CommandTree(String description) {
    this(description, null);
  }

  private CommandTree(String description, @Nullable Class<?> type) {
    this.description = description;
    this.type = type;
  }

  /** Adds a class with picocli's annotations: a ConsoleCommand, or a Callable of the exit code. */
  void add(String words, Class<?> command) {
    put(words, new CommandTree("", command));
  }

  /** Adds a short form of a command that is there already. */
  void alias(String word, String words) {
    CommandTree command = this;
    for (String part : words.split(" ", -1)) {
      command = Objects.requireNonNull(command.members.get(part), words);
    }
    put(word, new CommandTree("Short for '" + words + "'.", command.type));
  }

  void group(String words, String description) {
    put(words, new CommandTree(description));
  }

  /** As Nomad does, takes a flag with two dashes for the one with one. */
  static String[] withSingleDashes(CommandLine parser, List<String> arguments) {
    String[] words = arguments.toArray(String[]::new);
    CommandSpec spec = parser.getCommandSpec();
    for (int i = 0; i < words.length && !words[i].equals("--"); i++) {
      String word = words[i].startsWith("--") ? words[i].substring(1) : words[i];
      OptionSpec flag = spec.optionsMap().get(word.split("=", 2)[0]);
      if (flag != null) {
        words[i] = word;
        i += flag.arity().min() > 0 && !word.contains("=") ? 1 : 0;
      } else if (spec.subcommands().containsKey(word)) {
        spec = spec.subcommands().get(word).getCommandSpec();
      } else if (spec.parser().stopAtPositional()) {
        break;
      }
    }
    return words;
  }

  private void put(String words, CommandTree member) {
    int space = words.indexOf(' ');
    if (space < 0) {
      members.put(words, member);
    } else {
      Objects.requireNonNull(members.get(words.substring(0, space)), words)
          .put(words.substring(space + 1), member);
    }
  }

  /** A parser for the command that the arguments start with; for all, where they name none. */
  CommandLine parser(List<String> arguments) {
    return parser("davit", arguments)
        .setPosixClusteredShortOptionsAllowed(false)
        .setOverwrittenOptionsAllowed(true)
        .setExpandAtFiles(false);
  }

  private CommandLine parser(String name, List<String> arguments) {
    CommandLine line = type == null ? new CommandLine(CommandSpec.create()) : new CommandLine(type);
    CommandSpec spec = line.getCommandSpec().name(name);
    spec.usageMessage().sortOptions(false).abbreviateSynopsis(true);
    spec.addOption(
        OptionSpec.builder("-h", "-help", "--help")
            .usageHelp(true)
            .order(Integer.MAX_VALUE)
            .description("Show this help.")
            .build());
    if (!description.isEmpty()) {
      spec.usageMessage().description(description);
    }
    if (type == null) {
      spec.usageMessage().synopsisSubcommandLabel("COMMAND");
    }
    CommandTree called = arguments.isEmpty() ? null : members.get(arguments.getFirst());
    if (called != null) {
      String word = arguments.getFirst();
      line.addSubcommand(word, called.parser(word, arguments.subList(1, arguments.size())));
    } else {
      for (Map.Entry<String, CommandTree> member : members.entrySet()) {
        line.addSubcommand(member.getKey(), member.getValue().parser(member.getKey(), List.of()));
      }
    }
    return line;
  }
}
