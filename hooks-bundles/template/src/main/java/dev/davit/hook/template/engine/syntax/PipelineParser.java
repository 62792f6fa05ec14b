package dev.davit.hook.template.engine.syntax;

import dev.davit.hook.template.engine.value.Nil;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;

/** Parses what is inside an action, and keeps track of the variables in scope. */
final class PipelineParser {
  private static final Set<String> KEYWORDS =
      Set.of(
          "block", "break", "continue", "define", "else", "end", "if", "range", "template", "with");
  private static final int DEEPEST = 100;

  private final Cursor cursor;
  private final Map<String, Integer> functions;
  private final SequencedSet<String> variables = new LinkedHashSet<>(List.of("$"));
  private int depth;

  PipelineParser(Cursor cursor, Map<String, Integer> functions) {
    this.cursor = cursor;
    this.functions = functions;
  }

  int openScope() {
    return variables.size();
  }

  void closeScope(int scope) {
    while (variables.size() > scope) {
      variables.removeLast();
    }
  }

  /** Stops at the end of the action, or at a closing parenthesis. */
  Pipeline pipeline(String context) {
    cursor.skipSpaces();
    int start = cursor.offset();
    List<String> targets = targets();
    boolean declares = !targets.isEmpty() && cursor.take(":=");
    if (targets.isEmpty() || !(declares || cursor.take("="))) {
      cursor.moveTo(start);
      targets = List.of();
    } else if (targets.size() > (context.equals("range") ? 2 : 1)) {
      throw cursor.error("too many variables in " + context);
    }
    variables.addAll(targets);
    List<List<Term>> commands = new ArrayList<>();
    do {
      cursor.skipSpaces();
      if (atEndOfPipeline()) {
        break;
      }
      List<Term> command = command();
      if (!commands.isEmpty()
          && (command.getFirst() instanceof Term.Constant
              || command.getFirst() instanceof Term.Dot)) {
        throw cursor.error("only a function can follow \"|\"");
      }
      commands.add(command);
    } while (!cursor.atClose() && cursor.take("|"));
    if (commands.isEmpty()) {
      throw cursor.error("missing value in " + context);
    }
    return new Pipeline(targets, declares, commands);
  }

  private List<String> targets() {
    List<String> names = new ArrayList<>();
    while (cursor.take("$")) {
      names.add("$" + cursor.takeWord());
      cursor.skipSpaces();
      if (!cursor.take(",")) {
        return names;
      }
      cursor.skipSpaces();
    }
    return List.of();
  }

  private boolean atEndOfPipeline() {
    return cursor.atClose() || cursor.peek() == ')';
  }

  private List<Term> command() {
    List<Term> words = new ArrayList<>();
    while (true) {
      words.add(operand());
      boolean spaced = cursor.skipSpaces();
      if (atEndOfPipeline() || cursor.peek() == '|') {
        return words;
      }
      if (!spaced) {
        throw cursor.unexpected("an operand");
      }
    }
  }

  private Term operand() {
    int start = cursor.offset();
    boolean field = atField();
    Term term = field ? new Term.Dot() : term();
    List<String> names = new ArrayList<>();
    while (atField()) {
      if (!field && (term instanceof Term.Constant || term instanceof Term.Dot)) {
        throw cursor.unexpected("an operand");
      }
      cursor.take(".");
      names.add(cursor.takeWord());
    }
    return names.isEmpty() ? term : new Term.Chain(start, term, names);
  }

  private boolean atField() {
    return cursor.peek() == '.' && (cursor.peek(1) == '_' || Character.isLetter(cursor.peek(1)));
  }

  private Term term() {
    char c = cursor.peek();
    if (c == '"' || c == '`') {
      return new Term.Constant(Literals.string(cursor));
    } else if (c == '\'') {
      return new Term.Constant(Literals.character(cursor));
    } else if (c == '+' || c == '-' || Character.isDigit(c == '.' ? cursor.peek(1) : c)) {
      return new Term.Constant(Literals.number(cursor));
    } else if (cursor.take(".")) {
      return new Term.Dot();
    } else if (cursor.take("$")) {
      return variable("$" + cursor.takeWord());
    } else if (cursor.take("(")) {
      return parenthesized();
    } else if (cursor.atLetterOrDigit()) {
      return word(cursor.offset(), cursor.takeWord());
    }
    throw cursor.unexpected("a command");
  }

  private Term variable(String name) {
    if (!variables.contains(name)) {
      throw cursor.error("the variable " + name + " is not defined");
    }
    return new Term.Variable(name);
  }

  private Term parenthesized() {
    if (++depth > DEEPEST) {
      throw cursor.error("parentheses are nested more than " + DEEPEST + " deep");
    }
    Pipeline inner = pipeline("parentheses");
    depth--;
    if (cursor.atClose() || !cursor.take(")")) {
      throw cursor.error("a parenthesis is not closed");
    }
    return inner;
  }

  private Term word(int offset, String word) {
    if (KEYWORDS.contains(word)) {
      throw cursor.error("unexpected \"" + word + "\" in a command");
    }
    return switch (word) {
      case "true", "false" -> new Term.Constant(Boolean.valueOf(word));
      case "nil" -> new Term.Constant(Nil.NIL);
      default -> {
        functions.putIfAbsent(word, offset);
        yield new Term.Name(offset, word);
      }
    };
  }
}
