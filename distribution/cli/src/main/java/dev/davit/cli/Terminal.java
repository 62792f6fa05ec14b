package dev.davit.cli;

import dev.davit.hcl.Diagnostic;
import dev.davit.hcl.Diagnostics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Standard output and standard error, each coloured only if it is a terminal. */
enum Terminal {
  OUT(1),
  ERR(2);

  static final int DIM = 2;
  static final int RED = 31;
  static final int YELLOW = 33;
  static final int CYAN = 36;

  private final boolean colour;

  Terminal(int descriptor) {
    String refusal = System.getenv("NO_COLOR");
    this.colour =
        (refusal == null || refusal.isEmpty())
            && !"dumb".equals(System.getenv("TERM"))
            && isTerminal(descriptor);
  }

  private static boolean isTerminal(int descriptor) {
    try {
      String device = Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor)).toString();
      return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
    } catch (IOException _) {
      return false;
    }
  }

  boolean hasColour() {
    return colour;
  }

  String paint(int style, String text) {
    return colour ? "\033[" + style + "m" + text + "\033[0m" : text;
  }

  static void complain(String message) {
    System.err.println(ERR.paint(RED, "davit: " + message));
  }

  static void show(Diagnostics diagnostics) {
    for (Diagnostic diagnostic : diagnostics.all()) {
      String[] lines = diagnostic.render().split("\n", 2);
      lines[0] =
          ERR.paint(diagnostic.severity() == Diagnostic.Severity.ERROR ? RED : YELLOW, lines[0]);
      System.err.println(String.join("\n", lines));
    }
  }
}
