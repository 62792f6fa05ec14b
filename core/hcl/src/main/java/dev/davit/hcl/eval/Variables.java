package dev.davit.hcl.eval;

import dev.davit.hcl.Attribute;
import dev.davit.hcl.Block;
import dev.davit.hcl.Body;
import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.Dialect;
import dev.davit.hcl.Expression;
import dev.davit.hcl.Inputs;
import dev.davit.hcl.Range;
import dev.davit.hcl.Source;
import dev.davit.hcl.Suggestions;
import dev.davit.hcl.Type;
import dev.davit.hcl.Value;
import dev.davit.hcl.ValueException;
import dev.davit.hcl.syntax.BodyParser;
import dev.davit.hcl.value.JsonReader;
import dev.davit.hcl.value.Values;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gives variables their values: the default, then the environment, files and flags in turn. */
final class Variables {
  private static final String PREFIX = "NOMAD_VAR_";

  private final Evaluation evaluation;
  private final Diagnostics diagnostics;
  private final Map<String, Variable> declared = new LinkedHashMap<>();
  private final Map<String, Value> values = new HashMap<>();
  private boolean inputsLost;

  /**
   * A declaration.
   *
   * @param type null if there is neither a type nor a default to take it from
   */
  private record Variable(String name, Range range, @Nullable Type type, List<Block> validations) {}

  Variables(Evaluation evaluation) {
    this.evaluation = evaluation;
    this.diagnostics = evaluation.diagnostics;
  }

  Map<String, Value> resolve(Body file, Inputs inputs) {
    for (Block block : file.blocks()) {
      if (block.type().equals("variable")) {
        declareOne(block);
      } else if (block.type().equals("variables")) {
        declareMany(block);
      }
    }
    for (Variable variable : declared.values()) {
      String text = inputs.environment().get(PREFIX + variable.name());
      if (text != null) {
        setFromText(variable, text, PREFIX + variable.name());
      }
    }
    for (Source source : inputs.variableFiles()) {
      setFromFile(source);
    }
    for (Map.Entry<String, String> flag : new TreeMap<>(inputs.variables()).entrySet()) {
      find(flag.getKey(), null)
          .ifPresent(variable -> setFromText(variable, flag.getValue(), "-var " + flag.getKey()));
    }
    for (Variable variable : declared.values()) {
      check(variable);
    }
    return values;
  }

  private void declareOne(Block block) {
    evaluation.allowOnly(block, List.of("type", "default", "description"), List.of("validation"));
    if (block.labels().size() != 1) {
      diagnostics.error(block.range(), "A variable block needs one label: its name.");
      return;
    }
    if (!BodyParser.isName(block.labels().getFirst())) {
      diagnostics.error(
          block.range(),
          "A variable's name starts with a letter or _, and goes on with those, digits or -.");
    }
    Body body = block.body();
    body.attribute("description")
        .ifPresent(text -> evaluation.read(text.expression(), Scope.CONSTANT, Value::asString));
    Type type =
        body.attribute("type")
            .map(given -> evaluation.type(given.expression(), true).orElse(Type.ANY))
            .orElse(null);
    declare(
        new Variable(block.labels().getFirst(), block.range(), type, body.blocks("validation")),
        body.attribute("default"));
  }

  private void declareMany(Block block) {
    if (!block.labels().isEmpty() || !block.body().blocks().isEmpty()) {
      diagnostics.error(
          block.range(),
          "A variables block has no label, and holds only attributes: name = default.");
    }
    for (Attribute attribute : block.body().attributes()) {
      declare(
          new Variable(attribute.name(), attribute.range(), null, List.of()),
          Optional.of(attribute));
    }
  }

  private void declare(Variable given, Optional<Attribute> fallback) {
    if (declared.containsKey(given.name())) {
      diagnostics.error(
          given.range(), "The variable " + Values.quote(given.name()) + " is already declared.");
      return;
    }
    Variable variable = given;
    if (fallback.isPresent()) {
      Expression expression = fallback.get().expression();
      Value value = evaluation.value(expression, Scope.CONSTANT);
      if (given.type() == null) {
        variable = new Variable(given.name(), given.range(), value.type(), given.validations());
      }
      set(variable, value, expression.range());
    }
    declared.put(variable.name(), variable);
  }

  private Optional<Variable> find(String name, @Nullable Range range) {
    if (!declared.containsKey(name) && !diagnostics.isFull()) {
      diagnostics.error(
          range,
          "A value is given for the variable "
              + Values.quote(name)
              + ", which the job does not declare."
              + Suggestions.didYouMean(name, declared.keySet()));
    }
    return Optional.ofNullable(declared.get(name));
  }

  private void setFromText(Variable variable, String text, String origin) {
    Source source = Source.of("<" + origin + ">", text);
    Type type = variable.type();
    boolean literal = type == null || type.equals(Type.STRING) || type.equals(Type.NUMBER);
    Value value =
        literal
            ? Value.of(text)
            : BodyParser.parseExpression(source, diagnostics)
                .map(expression -> evaluation.value(expression, Scope.CONSTANT))
                .orElse(Value.FAILED);
    set(variable, value, source.range(0, source.text().length()));
  }

  private void setFromFile(Source source) {
    if (source.text().stripLeading().startsWith("{") && source.defect().isEmpty()) {
      setFromJson(source);
      return;
    }
    BodyParser.Result file = BodyParser.parse(source, Dialect.STRICT, diagnostics);
    inputsLost |= !file.clean();
    for (Block block : file.body().blocks()) {
      diagnostics.error(block.range(), "A file of variables holds only attributes: name = value.");
    }
    for (Attribute attribute : file.body().attributes()) {
      Expression expression = attribute.expression();
      find(attribute.name(), attribute.range())
          .ifPresent(
              variable ->
                  set(variable, evaluation.value(expression, Scope.CONSTANT), expression.range()));
    }
  }

  private void setFromJson(Source source) {
    evaluation.workOn(source.range(0, 0));
    JsonReader reader = new JsonReader(source.text(), evaluation.budget);
    try {
      for (JsonReader.Member member : reader.members()) {
        Range range = source.range(member.start(), member.end());
        if (!member.name().equals("//")) {
          find(member.name(), range).ifPresent(variable -> set(variable, member.value(), range));
        }
      }
    } catch (ValueException e) {
      inputsLost = true;
      diagnostics.error(source.range(reader.position(), reader.position()), e.getMessage());
    }
  }

  private void set(Variable variable, Value value, Range origin) {
    Type type = variable.type();
    try {
      values.put(variable.name(), type == null ? value : value.convert(type));
    } catch (ValueException e) {
      values.put(variable.name(), Value.FAILED);
      evaluation.report(
          new Failure(
              origin,
              () ->
                  "This does not suit var."
                      + variable.name()
                      + ", whose type is "
                      + type
                      + ". "
                      + e.getMessage()));
    }
  }

  private void check(Variable variable) {
    String name = variable.name();
    if (values.putIfAbsent(name, Value.FAILED) == null && !inputsLost) {
      diagnostics.error(
          variable.range(),
          "The variable \""
              + name
              + "\" has no value. Give it a default, or set it with -var, -var-file or "
              + PREFIX
              + name
              + ".");
    }
    for (Block validation : variable.validations()) {
      Validation.check(validation, name, values.getOrDefault(name, Value.FAILED), evaluation);
    }
  }
}
