package dev.davit.shell;

import dev.davit.lifecycle.RefusedException;
import dev.davit.why.NameException;
import dev.davit.why.Words;
import java.lang.reflect.InvocationTargetException;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.felix.gogo.runtime.CommandNotFoundException;
import org.apache.felix.gogo.runtime.SyntaxError;

/** Puts what a command threw into one line. */
final class Failures {
  /** How Gogo says that no method takes the arguments. */
  private static final Pattern MISFIT = Pattern.compile("Cannot coerce _?(\\w+)\\(");

  private Failures() {}

  static String describe(Throwable error) {
    String message =
        Words.printable(Objects.requireNonNullElse(error.getMessage(), error.toString()));
    Matcher misfit = MISFIT.matcher(message);
    Throwable cause = error.getCause();
    return switch (error) {
      case InvocationTargetException _, ExecutionException _ when cause != null -> describe(cause);
      case CommandNotFoundException missing ->
          "there is no command \""
              + Words.printable(missing.getCommand())
              + "\"; 'help' lists them";
      case SyntaxError _ -> "syntax error: " + message;
      case IllegalArgumentException _ when misfit.lookingAt() ->
          "%1$s does not take these arguments; see 'help %1$s'".formatted(misfit.group(1));
      case RefusedException _,
          NameException _,
          IllegalArgumentException _,
          IllegalStateException _ ->
          message;
      default -> Words.printable(error.toString());
    };
  }
}
