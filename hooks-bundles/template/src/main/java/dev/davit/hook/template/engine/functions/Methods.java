package dev.davit.hook.template.engine.functions;

import static dev.davit.hook.template.engine.functions.Builtin.takes;

import dev.davit.hook.template.engine.format.Printer;
import dev.davit.hook.template.engine.format.TimeLayout;
import dev.davit.hook.template.engine.value.Typed;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The methods of values. */
public final class Methods {
  private Methods() {}

  public static @Nullable Builtin find(Object receiver, String name) {
    return switch (receiver) {
      case Typed typed -> {
        Object member =
            typed.members().getOrDefault(name, name.equals("String") ? typed.text() : null);
        yield member == null ? find(typed.value(), name) : takes(0, _ -> member);
      }
      case Scratch scratch -> scratch.method(name);
      case Instant time -> ofTime(time, name);
      case List<?> list when name.equals("Contains") ->
          takes(1, call -> Groupings.contains(list, call.text(0), call.budget()));
      default -> null;
    };
  }

  private static @Nullable Builtin ofTime(Instant time, String name) {
    return switch (name) {
      case "Format" -> takes(1, call -> TimeLayout.format(time, call.text(0)));
      case "String" -> takes(0, call -> Printer.print(time, call.budget()));
      case "UTC", "Time" -> takes(0, _ -> time);
      case "Unix" -> takes(0, _ -> time.getEpochSecond());
      case "UnixMilli" -> takes(0, _ -> time.toEpochMilli());
      case "UnixNano" -> takes(0, _ -> time.getEpochSecond() * 1_000_000_000 + time.getNano());
      case "Year" -> takes(0, _ -> (long) time.atOffset(ZoneOffset.UTC).getYear());
      default -> null;
    };
  }
}
