package dev.davit.hook.template.engine.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Parses a template's text and control structures. Any name may be a function's. */
public final class Parser {
  private static final int DEEPEST = 300;

  /** Nodes, and the keyword that ended them: "end", "else", or none at the end of the text. */
  private record Section(List<Node> nodes, String end) {}

  private final Cursor cursor;
  private final Map<String, List<Node>> defined = new HashMap<>();
  private final Map<String, Integer> functions = new LinkedHashMap<>();
  private PipelineParser pipelines;
  private int depth;
  private int loops;

  private Parser(Cursor cursor) {
    this.cursor = cursor;
    this.pipelines = new PipelineParser(cursor, functions);
  }

  /** Throws a {@link SyntaxError} at the first mistake. */
  public static Tree parse(String text, String left, String right) {
    Parser parser = new Parser(new Cursor(text, left, right));
    Section all = parser.section();
    if (!all.end().isEmpty()) {
      throw parser.cursor.error("this \"" + all.end() + "\" belongs to nothing");
    }
    return new Tree(all.nodes(), parser.defined, parser.functions);
  }

  private Section section() {
    List<Node> nodes = new ArrayList<>();
    while (true) {
      int offset = cursor.offset();
      String text = cursor.takeText();
      if (!text.isEmpty()) {
        nodes.add(new Node.Text(offset, text));
      }
      if (cursor.atEnd()) {
        return new Section(nodes, "");
      }
      offset = cursor.offset();
      cursor.open();
      if (cursor.take("/*")) {
        comment();
        continue;
      }
      cursor.skipSpaces();
      String word = cursor.peekWord();
      switch (word) {
        case "end", "else" -> {
          cursor.take(word);
          return new Section(nodes, word);
        }
        case "define" -> define(offset);
        case "if", "with", "range" -> nodes.add(control(offset, word));
        case "break", "continue" -> nodes.add(jump(offset, word));
        case "template", "block" -> nodes.add(include(offset, word));
        default -> nodes.add(new Node.Action(offset, closedPipeline("an action")));
      }
    }
  }

  private void comment() {
    if (!cursor.skipPast("*/")) {
      throw cursor.error("the comment is not closed");
    }
    if (!cursor.atClose()) {
      throw cursor.error("a comment must end right before the closing delimiter");
    }
    cursor.close("a comment");
  }

  private Pipeline closedPipeline(String context) {
    Pipeline pipeline = pipelines.pipeline(context);
    cursor.close(context);
    return pipeline;
  }

  private Node control(int offset, String keyword) {
    descend();
    cursor.take(keyword);
    int scope = pipelines.openScope();
    Pipeline pipeline = closedPipeline(keyword);
    boolean loop = keyword.equals("range");
    loops += loop ? 1 : 0;
    Section body = section();
    loops -= loop ? 1 : 0;
    List<Node> otherwise = List.of();
    if (body.end().equals("else")) {
      cursor.skipSpaces();
      if (!loop && cursor.peekWord().equals(keyword)) {
        otherwise = List.of(control(cursor.offset(), keyword));
      } else {
        cursor.close("else");
        otherwise = ended(section(), offset, keyword);
      }
    } else {
      ended(body, offset, keyword);
    }
    pipelines.closeScope(scope);
    depth--;
    return loop
        ? new Node.Loop(offset, pipeline, body.nodes(), otherwise)
        : new Node.Branch(offset, keyword.equals("with"), pipeline, body.nodes(), otherwise);
  }

  private List<Node> ended(Section section, int offset, String keyword) {
    if (section.end().isEmpty()) {
      throw new SyntaxError(offset, "this \"" + keyword + "\" has no \"end\"");
    }
    if (section.end().equals("else")) {
      throw cursor.error("expected \"end\", but found \"else\"");
    }
    cursor.close("end");
    return section.nodes();
  }

  private Node jump(int offset, String keyword) {
    cursor.take(keyword);
    if (loops == 0) {
      throw cursor.error("\"" + keyword + "\" is outside any range");
    }
    cursor.close(keyword);
    return new Node.Jump(offset, keyword.equals("break"));
  }

  private Node include(int offset, String keyword) {
    String name = nameAfter(keyword);
    if (keyword.equals("template") && cursor.atClose()) {
      cursor.close(keyword);
      return new Node.Include(offset, name, null);
    }
    Pipeline dot = closedPipeline(keyword);
    if (keyword.equals("block")) {
      definition(offset, keyword, name);
    }
    return new Node.Include(offset, name, dot);
  }

  private void define(int offset) {
    if (depth > 0) {
      throw cursor.error("\"define\" cannot be inside another action's body");
    }
    String name = nameAfter("define");
    cursor.close("define");
    definition(offset, "define", name);
  }

  private String nameAfter(String keyword) {
    cursor.take(keyword);
    cursor.skipSpaces();
    if (cursor.peek() != '"' && cursor.peek() != '`') {
      throw cursor.error("\"" + keyword + "\" needs a name in quotes");
    }
    String name = Literals.string(cursor);
    cursor.skipSpaces();
    return name;
  }

  /** A definition sees neither the variables nor the loops around it. */
  private void definition(int offset, String keyword, String name) {
    descend();
    PipelineParser outer = pipelines;
    int outerLoops = loops;
    pipelines = new PipelineParser(cursor, functions);
    loops = 0;
    List<Node> body = ended(section(), offset, keyword);
    pipelines = outer;
    loops = outerLoops;
    depth--;
    if (isBlank(defined.getOrDefault(name, List.of()))) {
      defined.put(name, body);
    } else if (!isBlank(body)) {
      throw new SyntaxError(offset, "the template \"" + name + "\" is defined twice");
    }
  }

  private static boolean isBlank(List<Node> body) {
    return body.stream().allMatch(node -> node instanceof Node.Text text && text.text().isBlank());
  }

  private void descend() {
    if (++depth > DEEPEST) {
      throw cursor.error("actions are nested more than " + DEEPEST + " deep");
    }
  }
}
