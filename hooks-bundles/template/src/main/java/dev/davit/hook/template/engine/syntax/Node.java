package dev.davit.hook.template.engine.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A piece of a template's body. */
public sealed interface Node {
  /** Where it starts in the text. */
  int offset();

  record Text(int offset, String text) implements Node {}

  record Action(int offset, Pipeline pipeline) implements Node {}

  /** An {@code if}, or a {@code with}, which also sets the dot. */
  record Branch(int offset, boolean setsDot, Pipeline test, List<Node> then, List<Node> otherwise)
      implements Node {}

  record Loop(int offset, Pipeline over, List<Node> body, List<Node> otherwise) implements Node {}

  /** A {@code break} or a {@code continue}. */
  record Jump(int offset, boolean leavesLoop) implements Node {}

  record Include(int offset, String name, @Nullable Pipeline dot) implements Node {}
}
