package dev.davit.hook.template.engine.value;

import java.util.Map;

/** Fields in the order of their declaration. Unlike with a map, an unknown one is an error. */
public record Struct(Map<String, Object> fields) {}
