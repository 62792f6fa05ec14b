package dev.davit.cli.variable;

import dev.davit.cli.remote.CommandException;
import dev.davit.client.Json;
import dev.davit.hcl.Diagnostic;
import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.EvaluatedBlock;
import dev.davit.hcl.Hcl;
import dev.davit.hcl.Source;
import dev.davit.hcl.Value;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Nomad's file for a variable, in JSON or HCL. Its mistakes are told without quoting it. */
final class SpecificationFile {
  private static final Set<String> FIELDS =
      Set.of(
          "namespace", "path", "items", "createindex", "modifyindex", "createtime", "modifytime");

  private SpecificationFile() {}

  static Specification parse(String name, String text) {
    Source source = Source.of(name, text);
    Json written =
        source.text().stripLeading().startsWith("{") ? fromJson(source) : fromHcl(source);
    Json fields = Json.object();
    for (Map.Entry<String, Json> field : written.members().entrySet()) {
      String key = field.getKey().replace("_", "").toLowerCase(Locale.ROOT);
      if (!FIELDS.contains(key) && !field.getValue().isNull()) {
        throw new CommandException(
            name
                + ": the field \""
                + field.getKey()
                + "\" is not supported; keys and values go inside \"items\"");
      }
      fields = fields.with(key, field.getValue());
    }
    fields
        .get("items")
        .members()
        .forEach(
            (key, value) -> {
              if (value.asText().isEmpty() && !value.equals(Json.of(""))) {
                throw new CommandException(name + ": the item \"" + key + "\" is not text");
              }
            });
    return new Specification(
        fields.get("namespace").asText(),
        fields.get("path").asText(),
        fields.get("items").asTextMap(),
        fields.get("modifyindex").asLong());
  }

  private static Json fromJson(Source source) {
    try {
      return Json.parse(source.text());
    } catch (IllegalArgumentException _) {
      throw new CommandException(source.name() + " is not valid JSON");
    }
  }

  private static Json fromHcl(Source source) {
    Diagnostics diagnostics = new Diagnostics();
    Optional<EvaluatedBlock> file = Hcl.evaluateSettings(source, diagnostics);
    if (file.isEmpty() || diagnostics.hasErrors()) {
      Diagnostic first = diagnostics.all().getFirst();
      throw new CommandException(
          Objects.toString(first.range(), source.name()) + ": " + first.message());
    }
    return toJson(file.get());
  }

  private static Json toJson(EvaluatedBlock block) {
    Map<String, Json> members = new LinkedHashMap<>();
    block
        .attributes()
        .forEach(attribute -> members.put(attribute.name(), toJson(attribute.value())));
    for (EvaluatedBlock inner : block.blocks()) {
      if (members.put(inner.type(), toJson(inner)) != null) {
        throw new CommandException(inner.range() + ": \"" + inner.type() + "\" is given twice");
      }
    }
    return Json.of(members);
  }

  private static Json toJson(Value value) {
    return switch (value) {
      case Value.Text(String text) -> Json.of(text);
      case Value.Bool(boolean truth) -> Json.of(truth);
      case Value.Numeric _ -> Json.parse(value.asString());
      case Value.Sequence list ->
          Json.of(list.elements().stream().map(SpecificationFile::toJson).toList());
      case Value.Mapping map -> {
        Map<String, Json> members = new LinkedHashMap<>();
        map.entries().forEach((key, entry) -> members.put(key, toJson(entry)));
        yield Json.of(members);
      }
      case Value.Null _, Value.Failed _ -> Json.of(null);
    };
  }
}
