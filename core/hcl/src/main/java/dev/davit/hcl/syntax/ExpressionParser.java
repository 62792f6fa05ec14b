package dev.davit.hcl.syntax;

import dev.davit.hcl.Range;
import dev.davit.hcl.Value;
import dev.davit.hcl.ValueException;
import dev.davit.hcl.value.Numbers;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads expressions by recursive descent. */
final class ExpressionParser {
  private static final List<Operator> OPERATORS = List.of(Operator.values());

  private final Cursor in;
  private final List<Node.Reference> references = new ArrayList<>();

  ExpressionParser(Cursor in) {
    this.in = in;
  }

  Tree tree() {
    references.clear();
    Node root = expression();
    return new Tree(root, List.copyOf(references));
  }

  Node expression() {
    in.descend();
    int start = in.next();
    Node node = operation(0);
    if (in.accept("?")) {
      Node whenTrue = expression();
      in.expect(":", "before the result for false");
      Node whenFalse = expression();
      node = new Node.Conditional(in.from(start), node, whenTrue, whenFalse);
    }
    in.depth--;
    return node;
  }

  private Node operation(int lowestPrecedence) {
    Node first = unary();
    Operator operator = operator(lowestPrecedence);
    if (operator == null) {
      return first;
    }
    List<Node> operands = new ArrayList<>(List.of(first));
    List<Operator> operators = new ArrayList<>();
    in.descend();
    for (; operator != null; operator = operator(lowestPrecedence)) {
      operators.add(operator);
      operands.add(operation(operator.precedence + 1));
    }
    in.depth--;
    return new Node.Operation(in.from(first.range().start()), operands, operators);
  }

  private @Nullable Operator operator(int lowestPrecedence) {
    int at = in.next();
    for (Operator operator : OPERATORS) {
      if (operator.precedence >= lowestPrecedence && in.text.startsWith(operator.symbol, at)) {
        in.position = at + operator.symbol.length();
        return operator;
      }
    }
    return null;
  }

  private Node unary() {
    int start = in.next();
    if (in.accept("-") || in.accept("!")) {
      in.descend();
      Node operand = unary();
      in.depth--;
      return new Node.Unary(in.from(start), in.text.charAt(start), operand);
    }
    Node node = term();
    List<Step> steps = steps();
    if (node instanceof Node.Reference root) {
      List<Step.Key> keys = new ArrayList<>();
      while (keys.size() < steps.size() && steps.get(keys.size()) instanceof Step.Key key) {
        keys.add(key);
      }
      Range range = keys.isEmpty() ? root.range() : root.range().to(keys.getLast().range());
      references.add(new Node.Reference(range, root.root(), keys));
      node = references.getLast();
      steps = steps.subList(keys.size(), steps.size());
    }
    return steps.isEmpty() ? node : new Node.Traversal(in.from(start), node, steps);
  }

  private List<Step> steps() {
    List<Step> steps = new ArrayList<>();
    while (true) {
      int start = in.next();
      if (acceptDot()) {
        steps.add(in.accept("*") ? attributeSplat() : key(start));
      } else if (in.accept("[")) {
        steps.add(index(start));
      } else {
        return steps;
      }
    }
  }

  private boolean acceptDot() {
    return !in.sees("...") && in.accept(".");
  }

  private Step attributeSplat() {
    List<Step> each = new ArrayList<>();
    for (int start = in.next(); acceptDot(); start = in.next()) {
      each.add(key(start));
    }
    return new Step.Splat(each);
  }

  private Step key(int start) {
    int at = in.next();
    if (in.digitsEnd(at) == at) {
      Value name = Value.of(in.name("a name after the dot"));
      return new Step.Key(in.from(start), name);
    }
    Value index = number();
    if (in.position != in.digitsEnd(at) || in.nameEnd(in.position) > in.position) {
      throw in.error(
          at,
          in.nameEnd(in.position),
          "A name after a dot cannot start with a digit. Use brackets, as in meta[\"3d\"] or list[0][1].");
    }
    return new Step.Key(in.from(start), index);
  }

  private Step index(int start) {
    boolean outer = skipNewlines(true);
    Node key = in.accept("*") ? null : expression();
    in.expect("]", "to close the index");
    skipNewlines(outer);
    if (key != null) {
      return key instanceof Node.Literal literal
          ? new Step.Key(in.from(start), literal.value())
          : new Step.Index(key);
    }
    in.descend();
    List<Step> each = steps();
    in.depth--;
    return new Step.Splat(each);
  }

