package dev.davit.hcl.eval;

import dev.davit.hcl.Suggestions;
import dev.davit.hcl.Type;
import dev.davit.hcl.syntax.Node;
import dev.davit.hcl.value.Values;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads type expressions. */
final class Types {
  private static final List<String> NAMES =
      List.of("string", "number", "bool", "any", "list", "set", "map", "tuple", "object");

  private Types() {}

  /** An exact type, as a variable needs, has no {@code any} and no {@code optional}. */
  static Type read(Node node, boolean exact) {
    if (node instanceof Node.Reference name && name.keys().isEmpty()) {
      return keyword(name, exact);
    }
    if (!(node instanceof Node.Call call) || call.arguments().size() != 1) {
      throw new Failure(
          node.range(), "Expected a type such as string or list(string), with no quotes.");
    }
    Node argument = call.arguments().getFirst();
    return switch (call.name()) {
      case "list" -> new Type.ListOf(read(argument, exact));
      case "set" -> new Type.SetOf(read(argument, exact));
      case "map" -> new Type.MapOf(read(argument, exact));
      case "tuple" -> tuple(argument, exact);
      case "object" -> object(argument, exact);
      case "optional" ->
          throw new Failure(node.range(), "Job files have no optional attributes in types.");
      default -> throw unknown(node, call.name());
    };
  }

  private static Type keyword(Node.Reference name, boolean exact) {
    if (exact && name.root().equals("any")) {
      throw new Failure(name.range(), "A variable needs an exact type, so \"any\" cannot be used.");
    }
    return switch (name.root()) {
      case "string" -> Type.STRING;
      case "number" -> Type.NUMBER;
      case "bool" -> Type.BOOL;
      case "any" -> Type.ANY;
      case "list", "set", "map" ->
          throw new Failure(
              name.range(), "Name the type of the elements, as in " + name.root() + "(string).");
      case "tuple" -> tuple(name, exact);
      case "object" -> object(name, exact);
      default -> throw unknown(name, name.root());
    };
  }

  private static Type tuple(Node argument, boolean exact) {
    if (!(argument instanceof Node.Tuple tuple)) {
      throw new Failure(argument.range(), "A tuple type is written as in tuple([string, number]).");
    }
    return new Type.TupleOf(tuple.elements().stream().map(node -> read(node, exact)).toList());
  }

  private static Type object(Node argument, boolean exact) {
    if (!(argument instanceof Node.Pairs pairs)) {
      throw new Failure(
          argument.range(), "An object type is written as in object({ name = string }).");
    }
    Map<String, Type> attributes = new TreeMap<>(Values.TEXT_ORDER);
    for (int i = 0; i < pairs.keysAndValues().size(); i += 2) {
      Node key = pairs.keysAndValues().get(i);
      if (!(key instanceof Node.Literal literal)) {
        throw new Failure(key.range(), "Expected the name of an attribute.");
      }
      attributes.put(literal.value().asString(), read(pairs.keysAndValues().get(i + 1), exact));
    }
    return new Type.ObjectOf(Collections.unmodifiableMap(attributes));
  }

  private static Failure unknown(Node node, String name) {
    return new Failure(
        node.range(),
        () -> Values.quote(name) + " is not a type." + Suggestions.didYouMean(name, NAMES));
  }
}
