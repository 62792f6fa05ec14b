package dev.davit.cli.console;

import java.lang.reflect.Proxy;

/** The signals that a command may take over from Java, whose own answer is to exit. */
public enum Signal {
  HUP(1),
  INT(2),
  PIPE(13),
  TERM(15),
  WINCH(28);

  private final int number;

  Signal(int number) {
    this.number = number;
  }

  /** What shells report for a program that this signal ended. */
  public int exitCode() {
    return 128 + number;
  }

  /** Runs the action on a new thread at each signal, unless the parent had it ignored. */
  public void handle(Runnable action) {
    // By reflection, since naming these classes draws a compiler warning that cannot be turned off.
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handler = Class.forName("sun.misc.SignalHandler");
      Object proxy =
          Proxy.newProxyInstance(
              Signal.class.getClassLoader(),
              new Class<?>[] {handler},
              (_, method, arguments) -> {
                if (method.getDeclaringClass() == Object.class) {
                  return method.invoke(action, arguments);
                }
                action.run();
                return null;
              });
      signal
          .getMethod("handle", signal, handler)
          .invoke(null, signal.getConstructor(String.class).newInstance(name()), proxy);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this Java cannot handle SIG" + name(), e);
    }
  }
}
