package dev.davit.hcl;

/**
 * An attribute with its value, which is {@link Value#FAILED} if a mistake has been reported.
 *
 * @param range of the name
 * @param valueRange of the expression
 */
public record EvaluatedAttribute(String name, Range range, Value value, Range valueRange) {}
