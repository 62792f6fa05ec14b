package dev.davit.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.hcl.Diagnostic;
import dev.davit.launcher.config.Host;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The streams and environment of a command. Tests give it their own. */
public record Console(InputStream in, boolean inIsTerminal, Output out, Output err, Host host) {
  private static final Console SYSTEM = ofThisProcess();

  public static Console system() {
    return SYSTEM;
  }

  private static Console ofThisProcess() {
    Host host = Host.current();
    boolean colour = host.variable("NO_COLOR").isEmpty() && !host.variable("TERM").equals("dumb");
    boolean out = isTerminal(1);
    boolean err = isTerminal(2);
    return new Console(
        System.in,
        isTerminal(0),
        new Output(new PrintStream(new StandardOutput(), true, UTF_8), out, out && colour),
        new Output(System.err, err, err && colour),
        host);
  }

  private static boolean isTerminal(int descriptor) {
    try {
      String device = Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor)).toString();
      return device.startsWith("/dev/pts/")
          || device.startsWith("/dev/tty")
          || device.equals("/dev/console");
    } catch (IOException _) {
      return false;
    }
  }

  /** Says on standard error what went wrong. */
  public void complain(String message) {
    err.lines(Style.RED, "davit: " + message);
  }

  /** Prints mistakes and warnings on standard error, each with its line of the file. */
  public void show(List<Diagnostic> diagnostics) {
    for (Diagnostic diagnostic : diagnostics) {
      String[] parts = diagnostic.render().split("\n", 2);
      err.lines(
          diagnostic.severity() == Diagnostic.Severity.ERROR ? Style.RED : Style.YELLOW, parts[0]);
      if (parts.length > 1) {
        err.lines(Style.PLAIN, parts[1]);
      }
    }
  }

  /** Asks on standard error. Empty at the end of the input. */
  public Optional<String> ask(String question) throws IOException {
    err.raw().print(Text.visible(question) + " ");
    err.raw().flush();
    StringBuilder answer = new StringBuilder();
    int next = in.read();
    for (; next >= 0 && next != '\n'; next = in.read()) {
      answer.append((char) next);
    }
    if (!inIsTerminal || next < 0) {
      err.line();
    }
    return next < 0 && answer.isEmpty() ? Optional.empty() : Optional.of(answer.toString().strip());
  }

  /** Whether the user answers with yes. */
  public boolean confirm(String question) throws IOException {
    return ask(question + " [y/N]").orElse("").matches("(?i)y|yes");
  }
}
