package dev.davit.hook.template.inputs;

import dev.davit.api.data.Data;
import dev.davit.api.extension.TemplateValue;
import dev.davit.hook.template.engine.value.Budget;
import dev.davit.hook.template.engine.value.Dict;
import dev.davit.hook.template.engine.value.Nil;
import dev.davit.hook.template.engine.value.Struct;
import dev.davit.hook.template.engine.value.Typed;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns what a source answers into a template's values, afresh, as templates can change maps. */
public final class EngineValues {
  private final Budget budget;

  public EngineValues(Budget budget) {
    this.budget = budget;
  }

  public Object of(@Nullable Object value) {
    budget.steps(1);
    return switch (value) {
      case null -> Nil.NIL;
      case List<?> list -> list.stream().map(this::of).toList();
      case Data data ->
          TemplateValue.read(data).map(this::typed).orElseGet(() -> fill(new Dict(), data));
      default -> value;
    };
  }

  private Object typed(TemplateValue typed) {
    Object value =
        switch (typed.value()) {
          case Data fields when typed.kind().equals("struct") ->
              new Struct(fill(new LinkedHashMap<>(), fields));
          case Data entries when typed.missing().isPresent() ->
              fill(new Dict(of(typed.missing().orElseThrow())), entries);
          case String time when typed.kind().equals("time") -> Instant.parse(time);
          case null, default -> of(typed.value());
        };
    return typed.members().isEmpty() && typed.printed().isEmpty() && typed.json().isEmpty()
        ? value
        : new Typed(
            value,
            fill(new HashMap<>(), typed.members()),
            typed.printed().orElse(null),
            typed.json().map(this::of).orElse(null));
  }

  private Map<String, Object> fill(Map<String, Object> map, Data data) {
    data.keys().forEach(key -> map.put(key, of(data.get(key))));
    return map;
  }
}
