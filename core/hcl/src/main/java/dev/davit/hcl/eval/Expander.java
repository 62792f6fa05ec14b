package dev.davit.hcl.eval;

import dev.davit.hcl.Attribute;
import dev.davit.hcl.Block;
import dev.davit.hcl.Body;
import dev.davit.hcl.EvaluatedAttribute;
import dev.davit.hcl.EvaluatedBlock;
import dev.davit.hcl.Expression;
import dev.davit.hcl.Limits;
import dev.davit.hcl.Range;
import dev.davit.hcl.Value;
import dev.davit.hcl.syntax.Node;
import dev.davit.hcl.syntax.Tree;
import dev.davit.hcl.value.Budget;
import dev.davit.hcl.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Evaluates a tree of blocks, and puts in place of each dynamic block those that it makes. */
final class Expander {
  private final Evaluation evaluation;
  private int count;

  Expander(Evaluation evaluation) {
    this.evaluation = evaluation;
  }

  EvaluatedBlock block(String type, List<String> labels, Range range, Body body, Scope scope) {
    evaluation.workOn(range);
    evaluation.budget.spend(
        Budget.ELEMENT * (1L + body.blocks().size()) + range.end() - range.start());
    // The file itself comes first, and does not count.
    if (count++ > Limits.BLOCKS) {
      throw new Budget.Exceeded("The file expands past the limit of " + Limits.BLOCKS + " blocks.");
    }
    List<EvaluatedAttribute> attributes = new ArrayList<>();
    for (Attribute attribute : body.attributes()) {
      Expression expression = attribute.expression();
      evaluation.budget.spend(attribute.name().length());
      attributes.add(
          new EvaluatedAttribute(
              attribute.name(),
              attribute.range(),
              evaluation.value(expression, scope),
              expression.range()));
    }
    List<EvaluatedBlock> blocks = new ArrayList<>();
    boolean complete = true;
    for (Block inner : body.blocks()) {
      if (inner.type().equals("dynamic")) {
        complete &= expand(inner, scope, blocks);
      } else {
        blocks.add(block(inner.type(), inner.labels(), inner.range(), inner.body(), scope));
      }
    }
    return new EvaluatedBlock(type, labels, range, attributes, blocks, !complete);
  }

  /** Returns whether every block was made. */
  private boolean expand(Block dynamic, Scope scope, List<EvaluatedBlock> into) {
    Body body = dynamic.body();
    evaluation.budget.spend(
        Budget.ELEMENT * ((long) body.attributes().size() + body.blocks().size()));
    evaluation.allowOnly(dynamic, List.of("for_each", "iterator", "labels"), List.of("content"));
    Optional<Attribute> forEach = body.attribute("for_each");
    List<Block> contents = body.blocks("content");
    if (dynamic.labels().size() != 1) {
      return refuse(
          dynamic.range(), "A dynamic block needs one label: the type of the blocks to make.");
    }
    if (forEach.isEmpty()) {
      return refuse(dynamic.range(), "A dynamic block needs a for_each attribute.");
    }
    if (contents.size() != 1 || !contents.getFirst().labels().isEmpty()) {
      return refuse(dynamic.range(), "A dynamic block needs one content block, with no label.");
    }
    String type = dynamic.labels().getFirst();
    String iterator = type;
    Optional<Attribute> named = body.attribute("iterator");
    if (named.isPresent()) {
      Node name = Tree.of(named.get().expression()).root();
      if (!(name instanceof Node.Reference reference) || !reference.keys().isEmpty()) {
        return refuse(name.range(), "An iterator is a plain name, with no quotes.");
      }
      iterator = reference.root();
    }
    Optional<List<Element>> elements =
        evaluation.read(forEach.get().expression(), scope, Element::all);
    boolean complete = elements.isPresent();
    for (Element element : elements.orElse(List.of())) {
      Scope inner =
          scope.with(
              iterator, Values.object(Map.of("key", element.key(), "value", element.value())));
      Optional<List<String>> labels = labels(body, inner);
      labels.ifPresent(
          given ->
              into.add(block(type, given, dynamic.range(), contents.getFirst().body(), inner)));
      complete &= labels.isPresent();
    }
    return complete;
  }

  private Optional<List<String>> labels(Body body, Scope scope) {
    Optional<Attribute> labels = body.attribute("labels");
    return labels.isEmpty()
        ? Optional.of(List.of())
        : evaluation.read(
            labels.get().expression(),
            scope,
            value -> value.asList().stream().map(Value::asString).toList());
  }

  private boolean refuse(Range range, String message) {
    evaluation.report(new Failure(range, message));
    return false;
  }
}
