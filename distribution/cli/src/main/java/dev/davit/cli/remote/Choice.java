package dev.davit.cli.remote;

import dev.davit.cli.console.Text;
import java.util.Collection;

/** Settles which of a job's groups or tasks is meant. */
public final class Choice {
  private Choice() {}

  /** The given name, which must be one of the names; or, if it is empty, the only one. */
  public static String of(String kind, String given, Collection<String> names) {
    if (names.contains(given)) {
      return given;
    } else if (given.isEmpty() && names.size() == 1) {
      return names.iterator().next();
    }
    String mistake =
        given.isEmpty() ? "name a " + kind : "there is no " + kind + " \"" + given + "\"";
    throw new CommandException(Text.visible(mistake + "; these are: " + String.join(", ", names)));
  }
}
