package dev.davit.hcl.syntax;

import dev.davit.hcl.Attribute;
import dev.davit.hcl.Block;
import dev.davit.hcl.Body;
import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.Dialect;
import dev.davit.hcl.Expression;
import dev.davit.hcl.Limits;
import dev.davit.hcl.Range;
import dev.davit.hcl.Source;
import dev.davit.hcl.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads attributes and blocks, and goes on after a mistake. */
public final class BodyParser {
  private final Cursor in;
  private final ExpressionParser expressions;
  private final boolean lenient;

  /** The first block closed by a brace further left than itself: it may lack its own. */
  private @Nullable Range suspect;

  private BodyParser(Cursor in, Dialect dialect) {
    this.in = in;
    this.expressions = new ExpressionParser(in);
    this.lenient = dialect == Dialect.LENIENT;
  }

  /** What could be read, and whether that was all of it. */
  public record Result(Body body, boolean clean) {}

  public static Result parse(Source source, Dialect dialect, Diagnostics diagnostics) {
    if (source.defect().isPresent()) {
      diagnostics.add(source.defect().get());
      return new Result(new Body(List.of(), List.of()), false);
    }
    Cursor in = new Cursor(source, diagnostics);
    Body body = new BodyParser(in, dialect).body(null);
    return new Result(body, in.errors() == 0);
  }

  /** Reads a source that is one expression. */
  public static Optional<Expression> parseExpression(Source source, Diagnostics diagnostics) {
    Cursor in = new Cursor(source, diagnostics);
    in.skipsNewlines = true;
    try {
      Tree tree = new ExpressionParser(in).tree();
      if (in.peek() != Cursor.END) {
        throw in.expected("the end of the value");
      }
      return in.errors() == 0 ? Optional.of(tree) : Optional.empty();
    } catch (SyntaxError e) {
      in.report(e);
      return Optional.empty();
    }
  }

  /** Whether the text can be written with no quotes, as in {@code var.name}. */
  public static boolean isName(String text) {
    return !text.isEmpty()
        && new Cursor(Source.of("", text), new Diagnostics()).nameEnd(0) == text.length();
  }

  private Body body(@Nullable Range header) {
    Map<String, Attribute> attributes = new LinkedHashMap<>();
    List<Block> blocks = new ArrayList<>();
    int depth = in.depth;
    boolean oneLine = header != null && !lenient;
    while (in.errors() <= Limits.DIAGNOSTICS) {
      int start = in.position;
      try {
        oneLine &= in.peek() != '\n';
        in.skipNewlines();
        start = in.next();
        if (closes(header, oneLine)) {
          break;
        }
        item(attributes, blocks, oneLine);
      } catch (SyntaxError e) {
        in.report(e);
        in.position = Recovery.endOfItem(in, start);
        in.skipsNewlines = false;
        in.depth = depth;
      }
    }
    return new Body(List.copyOf(attributes.values()), blocks);
  }

  private boolean closes(@Nullable Range header, boolean oneLine) {
    if (in.peek() == Cursor.END) {
      if (header != null && in.errors() == 0) {
        in.report(
            new SyntaxError(
                suspect == null ? header : suspect, "This block is never closed with \"}\"."));
      }
      return true;
    }
    if (header == null || !in.accept("}")) {
      return false;
    }
    if (suspect == null
        && !oneLine
        && !lenient
        && in.errors() == 0
        && in.indentation(in.position) < in.indentation(header.start())) {
      suspect = header;
    }
    return true;
  }

  private void item(Map<String, Attribute> attributes, List<Block> blocks, boolean oneLine) {
    int start = in.next();
    boolean quoted = in.peek() == '"';
    String name = quoted ? label() : name();
    Range range = in.from(start);
    boolean isAttribute = in.accept("=");
    if (quoted && !lenient) {
      String advice =
          isAttribute
              ? " For such keys, write the block as a map: name = { \"key\" = value }."
              : "";
      in.report(
          new SyntaxError(
              range, "The name of an attribute or block must not be in quotes." + advice));
    }
    if (isAttribute) {
      Attribute first =
          attributes.putIfAbsent(name, new Attribute(name, range, expressions.tree()));
      if (first != null) {
        in.report(
            new SyntaxError(
                range,
                Values.quote(name) + " is already set on line " + first.range().line() + "."));
      }
    } else {
      blocks.add(block(name, start));
      if (oneLine) {
        in.report(new SyntaxError(range, "A block inside another must start on its own line."));
        return;
      }
    }
    endItem(oneLine);
  }

  private String name() {
    if (in.peek() == '}') {
      throw in.error(in.next(), in.next() + 1, "This \"}\" has no block to close.");
    }
    int start = in.next();
    in.name("an attribute or a block");
    while (lenient && in.charAt(in.position) == '.') {
      in.position = in.nameEnd(in.position + 1);
    }
    return in.text.substring(start, in.position);
  }

  private void endItem(boolean oneLine) {
    int at = in.next();
    int c = in.peek();
    if (in.accept(",")) {
      if (!lenient) {
        in.report(
            in.error(at, at + 1, "Attributes and blocks go on separate lines, with no commas."));
      }
    } else if (oneLine && c != '}') {
      in.report(
          in.error(
              at,
              at,
              "A block with an attribute on its first line must close on that line. Move the attribute to a line of its own."));
    } else if (!lenient && !oneLine && c != '\n' && c != Cursor.END) {
      if (c != '}') {
        throw in.expected("the end of the line");
      }
      if (in.errors() == 0) {
        in.report(in.error(at, at + 1, "This \"}\" must be on a line of its own."));
      }
    }
  }

  private Block block(String type, int start) {
    List<String> labels = new ArrayList<>();
    while (in.peek() == '"' || in.seesName()) {
      labels.add(in.peek() == '"' ? label() : in.name("a label"));
    }
    Range header = in.from(start);
    if (lenient) {
      in.skipNewlines();
    }
    if (!in.accept("{")) {
      throw in.expected(
          "\"=\" after " + Values.quote(type) + " to set it, or \"{\" to open a block");
    }
    in.descend();
    Body body = body(header);
    in.depth--;
    return new Block(type, labels, header, body);
  }

  private String label() {
    Node label = new TemplateParser(in, expressions).quoted();
    if (label instanceof Node.Literal literal) {
      return literal.value().asString();
    }
    in.report(
        new SyntaxError(
            label.range(),
            "A label cannot hold ${...} or %{...}. To compute labels, use a dynamic block."));
    return label.range().text();
  }
}
