package dev.davit.hook.template.engine.value;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A value of a named Go type, which adds to the plain value within.
 *
 * @param members the results of its methods
 * @param text how it prints, if not as the value
 * @param json what stands for it in JSON, if not the value
 */
public record Typed(
    Object value, Map<String, Object> members, @Nullable String text, @Nullable Object json) {}
