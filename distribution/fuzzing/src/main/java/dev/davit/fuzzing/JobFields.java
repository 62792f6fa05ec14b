package dev.davit.fuzzing;

import dev.davit.jobspec.schema.Field;
import dev.davit.jobspec.schema.JobSchema;
import dev.davit.jobspec.schema.Shape;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes jobs, in HCL or JSON, that give the schema's fields awkward values. */
final class JobFields {
  private static final List<String> ALWAYS = List.of("group", "task", "driver");
  private static final List<String> ODD = List.of("null", "[]", "{}", "[null]", "[{}]", "[[1]]");

  private final Choices choices;
  private final boolean json;

  private JobFields(Choices choices) {
    this.choices = choices;
    this.json = choices.below(2) == 1;
  }

  static String write(Choices choices) {
    JobFields writer = new JobFields(choices);
    return (writer.json ? "" : "job \"j\" ") + writer.body(JobSchema.JOB);
  }

  private String body(Shape shape) {
    Map<Field, String> entries = new LinkedHashMap<>();
    for (int i = choices.below(6); i > 0 && !shape.fields().isEmpty(); i--) {
      entries.computeIfAbsent(choices.among(shape.fields()), this::entry);
    }
    for (Field field : shape.fields()) {
      boolean needed = field.isRequired() || field.mustNotBeEmpty() || isLabel(field);
      if ((needed || (ALWAYS.contains(field.name()) && !field.json().isEmpty()))
          && (json || field.syntax() != Field.Syntax.NONE)) {
        entries.computeIfAbsent(field, this::entry);
      }
    }
    entries.keySet().removeIf(field -> json ? field.json().isEmpty() : isLabel(field));
    return "{\n" + String.join(json ? ",\n" : "\n", entries.values()) + "\n}";
  }

  private static boolean isLabel(Field field) {
    return field.syntax() == Field.Syntax.LABEL;
  }

  private String entry(Field field) {
    boolean odd = choices.below(32) == 31;
    String value = odd ? choices.among(ODD) : value(field);
    if (json) {
      return "\"" + field.json() + "\": " + value;
    }
    if (odd || field.syntax() != Field.Syntax.BLOCK) {
      return field.name() + " = " + value;
    }
    boolean labelled = field.kind().isNested() && field.shape().isLabelled();
    return field.name() + " " + (labelled ? text() : "") + " " + value;
  }

  private String value(Field field) {
    return switch (field.kind()) {
      case TEXT -> text(field);
      case NUMBER -> choices.number();
      case DURATION -> json || choices.below(2) == 0 ? choices.number() : choices.text();
      case FLAG -> choices.among(List.of("true", "false"));
      case TEXTS -> list(choices.several(0, 2, ", ", this::text));
      case NUMBERS -> list(choices.several(0, 2, ", ", choices::number));
      case TEXT_MAP -> map(text());
      case TEXTS_MAP -> map(list(text()));
      case OPAQUE -> choices.below(2) == 0 ? "{}" : map(choices.among(ODD));
      case BLOCK -> body(field.shape());
      case BLOCKS -> json ? list(body(field.shape())) : body(field.shape());
      case KEYED_BLOCKS -> json ? map(body(field.shape())) : body(field.shape());
    };
  }

  private String text(Field field) {
    List<String> words = field.name().equals("driver") ? List.of("d", "typed") : field.choices();
    return words.isEmpty() ? text() : "\"" + choices.among(words) + "\"";
  }

  private String text() {
    return choices.below(3) == 0 ? "\"a\"" : choices.text();
  }

  private static String list(String elements) {
    return "[" + elements + "]";
  }

  private String map(String value) {
    return json ? "{" + text() + ": " + value + "}" : "{ a = " + value + " }";
  }
}
