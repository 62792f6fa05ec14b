package dev.davit.cli.remote;

import dev.davit.cli.console.Text;
import java.util.List;
import java.util.function.Function;

/** Picks the one thing that the start of an id means. */
public final class Prefix {
  private static final int MOST_LISTED = 20;

  private Prefix() {}

  /**
   * The candidate with exactly this id, or else the only one whose id starts with it.
   *
   * @param kind such as "job"
   * @param label tells candidates apart when there are several
   */
  public static <T> T pick(
      String kind,
      String prefix,
      List<T> candidates,
      Function<T, String> id,
      Function<T, String> label) {
    if (prefix.isEmpty()) {
      throw new CommandException("the " + kind + "'s id is empty");
    }
    List<T> matches = candidates.stream().filter(one -> id.apply(one).equals(prefix)).toList();
    if (matches.isEmpty()) {
      matches = candidates.stream().filter(one -> id.apply(one).startsWith(prefix)).toList();
    }
    if (matches.isEmpty()) {
      throw new CommandException("no " + kind + " has an id that starts with \"" + prefix + "\"");
    }
    if (matches.size() > 1) {
      StringBuilder message =
          new StringBuilder("\"" + prefix + "\" fits more than one " + kind + ":");
      for (T match : matches.subList(0, Math.min(matches.size(), MOST_LISTED))) {
        message.append("\n  ").append(Text.visible(label.apply(match)));
      }
      throw new CommandException(message + (matches.size() > MOST_LISTED ? "\n  ..." : ""));
    }
    return matches.getFirst();
  }
}
