package dev.davit.hook.template.engine.functions;

import dev.davit.hook.template.engine.value.Failure;
import java.util.function.Function;

/** A function or a method, and how many arguments it takes. */
public record Builtin(int least, int most, Function<Call, Object> body) {
  public static Builtin takes(int count, Function<Call, Object> body) {
    return new Builtin(count, count, body);
  }

  public static Builtin takes(int least, int most, Function<Call, Object> body) {
    return new Builtin(least, most, body);
  }

  public static Builtin atLeast(int least, Function<Call, Object> body) {
    return new Builtin(least, Integer.MAX_VALUE, body);
  }

  /** The same function, but giving this value instead of failing. */
  Builtin orElse(Object fallback) {
    return new Builtin(
        least,
        most,
        call -> {
          try {
            return body.apply(call);
          } catch (Failure _) {
            call.budget().spend(0); // The one failure that cannot be forgiven.
            return fallback;
          }
        });
  }

  public void checkCount(int given) {
    if (given < least || given > most) {
      String bound = least == most ? "" : given < least ? "at least " : "at most ";
      int count = given < least ? least : most;
      throw new Failure(
          "takes %s%s argument%s, but got %s"
              .formatted(bound, count, count == 1 ? "" : "s", given));
    }
  }
}
