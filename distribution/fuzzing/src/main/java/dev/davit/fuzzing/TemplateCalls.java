package dev.davit.fuzzing;

import dev.davit.hook.template.engine.functions.Builtin;
import dev.davit.hook.template.engine.functions.Library;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Writes templates that call functions with awkward values. */
final class TemplateCalls {
  private static final int DEEPEST = 3;
  private static final List<String> CONSTANTS =
      List.of("nil", "true", "2i", "\"\\xff\"", "now", "scratch", "$map", "(parseFloat `NaN`)");
  private static final List<String> FORMS =
      List.of(
          "(sprig_list)",
          "(sprig_list # #)",
          "(sprig_dict # #)",
          "(sprig_dict `Key` # `Value` # `Port` # `Tags` #)",
          "(sprig_set $map # #)",
          "(parseJSON #)",
          "(parseYAML #)",
          "(printf # # #)",
          "(now.Format #)",
          "(scratch.Set # #)",
          "(scratch.MapSet # # #)",
          "(scratch.MapValues #)");

  private final List<String> functions;

  /** The library has no list of its functions, so it is asked about each word of its source. */
  TemplateCalls(List<String> words) {
    functions =
        words.stream()
            .flatMap(word -> Stream.of(word, "sprig_" + word))
            .filter(name -> Library.find(name) != null)
            .toList();
  }

  String write(Choices choices) {
    return "{{$map := sprig_dict}}"
        + choices.several(1, 2, "", () -> "{{" + call(choices, 0) + "}}");
  }

  private String call(Choices choices, int depth) {
    String name = choices.among(functions);
    Builtin function = Objects.requireNonNull(Library.find(name));
    Supplier<String> argument = () -> value(choices, depth + 1);
    return name + " " + choices.several(function.least(), function.most(), " ", argument);
  }

  private String value(Choices choices, int depth) {
    return switch (choices.below(depth < DEEPEST ? 6 : 4)) {
      case 0, 1 -> choices.text();
      case 2 -> choices.number();
      case 3 -> choices.among(CONSTANTS);
      case 4 -> choices.form(FORMS, () -> value(choices, depth + 1));
      default -> "(" + call(choices, depth) + ")";
    };
  }
}
