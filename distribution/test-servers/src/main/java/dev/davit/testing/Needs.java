package dev.davit.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Skips a test that lacks something and says why. With {@code CI=true} the test fails instead. */
public final class Needs {
  /** JUnit 4's comes first, because later versions honour it too wherever it is present. */
  private static final List<String> SKIP_SIGNALS =
      List.of("org.junit.AssumptionViolatedException", "org.opentest4j.TestAbortedException");

  private static final AtomicReference<@Nullable String> LAST_SKIP = new AtomicReference<>();

  private Needs() {}

  public static void root() {
    that(isRoot(), "root");
  }

  /** {@code what} ends the sentence "this test needs". */
  public static void that(boolean present, String what) {
    if (!present) {
      throw lacking(what);
    }
  }

  public static boolean isRoot() {
    try {
      return Files.getAttribute(Path.of("/proc/self"), "unix:uid").equals(0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The reason for a skip since the last call, for a runner that would not notice one. */
  public static Optional<String> takeSkip() {
    return Optional.ofNullable(LAST_SKIP.getAndSet(null));
  }

  static RuntimeException lacking(String what) {
    return lacking(what, "true".equals(System.getenv("CI")));
  }

  static RuntimeException lacking(String what, boolean inCi) {
    String message = "this test needs " + what;
    return inCi ? new IllegalStateException(message + "; CI skips no test") : skip(message);
  }

  private static RuntimeException skip(String message) {
    LAST_SKIP.set(message);
    for (String signal : SKIP_SIGNALS) {
      try {
        return Class.forName(signal, true, loaderOfTest())
            .asSubclass(RuntimeException.class)
            .getConstructor(String.class)
            .newInstance(message);
      } catch (ReflectiveOperationException _) {
        // The test runs under the other JUnit.
      }
    }
    return new IllegalStateException(message);
  }

  /** A test inside Felix has its own copy of JUnit, which knows only its own exception. */
  private static ClassLoader loaderOfTest() {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(
            frames ->
                frames
                    .map(StackWalker.StackFrame::getDeclaringClass)
                    .filter(type -> type != Needs.class && type != Programs.class)
                    .findFirst())
        .map(Class::getClassLoader)
        .orElseGet(ClassLoader::getSystemClassLoader);
  }
}
