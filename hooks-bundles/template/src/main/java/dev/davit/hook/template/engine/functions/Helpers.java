package dev.davit.hook.template.engine.functions;

import static dev.davit.hook.template.engine.functions.Builtin.atLeast;
import static dev.davit.hook.template.engine.functions.Builtin.takes;

import dev.davit.hook.template.engine.format.Dump;
import dev.davit.hook.template.engine.format.TimeLayout;
import dev.davit.hook.template.engine.value.Failure;
import dev.davit.hook.template.engine.value.Nil;
import dev.davit.hook.template.engine.value.Numbers;
import dev.davit.hook.template.engine.value.Values;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** consul-template's functions that reach into the rendering or its surroundings. */
final class Helpers {
  private Helpers() {}

  static @Nullable Builtin find(String name) {
    return switch (name) {
      case "env" -> takes(1, call -> variable(call).orElse(""));
      case "envOrDefault" -> takes(2, call -> variable(call).orElse(call.text(1)));
      case "mustEnv" ->
          takes(
              1,
              call ->
                  variable(call)
                      .filter(value -> !value.isEmpty())
                      .orElseThrow(() -> new Failure(call.describe(0) + " is empty or not set")));
      case "executeTemplate" ->
          takes(
              1,
              2,
              call ->
                  call.rendering()
                      .include(call.text(0), call.count() > 1 ? call.value(1) : Nil.NIL));
      case "scratch" -> takes(0, call -> call.rendering().scratch());
      case "loop" -> takes(1, 2, Helpers::loop);
      case "timestamp" -> takes(0, 1, Helpers::timestamp);
      case "sockaddr" -> atLeast(1, Sockaddr::evaluate);
      case "spew_sdump" -> atLeast(0, call -> Dump.of(call.values(), call.budget()));
      // These would print to the agent's own output, where no secret belongs.
      case "spew_dump", "spew_printf" -> atLeast(0, _ -> "");
      case "plugin", "writeToFile" ->
          atLeast(
              0,
              _ -> {
                throw new Failure("this function is denied, as it would act outside the task");
              });
      default -> null;
    };
  }

  private static Optional<String> variable(Call call) {
    return call.rendering().host().variable(call.text(0));
  }

  private static Object loop(Call call) {
    long start = call.count() == 2 ? bound(call, 0) : 0;
    long end = bound(call, call.count() - 1);
    call.budget().steps((long) ((double) end - (double) start));
    return LongStream.range(start, end).boxed().toList();
  }

  private static long bound(Call call, int index) {
    return Values.scalar(call.value(index)) instanceof String text
        ? Numbers.integer(text.isEmpty() ? "0" : text, 10)
            .orElseThrow(() -> new Failure(call.describe(index) + " is not an integer"))
        : call.integer(index);
  }

  private static String timestamp(Call call) {
    Instant now = call.rendering().host().now();
    String layout = call.count() == 0 ? TimeLayout.RFC_3339 : call.text(0);
    return layout.equals("unix")
        ? Long.toString(now.getEpochSecond())
        : TimeLayout.format(now, layout);
  }
}
