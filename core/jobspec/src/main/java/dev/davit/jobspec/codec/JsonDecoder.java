package dev.davit.jobspec.codec;

import dev.davit.api.data.Data;
import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.Source;
import dev.davit.hcl.Suggestions;
import dev.davit.jobspec.schema.Field;
import dev.davit.jobspec.schema.JobSchema;
import dev.davit.jobspec.schema.Kind;
import dev.davit.jobspec.schema.Shape;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a job from Nomad's JSON, by the schema. Null means absent. */
public final class JsonDecoder {
  private final Diagnostics diagnostics;
  private int mistakes;

  public JsonDecoder(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
  }

  public Optional<Node> job(Source source) {
    if (source.defect().isPresent()) {
      diagnostics.add(source.defect().get());
      return Optional.empty();
    }
    return Json.parse(source, diagnostics).map(this::unwrap).flatMap(this::job);
  }

  private Optional<Node> job(Json json) {
    if (isHclAsJson(json)) {
      diagnostics.error(
          json.range(),
          "This is HCL's JSON syntax, which Davit does not read. Give it HCL, or the JSON that \"nomad job run -output\" prints.");
      return Optional.empty();
    }
    Node job = node(JobSchema.JOB, "Job", json);
    return json.value() instanceof Json.Members ? Optional.of(job) : Optional.empty();
  }

  /** There the job's label is a key, and its body has the names of a job file. */
  private static boolean isHclAsJson(Json job) {
    return job.value() instanceof Json.Members(Map<String, Json> labels)
        && labels.size() == 1
        && labels.values().iterator().next().value() instanceof Json.Members(Map<String, Json> body)
        && (body.containsKey("group") || body.containsKey("task"));
  }

  private Json unwrap(Json root) {
    for (Map.Entry<String, Json> member : members("Job", root).entrySet()) {
      if (member.getKey().equalsIgnoreCase("Job")) {
        return member.getValue();
      }
    }
    return root;
  }

  private Node node(Shape shape, String name, Json json) {
    Node node = new Node(shape, json.range());
    if (!(json.value() instanceof Json.Members)) {
      node.markIncomplete();
    }
    Set<String> seen = new HashSet<>();
    members(name, json)
        .forEach(
            (key, member) -> {
              Field field = shape.findJson(key);
              if (field == null) {
                unknown(shape, key, member);
              } else if (!seen.add(key.toLowerCase(Locale.ROOT))) {
                diagnostics.error(
                    member.range(), "\"" + key + "\" is given twice; case makes no difference.");
              } else if (member.value() != null) {
                field(node, field, key, member);
              }
            });
    return node;
  }

  private void field(Node node, Field field, String key, Json json) {
    int before = mistakes;
    if (field.kind().isNested()) {
      List<Node> blocks = node.edit(field.name());
      boolean alias = key.equalsIgnoreCase(field.jsonAlias());
      blocks.addAll(alias ? 0 : blocks.size(), blocks(field, key, alias, json));
      if (mistakes > before && blocks.isEmpty()) {
        node.doubt(field.name());
      }
      return;
    }
    node.places().put(field.name(), json.range());
    Object value =
        field.kind() == Kind.OPAQUE ? opaque(node, field, json) : value(field.kind(), key, json);
    if (mistakes > before) {
      node.doubt(field.name());
    } else {
      node.put(field.name(), value);
    }
  }

  private List<Node> blocks(Field field, String key, boolean alias, Json json) {
    List<Node> blocks = new ArrayList<>();
    if (field.kind() == Kind.KEYED_BLOCKS) {
      members(key, json)
          .forEach(
              (label, member) -> {
                Node block = node(field.shape(), key, member);
                block.put("name", label);
                blocks.add(block);
              });
    } else if (field.kind() == Kind.BLOCK || (alias && json.value() instanceof Json.Members)) {
      blocks.add(node(field.shape(), key, json));
    } else {
      items(key, json).forEach(item -> blocks.add(node(field.shape(), key, item)));
    }
    return blocks;
  }

  private Object value(Kind kind, String key, Json json) {
    return switch (kind) {
      case TEXT -> json.value() == null ? "" : scalar(String.class, "a string", key, json);
      case NUMBER -> scalar(Long.class, "a whole number", key, json);
      case DURATION -> scalar(Long.class, "a whole number of nanoseconds", key, json);
      case FLAG -> scalar(Boolean.class, "true or false", key, json);
      case TEXTS -> items(key, json).stream().map(item -> value(Kind.TEXT, key, item)).toList();
      case NUMBERS -> items(key, json).stream().map(item -> value(Kind.NUMBER, key, item)).toList();
      case TEXT_MAP, TEXTS_MAP -> {
        Kind element = kind == Kind.TEXT_MAP ? Kind.TEXT : Kind.TEXTS;
        Data.Builder map = Data.builder();
        members(key, json)
            .forEach((name, member) -> map.put(name, value(element, key + "." + name, member)));
        yield map.build();
      }
      case OPAQUE, BLOCK, BLOCKS, KEYED_BLOCKS ->
          throw new IllegalStateException(kind + " is no plain value");
    };
  }

  private Data opaque(Node node, Field field, Json json) {
    return plain(members(field.json(), json), field.name(), node.places());
  }

  private static Data plain(Map<String, Json> members, String path, Places places) {
    Data.Builder data = Data.builder();
    members.forEach((key, member) -> data.put(key, plain(member, path + "." + key, places)));
    return data.build();
  }

  private static @Nullable Object plain(Json json, String path, Places places) {
    places.put(path, json.range());
    return switch (json.value()) {
      case Json.Members(Map<String, Json> members) -> plain(members, path, places);
      case Json.Items(List<Json> items) -> {
        List<@Nullable Object> list = new ArrayList<>();
        items.forEach(item -> list.add(plain(item, path + "." + list.size(), places)));
        yield list;
      }
      case null, default -> json.value();
    };
  }

  private Object scalar(Class<?> type, String expected, String key, Json json) {
    Object value = json.value();
    if (value != null && type.isInstance(value)) {
      return value;
    }
    mismatch(expected, key, json);
    return "";
  }

  private List<Json> items(String key, Json json) {
    if (json.value() instanceof Json.Items(List<Json> items)) {
      return items;
    }
    mismatch("a list", key, json);
    return List.of();
  }

  private Map<String, Json> members(String key, Json json) {
    if (json.value() instanceof Json.Members(Map<String, Json> members)) {
      return members;
    }
    mismatch("an object", key, json);
    return Map.of();
  }

  private void mismatch(String expected, String key, Json json) {
    mistakes++;
    diagnostics.error(
        json.range(), key + ": Expected " + expected + ", but found " + json.describe() + ".");
  }

  /** Only a warning, since a newer client may send fields that this version has not heard of. */
  private void unknown(Shape shape, String key, Json json) {
    if (json.isZero()) {
      return;
    }
    if (!ServerFields.includes(shape, key)) {
      List<String> known =
          shape.fields().stream().map(Field::json).filter(name -> !name.isEmpty()).toList();
      diagnostics.warning(
          json.range(),
          "The field \""
              + key
              + "\" is not known and has no effect."
              + Suggestions.didYouMean(key, known));
    } else if (key.equalsIgnoreCase("Stop")) {
      diagnostics.warning(json.range(), "\"Stop\" has no effect: submitting a job starts it.");
    } else if (ServerFields.asksForSomething(key)) {
      diagnostics.warning(json.range(), "\"" + key + "\" has no effect in a submitted job.");
    }
  }
}
