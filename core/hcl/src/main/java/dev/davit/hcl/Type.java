package dev.davit.hcl;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The type of a value, or a constraint on it. Prints as it is written in HCL. */
public sealed interface Type {
  Type STRING = Simple.STRING;
  Type NUMBER = Simple.NUMBER;
  Type BOOL = Simple.BOOL;
  Type ANY = Simple.ANY;

  /** A type with no parts. */
  enum Simple implements Type {
    STRING,
    NUMBER,
    BOOL,
    ANY;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Elements of one type, in order. */
  record ListOf(Type element) implements Type {
    @Override
    public String toString() {
      return "list(" + element + ")";
    }
  }

  /** Distinct elements of one type. */
  record SetOf(Type element) implements Type {
    @Override
    public String toString() {
      return "set(" + element + ")";
    }
  }

  /** Elements of one type, by name. */
  record MapOf(Type element) implements Type {
    @Override
    public String toString() {
      return "map(" + element + ")";
    }
  }

  /** Elements in order, each with its own type. */
  record TupleOf(List<Type> elements) implements Type {
    @Override
    public String toString() {
      return "tuple(" + elements + ")";
    }
  }

  /** Elements by name, each with its own type. */
  record ObjectOf(Map<String, Type> attributes) implements Type {
    @Override
    public String toString() {
      return "object(" + attributes + ")";
    }
  }
}
