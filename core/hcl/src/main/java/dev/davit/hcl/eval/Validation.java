package dev.davit.hcl.eval;

import dev.davit.hcl.Attribute;
import dev.davit.hcl.Block;
import dev.davit.hcl.Expression;
import dev.davit.hcl.Range;
import dev.davit.hcl.Value;
import dev.davit.hcl.ValueException;
import dev.davit.hcl.syntax.Node;
import dev.davit.hcl.syntax.Tree;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A variable's validation block. */
final class Validation {
  private Validation() {}

  static void check(Block block, String name, Value value, Evaluation evaluation) {
    evaluation.allowOnly(block, List.of("condition", "error_message"), List.of());
    Optional<Expression> condition = block.body().attribute("condition").map(Attribute::expression);
    Optional<Expression> message =
        block.body().attribute("error_message").map(Attribute::expression);
    if (condition.isEmpty() || message.isEmpty()) {
      evaluation.diagnostics.error(
          block.range(), "A validation block needs a condition and an error_message.");
      return;
    }
    Optional<String> text = evaluation.read(message.get(), Scope.CONSTANT, Validation::sentence);
    Range range = condition.get().range();
    if (Tree.of(condition.get()).references().stream()
        .noneMatch(reference -> refersTo(reference, name))) {
      evaluation.diagnostics.error(range, "The condition must test var." + name + ".");
      return;
    }
    Scope scope = new Scope(Scope.Kind.SETTINGS, Map.of("var", Map.of(name, value)), null);
    if (!evaluation.read(condition.get(), scope, Value::asBool).orElse(true)) {
      evaluation.diagnostics.error(
          range, "The value of var." + name + " is not valid." + text.map(" "::concat).orElse(""));
    }
  }

  private static boolean refersTo(Node.Reference reference, String name) {
    return reference.root().equals("var")
        && !reference.keys().isEmpty()
        && reference.keys().getFirst().key().equals(Value.of(name));
  }

  private static String sentence(Value value) {
    String text = value.asString().strip();
    if (text.isEmpty()
        || Character.isLowerCase(text.codePointAt(0))
        || ".?!".indexOf(text.charAt(text.length() - 1)) < 0) {
      throw new ValueException(
          "An error_message must be a sentence, with a capital letter and a full stop.");
    }
    return text;
  }
}
