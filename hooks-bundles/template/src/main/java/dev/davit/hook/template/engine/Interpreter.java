package dev.davit.hook.template.engine;

import dev.davit.hook.template.engine.format.Printer;
import dev.davit.hook.template.engine.functions.Builtin;
import dev.davit.hook.template.engine.functions.Call;
import dev.davit.hook.template.engine.functions.Host;
import dev.davit.hook.template.engine.functions.Library;
import dev.davit.hook.template.engine.functions.Methods;
import dev.davit.hook.template.engine.functions.Rendering;
import dev.davit.hook.template.engine.functions.Scratch;
import dev.davit.hook.template.engine.syntax.Node;
import dev.davit.hook.template.engine.syntax.Parser;
import dev.davit.hook.template.engine.syntax.Pipeline;
import dev.davit.hook.template.engine.syntax.SyntaxError;
import dev.davit.hook.template.engine.syntax.Term;
import dev.davit.hook.template.engine.syntax.Tree;
import dev.davit.hook.template.engine.value.Budget;
import dev.davit.hook.template.engine.value.Dict;
import dev.davit.hook.template.engine.value.Failure;
import dev.davit.hook.template.engine.value.Nil;
import dev.davit.hook.template.engine.value.Struct;
import dev.davit.hook.template.engine.value.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** One rendering of a template. */
final class Interpreter implements Rendering {
  private static final int DEEPEST_CALL = 500;

  /** The steps that another text costs, whose functions may ask the system. */
  private static final int EVALUATION = 1000;

  private enum Flow {
    NEXT,
    BREAK,
    CONTINUE
  }

  private final Tree tree;
  private final Host host;
  private final boolean strict;
  private final Budget budget;
  private final Scratch scratch = new Scratch();
  private final Map<String, Builtin> functions = new HashMap<>();
  private StringBuilder output = new StringBuilder();
  private Variables variables = new Variables(Nil.NIL);
  private int depth;
  // These two say where a failure happened, so nothing resets them while it unwinds.
  private int offset;
  private String function = "";

  Interpreter(Tree tree, Host host, boolean strict, Budget budget) {
    this.tree = tree;
    this.host = host;
    this.strict = strict;
    this.budget = budget;
  }

  int offset() {
    return offset;
  }

  String function() {
    return function;
  }

  @Override
  public Host host() {
    return host;
  }

  @Override
  public Budget budget() {
    return budget;
  }

  @Override
  public Scratch scratch() {
    return scratch;
  }

  @Override
  public String include(String name, Object dot) {
    List<Node> body = tree.defined().get(name);
    if (body == null) {
      throw new Failure("no template with that name is defined");
    }
    return run(body, dot);
  }

  @Override
  public String evaluate(String text, Host others) {
    budget.steps(EVALUATION + (long) text.length());
    try {
      Tree inner = Parser.parse(text, "", "");
      for (String name : inner.functions().keySet()) {
        // The text may have been computed, so the usual message, with the name, will not do.
        if (others.function(name) == null && Library.find(name) == null) {
          throw new Failure("the expression names an unknown function");
        }
      }
      return new Interpreter(inner, others, false, budget).run(inner.body(), Nil.NIL);
    } catch (SyntaxError _) {
      throw new Failure("the expression does not parse");
    }
  }

  String run(List<Node> body, Object dot) {
    StringBuilder outer = output;
    output = new StringBuilder();
    enter(body, dot);
    String text = output.toString();
    output = outer;
    return text;
  }

  private void enter(List<Node> body, Object dot) {
    function = "";
    if (++depth > DEEPEST_CALL) {
      throw new Failure("templates call each other more than " + DEEPEST_CALL + " deep");
    }
    Variables outer = variables;
    variables = new Variables(dot);
    walk(body, dot);
    variables = outer;
    depth--;
  }

  private Flow walk(List<Node> nodes, Object dot) {
    for (Node node : nodes) {
      offset = node.offset();
      budget.steps(1);
      Flow flow = Flow.NEXT;
      switch (node) {
        case Node.Text text -> write(text.text());
        case Node.Action action -> {
          Object value = pipeline(action.pipeline(), dot);
          if (action.pipeline().variables().isEmpty()) {
            write(value == Nil.NIL ? "<no value>" : Printer.print(value, budget));
          }
        }
        case Node.Branch branch -> flow = branch(branch, dot);
        case Node.Loop loop -> flow = loop(loop, dot);
        case Node.Jump jump -> flow = jump.leavesLoop() ? Flow.BREAK : Flow.CONTINUE;
        case Node.Include include -> {
          List<Node> body = tree.defined().get(include.name());
          if (body == null) {
            throw new Failure("the template \"" + include.name() + "\" is not defined");
          }
          enter(body, include.dot() == null ? Nil.NIL : pipeline(include.dot(), dot));
        }
      }
      if (flow != Flow.NEXT) {
        return flow;
      }
    }
    return Flow.NEXT;
  }

  private void write(String text) {
    budget.fit((long) output.length() + text.length());
    budget.spend(text.length());
    output.append(text);
  }

  private Flow branch(Node.Branch branch, Object dot) {
    int scope = variables.openScope();
    Object value = pipeline(branch.test(), dot);
    Flow flow =
        Values.isTrue(value)
            ? walk(branch.then(), branch.setsDot() ? value : dot)
            : walk(branch.otherwise(), dot);
    variables.closeScope(scope);
    return flow;
  }

