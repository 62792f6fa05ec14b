package dev.davit.hcl.syntax;

import dev.davit.hcl.Expression;
import dev.davit.hcl.Range;
import java.util.List;

/** A whole expression, with every reference that it makes. */
public record Tree(Node root, List<Node.Reference> references) implements Expression {
  public static Tree of(Expression expression) {
    return (Tree) expression;
  }

  @Override
  public Range range() {
    return root.range();
  }
}
