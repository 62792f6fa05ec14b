package dev.davit.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;

/** The terminal on standard input, with every key passed on as it is typed, until it is closed. */
public final class RawTerminal implements AutoCloseable {
  private final String savedSettings;
  private final Thread atExit = new Thread(this::restore);

  public record Size(int rows, int columns) {}

  private RawTerminal(String savedSettings) {
    this.savedSettings = savedSettings;
  }

  public static RawTerminal enter() throws IOException {
    RawTerminal terminal = new RawTerminal(stty("-g"));
    Runtime.getRuntime().addShutdownHook(terminal.atExit);
    stty("raw", "-echo", "-iexten");
    return terminal;
  }

  /** Empty if the terminal does not know it. */
  public Optional<Size> size() {
    try {
      String[] numbers = stty("size").split(" ", 2);
      return Optional.of(new Size(Integer.parseInt(numbers[0]), Integer.parseInt(numbers[1])))
          .filter(size -> size.rows() > 0 && size.columns() > 0);
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  private static String stty(String... arguments) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder("stty")
            .redirectInput(ProcessBuilder.Redirect.INHERIT)
            .redirectErrorStream(true);
    builder.command().addAll(List.of(arguments));
    Process process = builder.start();
    try (InputStream output = process.getInputStream()) {
      String text = new String(output.readAllBytes(), UTF_8).strip();
      if (process.onExit().join().exitValue() != 0) {
        throw new IOException(text);
      }
      return text;
    }
  }

  private void restore() {
    try {
      stty(savedSettings);
    } catch (IOException _) {
      // The terminal has gone.
    }
  }

  @Override
  public void close() {
    restore();
    try {
      Runtime.getRuntime().removeShutdownHook(atExit);
    } catch (IllegalStateException _) {
      // Java is exiting already.
    }
  }
}
