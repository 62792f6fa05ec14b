package dev.davit.cli.cluster;

import dev.davit.cli.console.Console;
import dev.davit.cli.console.Output;
import dev.davit.cli.console.Table;
import dev.davit.cli.job.JobFile;
import dev.davit.cli.remote.CommandException;
import dev.davit.cli.remote.Tables;
import dev.davit.client.Json;
import dev.davit.client.Namespace;
import dev.davit.client.NodePool;
import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.EvaluatedAttribute;
import dev.davit.hcl.EvaluatedBlock;
import dev.davit.hcl.Hcl;
import dev.davit.hcl.Source;
import dev.davit.hcl.Value;
import dev.davit.hcl.ValueException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** What a namespace or a node pool is made of. */
record Definition(String name, String description, Map<String, String> meta) {
  /**
   * Reads Nomad's file: the fields themselves, or one block of the type, labelled with the name.
   */
  static Definition read(Path file, String blockType, Console console) {
    Source source = JobFile.read(file, console);
    Definition definition =
        source.text().stripLeading().startsWith("{")
            ? fromJson(source)
            : fromHcl(source, blockType, console);
    if (definition.name().isEmpty()) {
      throw new CommandException(file + " gives no name");
    }
    return definition;
  }

  private static Definition fromJson(Source source) {
    Json json;
    try {
      json = Json.parse(source.text());
    } catch (IllegalArgumentException e) {
      throw new CommandException("cannot read " + source.name(), e);
    }
    json.members()
        .forEach(
            (field, value) -> {
              // What 'status -json' prints may be given back.
              boolean known =
                  Set.of("Name", "Description", "Meta", "CreateIndex", "ModifyIndex", "Hash")
                      .contains(field);
              if (!known
                  && !(value.asText().isEmpty()
                      && value.members().isEmpty()
                      && value.items().isEmpty())) {
                throw new CommandException(
                    source.name() + ": the field \"" + field + "\" is not supported");
              }
            });
    return new Definition(
        json.get("Name").asText(), json.get("Description").asText(), json.get("Meta").asTextMap());
  }

  private static Definition fromHcl(Source source, String blockType, Console console) {
    Diagnostics diagnostics = new Diagnostics();
    Optional<Definition> definition =
        Hcl.evaluateSettings(source, diagnostics)
            .map(
                file -> {
                  boolean wrapped =
                      file.attributes().isEmpty()
                          && file.blocks().size() == 1
                          && !file.blocks(blockType).isEmpty();
                  return fromBlock(wrapped ? file.blocks().getFirst() : file, diagnostics);
                });
    console.show(diagnostics.all());
    return definition
        .filter(_ -> !diagnostics.hasErrors())
        .orElseThrow(() -> new CommandException("nothing was changed"));
  }

  private static Definition fromBlock(EvaluatedBlock block, Diagnostics diagnostics) {
    Map<String, String> fields = new HashMap<>(Map.of("name", String.join(" ", block.labels())));
    Map<String, String> meta = new LinkedHashMap<>();
    for (EvaluatedAttribute attribute : block.attributes()) {
      switch (attribute.name()) {
        case "name", "description" ->
            use(attribute, diagnostics, value -> fields.put(attribute.name(), value.asString()));
        case "meta" ->
            use(
                attribute,
                diagnostics,
                value -> value.asMap().forEach((key, entry) -> meta.put(key, entry.asString())));
        default -> diagnostics.error(attribute.range(), "This attribute is not supported.");
      }
    }
    for (EvaluatedBlock inner : block.blocks()) {
      if (inner.type().equals("meta") && inner.blocks().isEmpty()) {
        inner
            .attributes()
            .forEach(
                entry ->
                    use(entry, diagnostics, value -> meta.put(entry.name(), value.asString())));
      } else {
        diagnostics.error(inner.range(), "This block is not supported.");
      }
    }
    return new Definition(
        fields.getOrDefault("name", ""), fields.getOrDefault("description", ""), meta);
  }

  private static void use(
      EvaluatedAttribute attribute, Diagnostics diagnostics, Consumer<Value> user) {
    try {
      if (!attribute.value().isFailed()) {
        user.accept(attribute.value());
      }
    } catch (ValueException e) {
      diagnostics.error(attribute.valueRange(), String.valueOf(e.getMessage()));
    }
  }

  static Table table(List<Definition> definitions) {
    Table table = Table.of("Name", "Description");
    definitions.forEach(one -> table.row(one.name(), one.description()));
    return table;
  }

  static Definition of(Namespace namespace) {
    return new Definition(namespace.name(), namespace.description(), namespace.meta());
  }

  static Definition of(NodePool pool) {
    return new Definition(pool.name(), pool.description(), pool.meta());
  }

  void show(Output out) {
    out.table(Table.ofFields().row("Name", name).row("Description", description));
    out.heading("Metadata");
    out.table(Tables.entries(meta), "None");
  }
}
