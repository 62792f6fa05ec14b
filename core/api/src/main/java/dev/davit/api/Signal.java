package dev.davit.api;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A Linux signal, numbered as on x86 and Arm.
 *
 * <p>Immutable, so any thread may use it without blocking. To save one, save its name.
 */
public final class Signal {
  private static final List<String> NAMES =
      List.of(
          ("HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT"
                  + " STOP TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS")
              .split(" ", -1));

  public static final Signal INT = new Signal(2);
  public static final Signal KILL = new Signal(9);
  public static final Signal TERM = new Signal(15);

  private final int number;

  private Signal(int number) {
    this.number = number;
  }

  /** Reads a name in any case, with or without {@code SIG}. */
  public static Optional<Signal> named(String name) {
    String upper = name.toUpperCase(Locale.ROOT);
    String bare = upper.startsWith("SIG") ? upper.substring(3) : upper;
    int index = NAMES.indexOf(bare.equals("IOT") ? "ABRT" : bare);
    return index < 0 ? Optional.empty() : Optional.of(new Signal(index + 1));
  }

  public static List<Signal> all() {
    return IntStream.rangeClosed(1, NAMES.size()).mapToObj(Signal::new).toList();
  }

  public int number() {
    return number;
  }

  public String name() {
    return "SIG" + NAMES.get(number - 1);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Signal signal && signal.number == number;
  }

  @Override
  public int hashCode() {
    return number;
  }

  @Override
  public String toString() {
    return name();
  }
}
