package dev.davit.hook.template.engine;

import dev.davit.hook.template.engine.functions.Host;
import dev.davit.hook.template.engine.functions.Library;
import dev.davit.hook.template.engine.syntax.Parser;
import dev.davit.hook.template.engine.syntax.SyntaxError;
import dev.davit.hook.template.engine.syntax.Tree;
import dev.davit.hook.template.engine.value.Budget;
import dev.davit.hook.template.engine.value.Bytes;
import dev.davit.hook.template.engine.value.Failure;
import dev.davit.hook.template.engine.value.Nil;
import java.util.LinkedHashMap;
import java.util.Map;

/** A parsed template. Immutable. */
public final class Template {
  private final String text;
  private final Tree tree;

  private Template(String text, Tree tree) {
    this.text = text;
    this.tree = tree;
  }

  /** An empty delimiter means the usual one. */
  public static Template parse(String text, String left, String right) throws TemplateException {
    try {
      return new Template(text, Parser.parse(text, left, right));
    } catch (SyntaxError e) {
      throw new TemplateException(lineAt(text, e.offset()), String.valueOf(e.getMessage()));
    }
  }

  /** The functions that it names and the engine does not have, each with its first line. */
  public Map<String, Integer> outsideFunctions() {
    Map<String, Integer> lines = new LinkedHashMap<>();
    int line = 1;
    int counted = 0;
    for (Map.Entry<String, Integer> use : tree.functions().entrySet()) {
      if (Library.find(use.getKey()) == null) {
        line += lineAt(text.substring(counted, use.getValue()), Integer.MAX_VALUE) - 1;
        counted = use.getValue();
        lines.put(use.getKey(), line);
      }
    }
    return lines;
  }

  /**
   * Renders it. What a function of the host throws, other than a {@link Failure}, passes through.
   *
   * @param strict whether a missing key is an error
   * @param limit the most bytes in the output, or in any text on the way
   * @throws java.util.concurrent.CancellationException if the thread is interrupted
   */
  public byte[] render(Host host, boolean strict, int limit) throws TemplateException {
    Budget budget = new Budget(limit);
    Interpreter interpreter = new Interpreter(tree, host, strict, budget);
    try {
      byte[] output = Bytes.of(interpreter.run(tree.body(), Nil.NIL));
      budget.fit(output.length);
      return output;
    } catch (Failure e) {
      throw failure(interpreter, String.valueOf(e.getMessage()));
    } catch (StackOverflowError _) {
      throw failure(interpreter, "templates or values are nested too deeply");
    }
  }

  private TemplateException failure(Interpreter interpreter, String message) {
    String function = interpreter.function().isEmpty() ? "" : interpreter.function() + ": ";
    return new TemplateException(lineAt(text, interpreter.offset()), function + message);
  }

  private static int lineAt(String text, int offset) {
    return 1 + (int) text.chars().limit(offset).filter(c -> c == '\n').count();
  }
}
