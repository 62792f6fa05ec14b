package dev.davit.hcl.eval;

import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.Range;
import dev.davit.hcl.Suggestions;
import dev.davit.hcl.Type;
import dev.davit.hcl.Value;
import dev.davit.hcl.ValueException;
import dev.davit.hcl.syntax.Node;
import dev.davit.hcl.syntax.Step;
import dev.davit.hcl.value.Budget;
import dev.davit.hcl.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Finds what names refer to, and steps into values. */
final class References {
  private static final Map<String, String> MISTAKEN_ROOTS =
      Map.of("vars", "var", "variable", "var", "variables", "var", "locals", "local");

  private final Evaluator evaluator;
  private final Budget budget;
  private final Diagnostics diagnostics;

  References(Evaluator evaluator, Budget budget, Diagnostics diagnostics) {
    this.evaluator = evaluator;
    this.budget = budget;
    this.diagnostics = diagnostics;
  }

  Value resolve(Node.Reference reference, Scope scope) {
    budget.spend(reference.range().end() - reference.range().start());
    List<Step.Key> keys = reference.keys();
    Value bound = scope.find(reference.root());
    if (bound != null) {
      return follow(bound, keys, scope);
    }
    Map<String, Value> namespace = scope.namespaces().get(reference.root());
    if (namespace == null) {
      String meant = MISTAKEN_ROOTS.get(reference.root());
      if (meant != null && !keys.isEmpty() && scope.kind() == Scope.Kind.JOB) {
        diagnostics.warning(
            reference.range(),
            "This is left as text for run time. Did you mean \""
                + meant
                + "\" for \""
                + reference.root()
                + "\"?");
      }
      return Value.of(leaveForRunTime(reference, scope));
    }
    if (keys.isEmpty()) {
      if (namespace.containsValue(Value.FAILED)) {
        budget.spend(namespace.size());
        throw Failure.alreadyReported();
      }
      return budget.weigh(Values.object(namespace));
    }
    String name = keys.getFirst().key().asString();
    Value member = namespace.get(name);
    if (member == null) {
      String kind = reference.root().equals("var") ? "variable" : "local";
      throw new Failure(
          reference.range(),
          () ->
              "No "
                  + kind
                  + " "
                  + Values.quote(name)
                  + " is declared."
                  + Suggestions.didYouMean(name, namespace.keySet()));
    }
    if (member.isFailed()) {
      throw Failure.alreadyReported();
    }
    return follow(member, keys.subList(1, keys.size()), scope);
  }

  /** The reference as {@code ${...}}, with the spaces that were written inside its braces. */
  private static String leaveForRunTime(Node.Reference reference, Scope scope) {
    Range range = reference.range();
    String text = range.source().text();
    int start = range.start();
    while (start > 0 && text.charAt(start - 1) == ' ') {
      start--;
    }
    boolean interpolated = text.startsWith("${", start - 2);
    if (scope.kind() == Scope.Kind.CONSTANT
        || (scope.kind() == Scope.Kind.SETTINGS && !interpolated)) {
      String advice =
          interpolated ? "To keep ${ as text, write $${." : "If it is text, put it in quotes.";
      throw new Failure(
          range, Values.quote(range.text()) + " cannot be referred to here. " + advice);
    }
    if (!interpolated) {
      return "${" + range.text() + "}";
    }
    int end = range.end();
    while (text.startsWith(" ", end)) {
      end++;
    }
    return "${" + text.substring(start, text.startsWith("}", end) ? end : range.end()) + "}";
  }

  Value follow(Value start, List<? extends Step> steps, Scope scope) {
    Value value = start;
    for (Step step : steps) {
      value =
          switch (step) {
            case Step.Key key -> index(value, key.key(), key.range());
            case Step.Index index ->
                index(value, evaluator.evaluate(index.key(), scope), index.key().range());
            case Step.Splat splat -> budget.weigh(splat(value, splat.each(), scope));
          };
    }
    return value;
  }

  private Value splat(Value source, List<Step> each, Scope scope) {
    boolean sequence =
        source.type() instanceof Type.ListOf
            || source.type() instanceof Type.SetOf
            || source.type() instanceof Type.TupleOf;
    List<Value> results = new ArrayList<>();
    for (Value element :
        sequence ? source.asList() : source.isNull() ? List.<Value>of() : List.of(source)) {
      results.add(budget.weigh(follow(element, each, scope)));
    }
    Value tuple = Values.tuple(results);
    return sequence && !(source.type() instanceof Type.TupleOf)
        ? tuple.convert(new Type.ListOf(Type.ANY))
        : tuple;
  }

  private Value index(Value collection, Value key, Range range) {
    budget.weigh(key);
    try {
      if (collection instanceof Value.Mapping mapping) {
        String name = key.asString();
        Value value = mapping.entries().get(name);
        if (value == null) {
          throw new Failure(
              range,
              () ->
                  "The map has no key "
                      + Values.quote(name)
                      + "."
                      + Suggestions.didYouMean(name, mapping.entries().keySet()));
        }
        return value;
      }
      if (!(collection instanceof Value.Sequence sequence)
          || collection.type() instanceof Type.SetOf) {
        throw new Failure(
            range,
            "Only a list or a map can be indexed, but this is " + collection.describe() + ".");
      }
      long index = key.asLong();
      if (index < 0 || index >= sequence.elements().size()) {
        throw new Failure(
            range,
            "There is no element " + index + " in a list of " + sequence.elements().size() + ".");
      }
      return sequence.elements().get((int) index);
    } catch (ValueException e) {
      throw new Failure(
          range, "This cannot index " + collection.describe() + ". " + e.getMessage());
    }
  }
}
