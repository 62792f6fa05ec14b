package dev.davit.hcl.eval;

import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.Value;
import dev.davit.hcl.ValueException;
import dev.davit.hcl.syntax.Node;
import dev.davit.hcl.value.Budget;
import dev.davit.hcl.value.Unification;
import dev.davit.hcl.value.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Computes the value of an expression, or throws {@link Failure}. */
final class Evaluator {
  private static final int STEP = 8;

  private final Budget budget;
  private final References references;
  private final Calls calls;

  Evaluator(Budget budget, @Nullable Path directory, Diagnostics diagnostics) {
    this.budget = budget;
    this.references = new References(this, budget, diagnostics);
    this.calls = new Calls(this, budget, directory);
  }

  Value evaluate(Node node, Scope scope) {
    budget.spend(STEP);
    try {
      return switch (node) {
        case Node.Literal literal -> literal.value();
        case Node.Reference reference -> references.resolve(reference, scope);
        case Node.Traversal traversal ->
            references.follow(evaluate(traversal.source(), scope), traversal.steps(), scope);
        case Node.Group group -> evaluate(group.inner(), scope);
        case Node.Unary unary when unary.operator() == '!' ->
            Value.of(!truth(unary.operand(), scope));
        case Node.Unary unary -> Value.of(evaluate(unary.operand(), scope).asNumber().negate());
        case Node.Operation operation -> operate(operation, scope);
        case Node.Conditional conditional -> choose(conditional, scope);
        case Node.Tuple tuple -> budget.weigh(Values.tuple(all(tuple.elements(), scope)));
        case Node.Pairs pairs -> budget.weigh(object(pairs, scope));
        case Node.Call call -> calls.call(call, scope);
        case Node.Template template -> join(template, scope);
        case Node.Repeat repeat -> repeat(repeat, scope);
        case Node.For loop -> budget.weigh(collect(loop, scope));
      };
    } catch (ValueException e) {
      throw new Failure(node.range(), e.getMessage());
    }
  }

  /** Evaluates every node even if some fail, so that all their mistakes are found. */
  List<Value> all(List<Node> nodes, Scope scope) {
    List<Value> values = new ArrayList<>(nodes.size());
    List<Failure.Mistake> mistakes = new ArrayList<>();
    for (Node node : nodes) {
      try {
        values.add(evaluate(node, scope));
      } catch (Failure failure) {
        budget.spend((long) Budget.ELEMENT * failure.mistakes.size());
        mistakes.addAll(failure.mistakes);
      }
    }
    if (values.size() < nodes.size()) {
      throw new Failure(mistakes);
    }
    return values;
  }

  private <T> T convert(Node node, Value value, Function<Value, T> conversion) {
    try {
      return conversion.apply(value);
    } catch (ValueException e) {
      throw new Failure(node.range(), e.getMessage());
    }
  }

  private boolean truth(Node node, Scope scope) {
    return convert(node, evaluate(node, scope), Value::asBool);
  }

  private String text(Node node, Value value) {
    String text =
        value instanceof Value.Text plain ? plain.value() : convert(node, value, Value::asString);
    budget.spend(text.length());
    return text;
  }

  private Value operate(Node.Operation operation, Scope scope) {
    List<Value> operands = all(operation.operands(), scope);
    Value result = operands.getFirst();
    for (int i = 1; i < operands.size(); i++) {
      result =
          Operators.apply(
              operation.operators().get(i - 1),
              budget.weigh(result),
              budget.weigh(operands.get(i)));
    }
    return result;
  }

  private Value choose(Node.Conditional node, Scope scope) {
    boolean truth = truth(node.condition(), scope);
    Value chosen = evaluate(truth ? node.whenTrue() : node.whenFalse(), scope);
    Value other = sample(truth ? node.whenFalse() : node.whenTrue(), scope);
    if (chosen instanceof Value.Text && other instanceof Value.Text) {
      return chosen;
    }
    return Unification.of(List.of(budget.weigh(chosen).type(), budget.weigh(other).type()))
        .map(chosen::convert)
        .orElseThrow(
            () ->
                new ValueException(
                    "The two results must be of one type, but one is "
                        + chosen.type()
                        + " and the other "
                        + other.type()
                        + "."));
  }

  /** A value of the type of a result that was not chosen, whose mistakes do not count. */
  private Value sample(Node node, Scope scope) {
    try {
      return node instanceof Node.Template ? Value.of("") : evaluate(node, scope);
    } catch (Failure _) {
      return Value.NULL;
    }
  }

  private Value object(Node.Pairs pairs, Scope scope) {
    List<Value> items = all(pairs.keysAndValues(), scope);
    Map<String, Value> entries = new HashMap<>();
    for (int i = 0; i < items.size(); i += 2) {
      entries.put(text(pairs.keysAndValues().get(i), items.get(i)), items.get(i + 1));
    }
    return Values.object(entries);
  }

  private Value join(Node.Template template, Scope scope) {
    List<Value> parts = all(template.parts(), scope);
    StringBuilder result = new StringBuilder();
    for (int i = 0; i < parts.size(); i++) {
      result.append(text(template.parts().get(i), parts.get(i)));
    }
    return Value.of(result.toString());
  }

  private List<Scope> turns(Node.Loop loop, Scope scope) {
    List<Scope> turns = new ArrayList<>();
    for (Element element :
        convert(loop.collection(), evaluate(loop.collection(), scope), Element::all)) {
      budget.spend(Budget.ELEMENT);
      turns.add(scope.with(loop.keyName(), element.key()).with(loop.valueName(), element.value()));
    }
    return turns;
  }

  private Value repeat(Node.Repeat node, Scope scope) {
    StringBuilder result = new StringBuilder();
    for (Scope turn : turns(node.loop(), scope)) {
      result.append(text(node.body(), evaluate(node.body(), turn)));
    }
    return Value.of(result.toString());
  }

  private Value collect(Node.For node, Scope scope) {
    List<Value> elements = new ArrayList<>();
    Map<String, List<Value>> groups = new HashMap<>();
    for (Scope turn : turns(node.loop(), scope)) {
      if (node.filter() != null && !truth(node.filter(), turn)) {
        continue;
      }
      List<Value> into = elements;
      if (node.key() != null) {
        String key = text(node.key(), evaluate(node.key(), turn));
        into = groups.computeIfAbsent(key, _ -> new ArrayList<>());
        if (!into.isEmpty() && !node.groups()) {
          throw new Failure(
              node.key().range(),
              "Two elements have the key "
                  + Values.quote(key)
                  + ". To group them, put ... after the value.");
        }
      }
      into.add(evaluate(node.value(), turn));
    }
    if (node.key() == null) {
      return Values.tuple(elements);
    }
    Map<String, Value> entries = new HashMap<>();
    groups.forEach(
        (key, group) -> entries.put(key, node.groups() ? Values.tuple(group) : group.getFirst()));
    return Values.object(entries);
  }
}