  private Node term() {
    int start = in.next();
    if (in.digitsEnd(start) > start) {
      Value number = number();
      return new Node.Literal(in.from(start), number);
    }
    if (in.sees("\"")) {
      return new TemplateParser(in, this).quoted();
    }
    if (in.sees("<<")) {
      return new TemplateParser(in, this).heredoc();
    }
    if (in.accept("(") || in.accept("[") || in.accept("{")) {
      boolean outer = skipNewlines(true);
      Node node = bracketed(start);
      skipNewlines(outer);
      return node;
    }
    if (in.sees("${")) {
      throw in.error(start, start + 2, "${...} belongs inside a quoted string.");
    }
    String name = in.name("a value");
    if (in.accept("(")) {
      return call(name, start);
    }
    return switch (name) {
      case "true", "false" -> new Node.Literal(in.from(start), Value.of(name.equals("true")));
      case "null" -> new Node.Literal(in.from(start), Value.NULL);
      default -> new Node.Reference(in.from(start), name, List.of());
    };
  }

  private Value number() {
    int start = in.next();
    int end = in.digitsEnd(start);
    if (in.charAt(end) == '.' && in.digitsEnd(end + 1) > end + 1) {
      end = in.digitsEnd(end + 1);
    }
    if (in.charAt(end) == 'e' || in.charAt(end) == 'E') {
      int digits = end + (in.charAt(end + 1) == '+' || in.charAt(end + 1) == '-' ? 2 : 1);
      end = in.digitsEnd(digits) > digits ? in.digitsEnd(digits) : end;
    }
    in.position = end;
    try {
      return Value.of(Numbers.parse(in.text.substring(start, end)));
    } catch (ValueException e) {
      throw in.error(start, end, e.getMessage());
    }
  }

  private Node bracketed(int start) {
    if (in.charAt(start) == '(') {
      Node inner = expression();
      in.expect(")", "to close the parentheses");
      return new Node.Group(in.from(start), inner);
    }
    boolean object = in.charAt(start) == '{';
    if (in.acceptKeyword("for")) {
      return comprehension(start, object);
    }
    return object ? pairs(start) : tuple(start);
  }

  private Node tuple(int start) {
    List<Node> elements = new ArrayList<>();
    while (!in.accept("]")) {
      elements.add(expression());
      if (!in.accept(",") && !in.sees("]")) {
        throw in.expected("\",\" or \"]\" in the list");
      }
    }
    return new Node.Tuple(in.from(start), elements);
  }

  private Node pairs(int start) {
    skipNewlines(false);
    List<Node> items = new ArrayList<>();
    for (in.skipNewlines(); !in.accept("}"); in.skipNewlines()) {
      items.add(objectKey(expression()));
      if (!in.accept(":")) {
        in.expect("=", "after the key");
      }
      items.add(expression());
      if (!in.accept(",") && !in.sees("\n") && !in.sees("}")) {
        throw in.expected("\",\", a new line or \"}\" in the map");
      }
    }
    return new Node.Pairs(in.from(start), items);
  }

  private Node objectKey(Node key) {
    if (key instanceof Node.Reference reference) {
      references.removeLast();
      if (!reference.keys().isEmpty()) {
        in.report(
            new SyntaxError(
                key.range(), "Put this key in quotes, or in parentheses if it is a reference."));
      }
    }
    boolean bareName =
        key instanceof Node.Reference
            || (key instanceof Node.Literal literal && literal.value().isNull());
    return bareName ? new Node.Literal(key.range(), Value.of(key.range().text())) : key;
  }

  private Node comprehension(int start, boolean object) {
    Node.Loop loop = loop();
    in.expect(":", "after the collection");
    Node key = null;
    if (object) {
      key = expression();
      in.expect("=>", "between the key and the value");
    }
    Node value = expression();
    boolean groups = object && in.accept("...");
    Node filter = in.acceptKeyword("if") ? expression() : null;
    in.expect(object ? "}" : "]", "to close the for expression");
    return new Node.For(in.from(start), loop, key, value, groups, filter);
  }

  /** What follows the keyword {@code for}. */
  Node.Loop loop() {
    String first = in.name("a name after \"for\"");
    String second = in.accept(",") ? in.name("a name after the comma") : null;
    if (!in.acceptKeyword("in")) {
      throw in.expected("\"in\"");
    }
    return second == null
        ? new Node.Loop(null, first, expression())
        : new Node.Loop(first, second, expression());
  }

  private Node call(String name, int start) {
    boolean outer = skipNewlines(true);
    List<Node> arguments = new ArrayList<>();
    boolean expands = false;
    while (!expands && !in.sees(")")) {
      arguments.add(expression());
      expands = in.accept("...");
      if (!expands && !in.accept(",") && !in.sees(")")) {
        throw in.expected("\",\" or \")\" in the arguments");
      }
    }
    in.expect(")", "to close the arguments");
    skipNewlines(outer);
    return new Node.Call(in.from(start), name, arguments, expands);
  }

  /** Returns the earlier setting. */
  boolean skipNewlines(boolean skip) {
    boolean earlier = in.skipsNewlines;
    in.skipsNewlines = skip;
    return earlier;
  }
}
