package dev.davit.fuzzing;

import dev.davit.hcl.functions.Arity;
import dev.davit.hcl.functions.Library;
import java.util.List;
import java.util.function.Supplier;

/** Writes HCL that calls functions and operators with awkward values. */
final class HclCalls {
  private static final int DEEPEST = 4;
  private static final List<String> CONSTANTS =
      List.of("null", "true", "[]", "{}", "[1, 2]", "[\"a\", null]", "1e999", "1e-999", "attr.a");
  private static final List<String> FORMS =
      List.of(
          "(# + #)",
          "(# * #)",
          "(# / #)",
          "(# % #)",
          "(# < #)",
          "(# == #)",
          "(true ? # : #)",
          "(#)[#]",
          "(#)[*].a",
          "{ a = #, (#) = # }",
          "[for k, v in # : v if #]",
          "{ for k, v in # : v => k... }",
          "\"a${#}\"",
          "try(#, #)",
          "convert(#, number)",
          "convert(#, set(any))",
          "convert(#, list(string))",
          "convert(#, map(list(any)))",
          "convert(#, object({ a = tuple([bool]) }))");

  // With a cost of its choice, bcrypt would take most of the time.
  private final List<String> functions =
      Library.names().stream().filter(name -> !name.equals("bcrypt")).sorted().toList();

  String write(Choices choices) {
    return "a = " + call(choices, 0) + "\n";
  }

  private String call(Choices choices, int depth) {
    String name = choices.among(functions);
    Arity arity = Library.find(name).orElseThrow().arity();
    Supplier<String> argument = () -> value(choices, depth + 1);
    return name + "(" + choices.several(arity.least(), arity.most(), ", ", argument) + ")";
  }

  private String value(Choices choices, int depth) {
    Supplier<String> inner = () -> value(choices, depth + 1);
    return switch (choices.below(depth < DEEPEST ? 7 : 4)) {
      case 0, 1 -> choices.text();
      case 2 -> choices.number();
      case 3 -> choices.among(CONSTANTS);
      case 4 -> "[" + choices.several(1, 3, ", ", inner) + "]";
      case 5 -> choices.form(FORMS, inner);
      default -> call(choices, depth);
    };
  }
}
