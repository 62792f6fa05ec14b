package dev.davit.cli.shell;

import dev.davit.launcher.config.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jline.reader.Candidate;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** The shell on a terminal, with line editing, history and completion. */
record Prompt(RemoteShell shell, Terminal terminal) {
  private static final String HISTORY = ".davit_history";

  static void run(RemoteShell shell, Host host) throws IOException {
    try (Terminal terminal =
        TerminalBuilder.builder().system(true).provider("ffm").graphemeCluster(false).build()) {
      new Prompt(shell, terminal).converse(historyFile(host));
    }
  }

  private void converse(Optional<Path> history) throws IOException {
    LineReader reader =
        LineReaderBuilder.builder()
            .terminal(terminal)
            .completer((_, line, candidates) -> complete(line, candidates))
            // Backslashes and exclamation marks are Gogo's to read.
            .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
            .option(LineReader.Option.INSERT_TAB, false)
            .build();
    history.ifPresent(file -> reader.setVariable(LineReader.HISTORY_FILE, file));
    terminal.handle(Terminal.Signal.INT, _ -> interrupt());
    terminal.writer().println("Type help for the commands, and exit or Ctrl-D to leave.");
    while (shell.isOpen()) {
      try {
        shell.enter(reader.readLine(shell.awaitsMore() ? "> " : "g! "));
      } catch (UserInterruptException _) {
        shell.forgetUnfinished();
      } catch (EndOfFileException _) {
        return;
      }
    }
  }

  private void complete(ParsedLine line, List<Candidate> candidates) {
    List<String> words = new ArrayList<>(line.words().subList(0, line.wordIndex()));
    words.add(line.word().substring(0, line.wordCursor()));
    try {
      for (String word : shell.complete(words)) {
        candidates.add(new Candidate(word, word, null, null, null, null, !word.endsWith("/")));
      }
    } catch (IOException _) {
      candidates.clear(); // The next command will report that the agent has gone.
    }
  }

  private void interrupt() {
    try {
      shell.interrupt();
    } catch (IOException _) {
      terminal.writer().println(); // The command that waits will report that the agent has gone.
    }
  }

  /** Empty if it cannot be written; the history then lasts for the session. */
  private static Optional<Path> historyFile(Host host) {
    String home = host.variable("HOME");
    Path file = Path.of(home.isEmpty() ? System.getProperty("user.home") : home, HISTORY);
    try {
      if (!Files.exists(file)) {
        Files.createFile(
            file,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
      }
      return Optional.of(file).filter(Files::isWritable);
    } catch (IOException _) {
      return Optional.empty();
    }
  }
}
