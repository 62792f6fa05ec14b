package dev.davit.cli.remote;

import dev.davit.cli.console.Console;
import dev.davit.cli.console.Output;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that prints through a {@link Console}, and gives an exit code. */
public abstract class ConsoleCommand {
  public static final int OK = 0;
  public static final int FAILURE = 1;

  private @Nullable Console console;

  @Option(names = "-no-color", order = 200, description = "Use no colour, even on a terminal.")
  boolean noColour;

  @Option(names = "-force-color", hidden = true)
  boolean forceColour;

  /** Does the work. A {@link CommandException} or a failed call ends it with a message. */
  protected abstract int run() throws Exception;

  /** The exit code after such an exception, or a mistake in the arguments. */
  public int failureCode() {
    return FAILURE;
  }

  public final int runOn(Console console) throws Exception {
    this.console = console;
    if (noColour || forceColour) {
      console.out().setColour(!noColour);
      console.err().setColour(!noColour);
    }
    return run();
  }

  protected final Console console() {
    return Objects.requireNonNull(console);
  }

  protected final Output out() {
    return console().out();
  }

  protected final Output err() {
    return console().err();
  }
}
