package dev.davit.launcher;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.security.SecureRandom;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import javax.crypto.Cipher;

/** Initialises on a spare core the slow parts of Java that an agent is about to need. */
public final class HeadStart {
  private HeadStart() {}

  public static void begin() {
    inTurn(
        () -> new SecureRandom().nextInt(),
        () -> Linker.nativeLinker().downcallHandle(FunctionDescriptor.of(ValueLayout.JAVA_INT)),
        () -> Cipher.getInstance("AES/GCM/NoPadding"));
    inTurn(Locale::getAvailableLocales); // Jetty lists them.
  }

  private static void inTurn(Callable<?>... steps) {
    Thread.startVirtualThread(() -> List.of(steps).forEach(HeadStart::attempt));
  }

  private static void attempt(Callable<?> step) {
    try {
      var _ = step.call();
    } catch (Exception _) {
      // The code that needs it meets the same failure, and can say what it means.
    }
  }
}
