package dev.davit.hook.template.engine.format;

import dev.davit.hook.template.engine.value.Failure;
import dev.davit.hook.template.engine.value.Nil;
import dev.davit.hook.template.engine.value.Struct;
import dev.davit.hook.template.engine.value.Typed;
import dev.davit.hook.template.engine.value.Values;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** What JSON, YAML and TOML have in common. */
final class Documents {
  private Documents() {}

  /** The scalar, list or map that stands for a value. */
  static Object simplify(Object value) {
    return switch (value) {
      case Typed typed -> simplify(typed.json() == null ? typed.value() : typed.json());
      case Struct struct -> struct.fields();
      case Instant time -> TimeLayout.format(time, TimeLayout.RFC_3339_NANO);
      case String _, Number _, Boolean _, Nil _, List<?> _, Map<?, ?> _ -> value;
      default -> throw new Failure("cannot write " + Values.typeOf(value));
    };
  }
}
