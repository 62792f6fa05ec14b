package dev.davit.hcl.syntax;

import dev.davit.hcl.Range;
import dev.davit.hcl.Value;
import java.util.ArrayList;
import java.util.List;

/** Matches up the directives of a template. */
final class TemplateAssembler {
  private final Cursor in;
  private final Range range;
  private final List<Piece> pieces;
  private int next;

  TemplateAssembler(Cursor in, Range range, List<Piece> pieces) {
    this.in = in;
    this.range = range;
    this.pieces = pieces;
  }

  Node assemble() {
    // A lone interpolation keeps its type.
    if (pieces.size() == 1 && pieces.getFirst() instanceof Piece.Interpolation only) {
      return new Node.Group(range, only.expression());
    }
    Node template = untilCloser();
    if (next < pieces.size() && pieces.get(next) instanceof Piece.Closer stray) {
      throw new SyntaxError(
          stray.range(), "This \"" + stray.keyword() + "\" belongs to no directive.");
    }
    return template;
  }

  private Node untilCloser() {
    List<Node> parts = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    while (next < pieces.size() && !(pieces.get(next) instanceof Piece.Closer)) {
      Piece piece = pieces.get(next++);
      if (piece instanceof Piece.Text(String more)) {
        text.append(more);
        continue;
      }
      if (!text.isEmpty()) {
        parts.add(literal(text));
        text.setLength(0);
      }
      in.descend();
      if (piece instanceof Piece.Interpolation(Node expression)) {
        parts.add(expression);
      } else if (piece instanceof Piece.If opener) {
        parts.add(conditional(opener));
      } else if (piece instanceof Piece.For opener) {
        parts.add(new Node.Repeat(opener.range(), opener.loop(), untilCloser()));
        close(opener.range(), "endfor");
      }
      in.depth--;
    }
    parts.add(literal(text));
    return parts.size() == 1 ? parts.getFirst() : new Node.Template(range, parts);
  }

  private Node conditional(Piece.If opener) {
    Node whenTrue = untilCloser();
    Node whenFalse = accept("else") ? untilCloser() : literal("");
    close(opener.range(), "endif");
    return new Node.Conditional(opener.range(), opener.condition(), whenTrue, whenFalse);
  }

  private Node literal(CharSequence text) {
    return new Node.Literal(range, Value.of(text.toString()));
  }

  private boolean accept(String keyword) {
    boolean found =
        next < pieces.size()
            && pieces.get(next) instanceof Piece.Closer closer
            && closer.keyword().equals(keyword);
    next += found ? 1 : 0;
    return found;
  }

  private void close(Range opener, String keyword) {
    if (!accept(keyword)) {
      throw new SyntaxError(opener, "This directive has no %{ " + keyword + " }.");
    }
  }
}
