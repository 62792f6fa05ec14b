package dev.davit.hcl;

/** {@code name = expression}, as written. The range is that of the name. */
public record Attribute(String name, Range range, Expression expression) {}
