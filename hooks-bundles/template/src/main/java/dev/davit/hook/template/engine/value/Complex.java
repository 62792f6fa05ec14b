package dev.davit.hook.template.engine.value;

/** A constant such as {@code 1+2i}, which can only be printed and compared. */
public record Complex(double real, double imaginary) {}
