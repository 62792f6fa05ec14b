package dev.davit.shell.commands;

import dev.davit.api.Signal;
import dev.davit.store.State;
import dev.davit.store.Table;
import dev.davit.why.NameException;
import dev.davit.why.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.felix.gogo.runtime.CommandSessionImpl;
import org.apache.felix.service.command.CommandSession;
import org.osgi.framework.Bundle;

/** What a word that is being typed could become. */
public record Completions(Agent agent, CommandSession session) {
  private static final int MOST = 2000;
  private static final Set<String> SEPARATORS = Set.of("|", "|&", "&&", "||", ";", "{", "(");

  /** Takes the words up to the cursor; the last is the unfinished one, and may be empty. */
  public List<String> after(List<String> words) {
    String typed = words.getLast();
    List<String> before =
        words.subList(0, words.size() - 1).reversed().stream()
            .takeWhile(word -> !SEPARATORS.contains(word) && !word.endsWith(";"))
            .toList()
            .reversed();
    Stream<String> candidates = before.isEmpty() ? commands() : arguments(before, typed);
    return candidates
        .filter(word -> word.startsWith(typed) && word.equals(Words.printable(word)))
        .distinct()
        .sorted()
        .limit(MOST)
        .toList();
  }

  private Stream<String> commands() {
    return ((Set<?>) session.get(CommandSessionImpl.COMMANDS))
        .stream().map(String::valueOf).flatMap(name -> Stream.of(name, unscoped(name)));
  }

  private static String unscoped(String command) {
    return command.substring(command.indexOf(':') + 1);
  }

  private Stream<String> arguments(List<String> before, String typed) {
    List<String> given = new ArrayList<>();
    for (int i = 1; i < before.size(); i++) {
      if (!before.get(i).startsWith("-") && !before.get(i - 1).equals("-n")) {
        given.add(before.get(i));
      }
    }
    return switch (unscoped(before.getFirst())) {
      case "help", "type" -> commands();
      case "why", "allocs", "tasks" -> given.isEmpty() ? subjects() : Stream.empty();
      case "logs" ->
          typed.startsWith("-") ? Stream.of("-f", "-n", "-stderr") : subjectThenTask(given);
      case "events", "restart" -> subjectThenTask(given);
      case "signal" ->
          given.isEmpty()
              ? Signal.all().stream()
                  .map(Signal::name)
                  .flatMap(name -> Stream.of(name, name.substring(3)))
              : subjectThenTask(given.subList(1, given.size()));
      case "start",
          "stop",
          "uninstall",
          "rollback",
          "refresh",
          "resolve",
          "headers",
          "lb",
          "bundle",
          "bundlelevel",
          "which" ->
          bundles();
      case "update" -> given.isEmpty() ? bundles() : files(typed);
      case "install", "source", "cat", "cd", "ls" -> files(typed);
      case "inspect" ->
          switch (given.size()) {
            case 0 -> Stream.of("capability", "requirement");
            case 1 -> Stream.of("service", "osgi.wiring.package");
            default -> bundles();
          };
      case "info", "enable", "disable" ->
          agent.components().getComponentDescriptionDTOs().stream().map(it -> it.name);
      default -> Stream.empty();
    };
  }

  private Stream<String> subjects() {
    State state = agent.store().state();
    return Stream.concat(
        state.all(Table.JOBS).stream().map(job -> job.value().key().id()),
        state.all(Table.ALLOCATIONS).stream().map(it -> Words.shortId(it.value().id())));
  }

  private Stream<String> subjectThenTask(List<String> given) {
    if (given.size() != 1) {
      return given.isEmpty() ? subjects() : Stream.empty();
    }
    State state = agent.store().state();
    try {
      return Agent.subject(given.getFirst(), state).allocations(state).stream()
          .flatMap(allocation -> state.get(Table.STATUSES, allocation.id()).stream())
          .flatMap(status -> status.value().tasks().keySet().stream());
    } catch (NameException _) {
      return Stream.empty();
    }
  }

  private Stream<String> bundles() {
    return Stream.of(agent.context().getBundles())
        .map(Bundle::getSymbolicName)
        .filter(Objects::nonNull);
  }

  private Stream<String> files(String typed) {
    String folder = typed.substring(0, typed.lastIndexOf('/') + 1);
    try (Stream<Path> files = Files.list(WorkingFolder.of(session).resolve(folder))) {
      return files
          .map(file -> folder + file.getFileName() + (Files.isDirectory(file) ? "/" : ""))
          .toList()
          .stream();
    } catch (IOException | UncheckedIOException | java.nio.file.InvalidPathException _) {
      return Stream.empty();
    }
  }
}
