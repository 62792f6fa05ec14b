package dev.davit.hcl.eval;

import dev.davit.hcl.Range;
import dev.davit.hcl.Suggestions;
import dev.davit.hcl.Value;
import dev.davit.hcl.ValueException;
import dev.davit.hcl.functions.Arguments;
import dev.davit.hcl.functions.Arity;
import dev.davit.hcl.functions.Builtin;
import dev.davit.hcl.functions.Library;
import dev.davit.hcl.syntax.Node;
import dev.davit.hcl.value.Budget;
import dev.davit.hcl.value.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Calls functions, among them the three that take their arguments unevaluated. */
final class Calls {
  private static final List<String> SPECIAL = List.of("try", "can", "convert");

  /** Terraform has these, so authors reach for them. */
  private static final List<String> CONVERSIONS =
      List.of("tobool", "tolist", "tomap", "tonumber", "toset", "tostring");

  private final Evaluator evaluator;
  private final Budget budget;
  private final @Nullable Path directory;

  Calls(Evaluator evaluator, Budget budget, @Nullable Path directory) {
    this.evaluator = evaluator;
    this.budget = budget;
    this.directory = directory;
  }

  Value call(Node.Call call, Scope scope) {
    if (scope.kind() == Scope.Kind.CONSTANT) {
      throw new ValueException(
          "Functions cannot be called here. Use a local for a computed value.");
    }
    try {
      return switch (call.name()) {
        case "try" -> firstThatWorks(call, scope);
        case "can" -> can(call, scope);
        case "convert" -> convert(call, scope);
        default -> builtin(call, scope);
      };
    } catch (ValueException e) {
      throw new Failure(call.range(), call.name() + "(): " + e.getMessage());
    }
  }

  private Value builtin(Node.Call call, Scope scope) {
    Builtin function = Library.find(call.name()).orElseThrow(() -> unknown(call));
    List<Value> values = evaluator.all(call.arguments(), scope);
    if (call.expands()) {
      values.addAll(budget.weigh(values.removeLast()).asList());
    }
    function.arity().check(values.size());
    if (function.readsWholeArguments()) {
      for (Value value : values) {
        budget.weigh(value);
      }
    }
    return budget.weigh(function.call(new Arguments(values, budget, directory)));
  }

  private static Failure unknown(Node.Call call) {
    Range name =
        call.range()
            .source()
            .range(call.range().start(), call.range().start() + call.name().length());
    return new Failure(
        name,
        () -> {
          List<String> names = new ArrayList<>(SPECIAL);
          names.addAll(Library.names());
          return "There is no function "
              + Values.quote(call.name())
              + "."
              + (CONVERSIONS.contains(call.name())
                  ? " Change a value's type as in convert(value, set(string))."
                  : Suggestions.didYouMean(call.name(), names));
        });
  }

  private Value firstThatWorks(Node.Call call, Scope scope) {
    Arity.atLeast(1).check(call.arguments().size());
    for (Node argument : call.arguments().subList(0, call.arguments().size() - 1)) {
      Optional<Value> value = attempt(argument, scope);
      if (value.isPresent()) {
        return value.get();
      }
    }
    return evaluator.evaluate(call.arguments().getLast(), scope);
  }

  private Value can(Node.Call call, Scope scope) {
    Arity.exactly(1).check(call.arguments().size());
    return Value.of(attempt(call.arguments().getFirst(), scope).isPresent());
  }

  private Optional<Value> attempt(Node node, Scope scope) {
    try {
      return Optional.of(evaluator.evaluate(node, scope));
    } catch (Failure failure) {
      // Whether it would have worked is unknown, and a guess could cause further errors.
      if (failure.mistakes.isEmpty()) {
        throw failure;
      }
      budget.spend(Budget.ELEMENT);
      return Optional.empty();
    }
  }

  private Value convert(Node.Call call, Scope scope) {
    Arity.exactly(2).check(call.arguments().size());
    Node type = call.arguments().getLast();
    budget.spend(type.range().end() - type.range().start());
    Value value = budget.weigh(evaluator.evaluate(call.arguments().getFirst(), scope));
    return budget.weigh(value.convert(Types.read(type, false)));
  }
}
