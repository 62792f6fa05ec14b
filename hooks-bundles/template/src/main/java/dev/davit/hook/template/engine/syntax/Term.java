package dev.davit.hook.template.engine.syntax;

import java.util.List;

/** A word of a command. */
public sealed interface Term
    permits Pipeline, Term.Constant, Term.Dot, Term.Variable, Term.Name, Term.Chain {
  record Constant(Object value) implements Term {}

  record Dot() implements Term {}

  record Variable(String name) implements Term {}

  /** The name of a function. */
  record Name(int offset, String name) implements Term {}

  /** Fields, keys or methods, one after another. */
  record Chain(int offset, Term start, List<String> names) implements Term {}
}
