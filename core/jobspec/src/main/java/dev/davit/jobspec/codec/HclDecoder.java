package dev.davit.jobspec.codec;

import dev.davit.api.data.Data;
import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.EvaluatedAttribute;
import dev.davit.hcl.EvaluatedBlock;
import dev.davit.hcl.Range;
import dev.davit.hcl.Suggestions;
import dev.davit.hcl.Value;
import dev.davit.hcl.ValueException;
import dev.davit.jobspec.schema.Field;
import dev.davit.jobspec.schema.Field.Syntax;
import dev.davit.jobspec.schema.GroupSchema;
import dev.davit.jobspec.schema.JobSchema;
import dev.davit.jobspec.schema.Kind;
import dev.davit.jobspec.schema.Shape;
import dev.davit.jobspec.schema.TaskSchema;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the job of an evaluated file, by the schema. */
public final class HclDecoder {
  private static final List<String> TOP_LEVEL = List.of("job", "variable", "variables", "locals");

  private final Diagnostics diagnostics;

  public HclDecoder(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
  }

  public Optional<Node> job(EvaluatedBlock file) {
    for (EvaluatedAttribute stray : file.attributes()) {
      diagnostics.error(
          stray.range(), "\"" + stray.name() + "\" cannot be set outside the job block.");
    }
    for (EvaluatedBlock block : file.blocks()) {
      if (!block.type().equals("job")) {
        diagnostics.error(
            block.range(),
            "A job file has no \""
                + block.type()
                + "\" block at its top level."
                + Suggestions.didYouMean(block.type(), TOP_LEVEL));
      }
    }
    List<EvaluatedBlock> jobs = file.blocks("job");
    if (jobs.isEmpty()) {
      if (!diagnostics.hasErrors()) {
        diagnostics.error(file.range().source().range(0, 0), "The file has no job block.");
      }
      return Optional.empty();
    }
    for (EvaluatedBlock extra : jobs.subList(1, jobs.size())) {
      diagnostics.error(extra.range(), "A file can hold only one job.");
    }
    EvaluatedBlock block = jobs.getFirst();
    Node job = body(block, JobSchema.JOB);
    for (String key : List.of("id", "name")) {
      if (hasLabels(block, 1)) {
        job.putIfAbsent(key, block.labels().getFirst());
      } else {
        job.doubt(key);
      }
    }
    return Optional.of(job);
  }

  private Node block(EvaluatedBlock block, Shape shape) {
    Node node;
    if (shape.equals(TaskSchema.HOOK)) {
      node = new Node(shape, block.range());
      opaque(node, "config", block);
    } else {
      node = body(block, shape);
    }
    if (!hasLabels(block, shape.isLabelled() ? 1 : 0)) {
      node.doubt("name");
    } else if (shape.isLabelled()) {
      node.put("name", block.labels().getFirst());
    }
    return node;
  }

  private boolean hasLabels(EvaluatedBlock block, int count) {
    if (block.labels().size() != count) {
      String rule =
          count == 0 ? "takes no label." : "takes one label: " + block.type() + " \"NAME\" { ... }";
      diagnostics.error(block.range(), "This \"" + block.type() + "\" block " + rule);
    }
    return block.labels().size() == count;
  }

  private Node body(EvaluatedBlock block, Shape shape) {
    Node node = new Node(shape, block.range());
    if (block.incomplete()) {
      node.markIncomplete();
    }
    Set<String> seen = new HashSet<>();
    for (EvaluatedAttribute attribute : block.attributes()) {
      Field field = shape.find(attribute.name());
      if (field == null || !isWritable(field)) {
        unknown(node, block, attribute.name(), attribute.range());
      } else if (field.syntax() == Syntax.BLOCK) {
        diagnostics.error(
            attribute.range(),
            "\"%1$s\" is a block. Write it with no \"=\": %1$s { ... }".formatted(field.name()));
        node.doubt(field.name());
      } else if (!attribute.value().isNull()) {
        seen.add(field.name());
        attribute(node, field, attribute);
      }
    }
    for (EvaluatedBlock child : block.blocks()) {
      Field field = shape.find(child.type());
      if (field == null || !isWritable(field)) {
        unknown(node, block, child.type(), child.range());
      } else if (field.syntax() == Syntax.ATTRIBUTE) {
        diagnostics.error(
            child.range(),
            "\"%1$s\" is an attribute. Write it as: %1$s = ...".formatted(field.name()));
        node.doubt(field.name());
      } else if (!seen.add(field.name()) && (field.kind() == Kind.BLOCK || field.kind().isMap())) {
        repeated(block, child, node.range(field.name()));
      } else {
        nested(node, field, child);
      }
    }
    for (Field field : shape.fields()) {
      if (field.isRequired() && !seen.contains(field.name()) && !node.isDoubtful(field.name())) {
        diagnostics.error(
            block.range(), "This " + block.type() + " block needs \"" + field.name() + "\".");
        node.doubt(field.name());
      }
    }
    return node;
  }

