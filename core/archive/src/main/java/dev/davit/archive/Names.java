package dev.davit.archive;

import java.nio.file.Path;
import java.util.List;

/** Checks the names and link targets that an archive gives. */
public final class Names {
  /** The most names that a path may have. */
  public static final int DEEPEST = 200;

  private Names() {}

  /** A name from outside as a relative path. As tar does, it drops a leading slash. */
  public static Path inside(String name, String what) throws Rejection {
    List<String> names = List.of(name.split("/", -1));
    if (names.contains("..") || name.contains("\0")) {
      throw new Rejection(what + " " + quote(name) + " leads out of the destination");
    }
    if (names.size() > DEEPEST) {
      throw new Rejection(what + " " + quote(name) + " is nested too deeply");
    }
    return Path.of(name.replaceFirst("^/+", "")).normalize();
  }

  /** Refuses a link, named from the destination, unless it {@link #staysInside}. */
  public static void checkLink(Path link, Path target) throws Rejection {
    if (!staysInside(link, target)) {
      throw new Rejection("the link " + quote(link) + " may lead out of the destination");
    }
  }

  /**
   * A link may climb through its own folders and then descend. A later ".." could follow another
   * link, and end anywhere.
   */
  public static boolean staysInside(Path link, Path target) {
    int room = link.getNameCount() - 1;
    for (Path step : target) {
      String name = step.toString().replace("/", "");
      if (name.equals("..") && --room < 0) {
        return false;
      } else if (!name.equals("..") && !name.equals(".")) {
        room = 0;
      }
    }
    return !target.isAbsolute();
  }

  /** For a message. */
  public static String quote(Object name) {
    String text = name.toString().replaceAll("\\p{Cntrl}", "?");
    return "\"" + (text.length() > 200 ? text.substring(0, 200) + "..." : text) + "\"";
  }
}
