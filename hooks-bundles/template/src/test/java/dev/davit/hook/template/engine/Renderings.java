package dev.davit.hook.template.engine;

import dev.davit.hook.template.engine.functions.Builtin;
import dev.davit.hook.template.engine.functions.Host;
import dev.davit.hook.template.engine.value.Bytes;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** Renders with two variables, a fixed time, and the given functions. */
record Renderings(Map<String, Object> functions) implements Host {
  static final int LIMIT = 1 << 20;

  static String render(String text) throws TemplateException {
    return new Renderings(Map.of()).of(text, false);
  }

  String of(String text, boolean strict) throws TemplateException {
    return Bytes.text(Template.parse(text, "", "").render(this, strict, LIMIT));
  }

  @Override
  public Optional<String> variable(String name) {
    return Optional.ofNullable(Map.of("GIVEN", "given", "EMPTY", "").get(name));
  }

  @Override
  public Instant now() {
    return Instant.parse("2021-03-04T17:06:07.120Z");
  }

  @Override
  public Builtin function(String name) {
    return functions.containsKey(name) ? Builtin.takes(0, _ -> functions.get(name)) : null;
  }
}