  private void repeated(EvaluatedBlock owner, EvaluatedBlock second, Range first) {
    // Finding a line means reading the file up to it.
    String line = diagnostics.isFull() ? "" : ", on line " + first.line();
    diagnostics.error(
        second.range(),
        "This %s already has \"%s\"%s.".formatted(owner.type(), second.type(), line));
  }

  private void attribute(Node node, Field field, EvaluatedAttribute attribute) {
    node.places().put(field.name(), attribute.range().to(attribute.valueRange()));
    convert(field.kind(), attribute)
        .ifPresentOrElse(value -> node.put(field.name(), value), () -> node.doubt(field.name()));
  }

  private void nested(Node node, Field field, EvaluatedBlock block) {
    if (field.kind().isNested()) {
      node.edit(field.name()).add(block(block, field.shape()));
      return;
    }
    hasLabels(block, 0);
    node.places().put(field.name(), block.range());
    if (field.kind() == Kind.OPAQUE) {
      opaque(node, field.name(), block);
      return;
    }
    Data.Builder map = Data.builder();
    for (EvaluatedAttribute entry : block.attributes()) {
      node.places().put(field.name() + "." + entry.name(), entry.range());
      convert(field.kind() == Kind.TEXT_MAP ? Kind.TEXT : Kind.TEXTS, entry)
          .ifPresent(value -> map.put(entry.name(), value));
    }
    for (EvaluatedBlock stray : block.blocks()) {
      diagnostics.error(
          stray.range(), "\"" + field.name() + "\" holds only attributes, not blocks.");
    }
    node.put(field.name(), map.build());
  }

  private void opaque(Node node, String key, EvaluatedBlock block) {
    OpaqueBody body = new OpaqueBody(node.places(), diagnostics);
    node.put(key, body.read(block, key));
    if (!body.isWhole()) {
      node.doubt(key);
    }
  }

  private Optional<Object> convert(Kind kind, EvaluatedAttribute attribute) {
    try {
      return attribute.value().isFailed()
          ? Optional.empty()
          : Optional.of(convert(kind, attribute.value()));
    } catch (ValueException e) {
      diagnostics.error(attribute.valueRange(), attribute.name() + ": " + e.getMessage());
      return Optional.empty();
    }
  }

  private static Object convert(Kind kind, Value value) {
    return switch (kind) {
      case TEXT -> value.asString();
      case NUMBER -> value.asLong();
      case FLAG -> value.asBool();
      case DURATION ->
          value instanceof Value.Numeric ? value.asLong() : Durations.parse(value.asString());
      case TEXTS -> value.asList().stream().map(Value::asString).toList();
      case NUMBERS -> value.asList().stream().map(Value::asLong).toList();
      case TEXT_MAP -> {
        Data.Builder map = Data.builder();
        value.asMap().forEach((key, entry) -> map.put(key, entry.asString()));
        yield map.build();
      }
      case TEXTS_MAP, OPAQUE, BLOCK, BLOCKS, KEYED_BLOCKS ->
          throw new IllegalStateException(kind + " is no attribute");
    };
  }

  private void unknown(Node node, EvaluatedBlock block, String name, Range range) {
    List<String> known = diagnostics.isFull() ? List.of() : writableNames(node.shape());
    Suggestions.closest(name, known).ifPresent(node::doubt);
    String hint = Suggestions.didYouMean(name, known);
    diagnostics.error(
        range,
        "\"%s\" is not known in this %s block.%s"
            .formatted(name, block.type(), hint.isEmpty() ? whereItBelongs(name) : hint));
  }

  private static String whereItBelongs(String name) {
    String owners =
        Stream.of(
                Map.entry("job", JobSchema.JOB),
                Map.entry("group", GroupSchema.GROUP),
                Map.entry("task", TaskSchema.TASK))
            .filter(owner -> writableNames(owner.getValue()).contains(name))
            .map(Map.Entry::getKey)
            .collect(Collectors.joining(" or "));
    return owners.isEmpty() ? "" : " Did you mean to put it in a " + owners + "?";
  }

  private static List<String> writableNames(Shape shape) {
    return shape.fields().stream().filter(HclDecoder::isWritable).map(Field::name).toList();
  }

  private static boolean isWritable(Field field) {
    return field.syntax() != Syntax.LABEL && field.syntax() != Syntax.NONE;
  }
}
