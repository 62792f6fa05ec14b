package dev.davit.hcl.eval;

import dev.davit.hcl.Attribute;
import dev.davit.hcl.Block;
import dev.davit.hcl.Body;
import dev.davit.hcl.Value;
import dev.davit.hcl.syntax.Node;
import dev.davit.hcl.syntax.Tree;
import dev.davit.hcl.value.Budget;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Evaluates locals, each after those that it uses. */
final class Locals {
  private final Map<String, Attribute> definitions = new LinkedHashMap<>();
  private final Map<String, Value> values = new HashMap<>();
  private final Evaluation evaluation;
  private final Scope scope;

  private record Visit(Attribute local, Iterator<String> uses) {}

  private Locals(Map<String, Value> variables, Evaluation evaluation) {
    this.evaluation = evaluation;
    this.scope = Scope.job(variables, values);
  }

  static Scope resolve(Body file, Map<String, Value> variables, Evaluation evaluation) {
    Locals locals = new Locals(variables, evaluation);
    for (Block block : file.blocks("locals")) {
      locals.define(block);
    }
    Set<String> done = new HashSet<>();
    for (Attribute local : locals.definitions.values()) {
      locals.evaluate(local, done);
    }
    return locals.scope;
  }

  private void define(Block block) {
    if (!block.labels().isEmpty() || !block.body().blocks().isEmpty()) {
      evaluation.diagnostics.error(
          block.range(), "A locals block has no label, and holds only attributes: name = value.");
    }
    for (Attribute local : block.body().attributes()) {
      if (definitions.put(local.name(), local) != null) {
        evaluation.diagnostics.warning(
            local.range(), "This replaces an earlier local." + local.name() + ".");
      }
    }
  }

  // Depth first on a stack of its own, since a chain of locals may be long.
  private void evaluate(Attribute first, Set<String> started) {
    Deque<Visit> path = new ArrayDeque<>();
    if (started.add(first.name())) {
      path.add(visit(first));
    }
    while (!path.isEmpty()) {
      Visit visit = path.getLast();
      if (!visit.uses().hasNext()) {
        Attribute local = path.removeLast().local();
        values.putIfAbsent(local.name(), evaluation.value(local.expression(), scope));
        continue;
      }
      Attribute used = definitions.get(visit.uses().next());
      if (used != null && started.add(used.name())) {
        path.add(visit(used));
      } else if (used != null && values.putIfAbsent(used.name(), Value.FAILED) == null) {
        evaluation.report(new Failure(used.range(), () -> cycle(path, used.name())));
      }
    }
  }

  private static String cycle(Deque<Visit> path, String name) {
    return path.stream()
        .map(visit -> visit.local().name())
        .dropWhile(step -> !step.equals(name))
        .collect(
            Collectors.joining(
                " -> local.",
                "Locals use each other in a cycle: local.",
                " -> local." + name + "."));
  }

  private Visit visit(Attribute local) {
    List<String> uses = new ArrayList<>();
    for (Node.Reference reference : Tree.of(local.expression()).references()) {
      if (!reference.root().equals("local")) {
        continue;
      }
      if (!reference.keys().isEmpty()
          && reference.keys().getFirst().key() instanceof Value.Text name) {
        uses.add(name.value());
      } else {
        // A computed name may be any of those written above.
        evaluation.budget.spend((long) Budget.ELEMENT * definitions.size());
        definitions.keySet().stream()
            .takeWhile(name -> !name.equals(local.name()))
            .forEach(uses::add);
      }
    }
    return new Visit(local, uses.iterator());
  }
}
