package dev.davit.hcl.eval;

import dev.davit.hcl.Attribute;
import dev.davit.hcl.Block;
import dev.davit.hcl.Body;
import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.EvaluatedBlock;
import dev.davit.hcl.Expression;
import dev.davit.hcl.Inputs;
import dev.davit.hcl.Limits;
import dev.davit.hcl.Range;
import dev.davit.hcl.Source;
import dev.davit.hcl.Suggestions;
import dev.davit.hcl.Type;
import dev.davit.hcl.Value;
import dev.davit.hcl.ValueException;
import dev.davit.hcl.syntax.Tree;
import dev.davit.hcl.value.Budget;
import dev.davit.hcl.value.Values;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run over a file: its budget, and the place where failures become diagnostics. */
public final class Evaluation {
  final Diagnostics diagnostics;
  final Budget budget = new Budget();
  private final Evaluator evaluator;
  private final Set<Range> reported = new HashSet<>();
  private @Nullable Range current;

  public Evaluation(@Nullable Path directory, Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
    this.evaluator = new Evaluator(budget, directory, diagnostics);
  }

  public Optional<EvaluatedBlock> job(Source source, Body body, Inputs inputs) {
    return withinLimits(
        () -> {
          Map<String, Value> variables = new Variables(this).resolve(body, inputs);
          Scope scope = Locals.resolve(body, variables, this);
          List<String> declarations = List.of("variable", "variables", "locals");
          List<Block> rest =
              body.blocks().stream().filter(block -> !declarations.contains(block.type())).toList();
          return file(source, new Body(body.attributes(), rest), scope);
        });
  }

  public Optional<EvaluatedBlock> settings(Source source, Body body) {
    return withinLimits(() -> file(source, body, Scope.SETTINGS));
  }

  public Value value(Expression expression) {
    return withinLimits(() -> value(expression, Scope.SETTINGS)).orElse(Value.FAILED);
  }

  Value value(Expression expression, Scope scope) {
    workOn(expression.range());
    try {
      return budget.weigh(evaluator.evaluate(Tree.of(expression).root(), scope));
    } catch (Failure failure) {
      report(failure);
      return Value.FAILED;
    }
  }

  /** Evaluates and converts; empty if either fails, which is reported. */
  <T> Optional<T> read(Expression expression, Scope scope, Function<Value, T> conversion) {
    Value value = value(expression, scope);
    try {
      return value.isFailed() ? Optional.empty() : Optional.of(conversion.apply(value));
    } catch (ValueException e) {
      report(new Failure(expression.range(), e.getMessage()));
      return Optional.empty();
    }
  }

  public Type type(Expression expression) {
    return type(expression, false).orElse(Type.ANY);
  }

  Optional<Type> type(Expression expression, boolean exact) {
    try {
      return Optional.of(Types.read(Tree.of(expression).root(), exact));
    } catch (Failure failure) {
      report(failure);
      return Optional.empty();
    }
  }

  /** Names the place to blame if the budget runs out. */
  void workOn(Range range) {
    current = range;
  }

  /** Reports what a body holds beyond the given attributes and types of block. */
  void allowOnly(Block block, List<String> attributes, List<String> blocks) {
    for (Attribute attribute : block.body().attributes()) {
      if (!attributes.contains(attribute.name())) {
        report(unknown(block, "attribute", attribute.name(), attribute.range(), attributes));
      }
    }
    for (Block inner : block.body().blocks()) {
      if (!blocks.contains(inner.type())) {
        report(unknown(block, "block", inner.type(), inner.range(), blocks));
      }
    }
  }

  private static Failure unknown(
      Block block, String kind, String name, Range range, List<String> known) {
    return new Failure(
        range,
        () ->
            "A "
                + block.type()
                + " block has no "
                + kind
                + " "
                + Values.quote(name)
                + "."
                + Suggestions.didYouMean(name, known));
  }

  /** A place is reported once, however many times a loop comes by. */
  void report(Failure failure) {
    for (Failure.Mistake mistake : failure.mistakes) {
      if (reported.size() <= Limits.DIAGNOSTICS && reported.add(mistake.range())) {
        diagnostics.error(mistake.range(), mistake.message().get());
      }
    }
  }

  private EvaluatedBlock file(Source source, Body body, Scope scope) {
    return new Expander(this).block("", List.of(), source.range(0, 0), body, scope);
  }

  private <T> Optional<T> withinLimits(Supplier<T> work) {
    try {
      return Optional.of(work.get());
    } catch (Budget.Exceeded e) {
      diagnostics.error(current, e.reason());
      return Optional.empty();
    }
  }
}
