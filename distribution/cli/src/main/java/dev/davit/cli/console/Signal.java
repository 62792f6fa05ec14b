package dev.davit.cli.console;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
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
    var _ = install(action);
  }

  /** For a signal that does no harm, and that {@code nohup} would otherwise swallow. */
  public void handleEvenIfIgnored(Runnable action) {
    if (install(action).equals("SIG_IGN")) {
      restoreDefault();
      handle(action);
    }
  }

  private void restoreDefault() {
    Linker linker = Linker.nativeLinker();
    try {
      linker
          .downcallHandle(
              linker.defaultLookup().findOrThrow("signal"),
              FunctionDescriptor.of(ValueLayout.ADDRESS, ValueLayout.JAVA_INT, ValueLayout.ADDRESS))
          .invoke(number, MemorySegment.NULL);
    } catch (Throwable e) {
      throw new LinkageError("this Java cannot handle SIG" + name(), e);
    }
  }

  /** Gives the name of the handler that there was. */
  private String install(Runnable action) {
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
      return signal
          .getMethod("handle", signal, handler)
          .invoke(null, signal.getConstructor(String.class).newInstance(name()), proxy)
          .toString();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this Java cannot handle SIG" + name(), e);
    }
  }
}