  private Flow loop(Node.Loop loop, Object dot) {
    int outer = variables.openScope();
    List<String> names = loop.over().variables();
    Object over = Values.plain(pipeline(loop.over(), dot));
    offset = loop.offset();
    List<?> keys = over instanceof Dict dict ? List.copyOf(dict.keySet()) : List.of();
    List<?> items =
        switch (over) {
          case List<?> list -> list;
          case Dict dict -> List.copyOf(dict.values());
          case Nil _ -> List.of();
          case Long count when names.size() < 2 -> {
            budget.steps(count);
            yield LongStream.range(0, count).boxed().toList();
          }
          case Long _ -> throw new Failure("a range over an integer has only one variable");
          default -> throw new Failure("cannot range over " + Values.typeOf(over));
        };
    budget.spend(keys.size());
    int inner = variables.openScope();
    Flow flow = Flow.NEXT;
    for (int i = 0; i < items.size() && flow != Flow.BREAK; i++) {
      budget.steps(1);
      if (names.size() == 2) {
        variables.assign(names.getFirst(), keys.isEmpty() ? Long.valueOf(i) : keys.get(i));
      }
      if (!names.isEmpty()) {
        variables.assign(names.getLast(), items.get(i));
      }
      flow = walk(loop.body(), items.get(i));
      variables.closeScope(inner);
    }
    flow = items.isEmpty() ? walk(loop.otherwise(), dot) : Flow.NEXT;
    variables.closeScope(outer);
    // As in Go, a break in the else part ends only this loop.
    return flow == Flow.BREAK ? Flow.NEXT : flow;
  }

  private Object pipeline(Pipeline pipeline, Object dot) {
    Object value = null;
    for (List<Term> command : pipeline.commands()) {
      if (command.getFirst() instanceof Term.Constant(Nil _)) {
        throw new Failure("nil is not a command");
      }
      value = command(command.getFirst(), command.subList(1, command.size()), value, dot);
    }
    Object result = Objects.requireNonNull(value);
    for (String name : pipeline.variables()) {
      if (pipeline.declares()) {
        variables.declare(name, result);
      } else {
        variables.assign(name, result);
      }
    }
    return result;
  }

  private Object term(Term term, Object dot) {
    return command(term, List.of(), null, dot);
  }

  private Object command(Term head, List<Term> words, @Nullable Object piped, Object dot) {
    budget.steps(1);
    return switch (head) {
      case Term.Name name when name.name().equals("and") || name.name().equals("or") ->
          shortCircuit(name, words, piped, dot);
      case Term.Name(int at, String name) -> call(at, name, find(at, name), words, piped, dot);
      case Term.Chain chain -> chain(chain, words, piped, dot);
      case Term _ when !words.isEmpty() || piped != null ->
          throw new Failure("only a function can take arguments");
      case Term.Constant constant -> constant.value();
      case Term.Dot _ -> dot;
      case Term.Variable variable -> variables.get(variable.name());
      case Pipeline inner -> pipeline(inner, dot);
    };
  }

  private Builtin find(int at, String name) {
    Builtin found = functions.get(name);
    found = found == null ? host.function(name) : found;
    found = found == null ? Library.find(name) : found;
    if (found == null) {
      offset = at;
      throw new Failure("the function \"" + name + "\" is not defined");
    }
    functions.put(name, found);
    return found;
  }

  private Object shortCircuit(
      Term.Name name, List<Term> words, @Nullable Object piped, Object dot) {
    Object last = null;
    for (Term word : words) {
      last = term(word, dot);
      if (Values.isTrue(last) == name.name().equals("or")) {
        return last;
      }
    }
    last = piped == null ? last : piped;
    return last != null
        ? last
        : call(name.offset(), name.name(), find(name.offset(), name.name()), words, null, dot);
  }

  private Object call(
      int at, String name, Builtin builtin, List<Term> words, @Nullable Object piped, Object dot) {
    List<Object> values = new ArrayList<>(words.size() + 1);
    for (Term word : words) {
      values.add(term(word, dot));
    }
    if (piped != null) {
      values.add(piped);
    }
    offset = at;
    function = name;
    builtin.checkCount(values.size());
    for (Object value : values) {
      budget.read(Values.scalar(value));
    }
    Object result = builtin.body().apply(new Call(values, words, this));
    if (result instanceof String text) {
      budget.fit(text.length());
      budget.spend(text.length());
    }
    function = "";
    return result;
  }

  private Object chain(Term.Chain chain, List<Term> words, @Nullable Object piped, Object dot) {
    Object value = term(chain.start(), dot);
    offset = chain.offset();
    if (value == Nil.NIL && !strict) {
      return value;
    }
    for (int i = 0; i < chain.names().size(); i++) {
      String name = chain.names().get(i);
      boolean last = i == chain.names().size() - 1;
      Builtin method = Methods.find(value, name);
      if (method != null) {
        value = call(offset, name, method, last ? words : List.of(), last ? piped : null, dot);
      } else {
        value = field(value, name);
        if (last && (!words.isEmpty() || piped != null)) {
          throw new Failure("." + name + " is not a method, but has arguments");
        }
      }
    }
    return value;
  }

  private Object field(Object value, String name) {
    return switch (Values.plain(value)) {
      case Dict dict when strict && !dict.containsKey(name) ->
          throw new Failure("the map has no key \"" + name + "\"");
      case Dict dict -> dict.getOrZero(name);
      case Struct struct when struct.fields().containsKey(name) -> Values.field(struct, name);
      case Nil _ -> throw new Failure("cannot read ." + name + " of a missing value");
      default -> throw new Failure("there is no ." + name + " in " + Values.typeOf(value));
    };
  }
}
