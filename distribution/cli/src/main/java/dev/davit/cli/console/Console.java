package dev.davit.cli.console;

import dev.davit.launcher.config.Host;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The streams and environment of a command. Tests give it their own. */
public record Console(InputStream in, boolean inIsTerminal, Output out, Output err, Host host) {

  public static Console system() {
    Host host = Host.current();
    boolean colour = host.variable("NO_COLOR").isEmpty() && !host.variable("TERM").equals("dumb");
    boolean out = isTerminal(1);
    boolean err = isTerminal(2);
    return new Console(
        System.in,
        isTerminal(0),
        new Output(System.out, out, out && colour),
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
}
