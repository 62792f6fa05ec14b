package dev.davit.cli.volume;

import dev.davit.cli.console.Console;
import dev.davit.cli.job.JobFile;
import dev.davit.cli.remote.CommandException;
import dev.davit.client.Json;
import dev.davit.client.Volume;
import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.EvaluatedAttribute;
import dev.davit.hcl.EvaluatedBlock;
import dev.davit.hcl.Hcl;
import dev.davit.hcl.Source;
import dev.davit.hcl.Suggestions;
import dev.davit.hcl.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads Nomad's volume file, in HCL or JSON, into the API's shape. Messages quote no value. */
final class VolumeFile {
  private static final Pattern SIZE =
      Pattern.compile("(?i)(\\d{1,19}(?:\\.\\d{1,9})?) *(?:([kmgtpe])(i?))?b?");
  private static final Map<String, String> TEXTS =
      Map.of(
          "id",
          "ID",
          "name",
          "Name",
          "namespace",
          "Namespace",
          "plugin_id",
          "PluginID",
          "external_id",
          "ExternalID",
          "snapshot_id",
          "SnapshotID",
          "clone_id",
          "CloneID");
  private static final List<String> OTHERS =
      List.of(
          "type",
          "capacity_min",
          "capacity_max",
          "capability",
          "mount_options",
          "topology_request",
          "secrets",
          "parameters",
          "context");

  private final String name;

  private VolumeFile(String name) {
    this.name = name;
  }

  static Volume read(Path file, Console console) {
    Source source = JobFile.read(file, console);
    VolumeFile reader = new VolumeFile(source.name());
    try {
      boolean isJson = source.text().stripLeading().startsWith("{");
      return new Volume(
          reader.volume(isJson ? Json.parse(source.text()) : fromHcl(source, console)));
    } catch (IllegalArgumentException e) {
      throw new CommandException("cannot read " + source.name(), e);
    }
  }

  private static Json fromHcl(Source source, Console console) {
    Diagnostics diagnostics = new Diagnostics();
    Optional<Json> tree =
        Hcl.evaluateSettings(source, diagnostics).map(file -> tree(file, diagnostics));
    console.show(diagnostics.all());
    return tree.filter(_ -> !diagnostics.hasErrors())
        .orElseThrow(() -> new CommandException("nothing was changed"));
  }

  private static Json tree(EvaluatedBlock block, Diagnostics diagnostics) {
    if (!block.labels().isEmpty()) {
      diagnostics.error(block.range(), "This block takes no label.");
    }
    Json tree = Json.object();
    for (EvaluatedAttribute attribute : block.attributes()) {
      tree = tree.with(attribute.name(), plain(attribute.value()));
    }
    for (String type : block.blocks().stream().map(EvaluatedBlock::type).distinct().toList()) {
      tree =
          tree.with(
              type, block.blocks(type).stream().map(inner -> tree(inner, diagnostics)).toList());
    }
    return tree;
  }

  private static Json plain(Value value) {
    return switch (value) {
      case Value.Sequence list -> Json.of(list.elements().stream().map(VolumeFile::plain).toList());
      case Value.Mapping map -> {
        Map<String, Json> members = new LinkedHashMap<>();
        map.entries().forEach((key, entry) -> members.put(key, plain(entry)));
        yield Json.of(members);
      }
      case Value.Null _, Value.Failed _ -> Json.of(null);
      default -> Json.of(value.asString());
    };
  }

  private Json volume(Json file) {
    if (!file.get("type").asText().equals("csi")) {
      throw mistake("type must be \"csi\"; host volumes are listed in the agent's configuration");
    }
    only(file, Stream.concat(TEXTS.keySet().stream(), OTHERS.stream()).toArray(String[]::new));
    if (text(file, "id").isEmpty()) {
      throw mistake("it gives no id");
    }
    Json volume = Json.object();
    for (Map.Entry<String, String> field : TEXTS.entrySet()) {
      volume = volume.with(field.getValue(), text(file, field.getKey()));
    }
    Json options = only(merged(file, "mount_options"), "fs_type", "mount_flags");
    if (!options.get("mount_flags").asText().isEmpty()) {
      throw mistake("mount_flags must be a list");
    }
    Json topologies = only(merged(file, "topology_request"), "required", "preferred");
    return volume
        .with("RequestedCapacityMin", size(file, "capacity_min"))
        .with("RequestedCapacityMax", size(file, "capacity_max"))
        .with(
            "RequestedCapabilities",
            blocks(file, "capability").stream().map(this::capability).toList())
        .with(
            "MountOptions",
            Map.of(
                "FSType",
                text(options, "fs_type"),
                "MountFlags",
                options.get("mount_flags").asTexts()))
        .with(
            "RequestedTopologies",
            Map.of(
                "Required",
                topologies(topologies, "required"),
                "Preferred",
                topologies(topologies, "preferred")))
        .with("Secrets", texts(file, "secrets"))
        .with("Parameters", texts(file, "parameters"))
        .with("Context", texts(file, "context"));
  }

  private Map<String, String> capability(Json block) {
    only(block, "access_mode", "attachment_mode");
    return Map.of(
        "AccessMode", text(block, "access_mode"), "AttachmentMode", text(block, "attachment_mode"));
  }

  private List<Json> topologies(Json request, String kind) {
    return blocks(request, kind).stream()
        .flatMap(block -> blocks(only(block, "topology"), "topology").stream())
        .map(
            topology ->
                Json.object().with("Segments", texts(only(topology, "segments"), "segments")))
        .toList();
  }

  private long size(Json file, String key) {
    Matcher parts = SIZE.matcher(text(file, key).isEmpty() ? "0" : text(file, key).strip());
    if (parts.matches()) {
      int power =
          parts.group(2) == null
              ? 0
              : "kmgtpe".indexOf(parts.group(2).toLowerCase(Locale.ROOT)) + 1;
      BigDecimal unit = BigDecimal.valueOf("i".equalsIgnoreCase(parts.group(3)) ? 1024 : 1000);
      BigInteger bytes = new BigDecimal(parts.group(1)).multiply(unit.pow(power)).toBigInteger();
      if (bytes.bitLength() < Long.SIZE) {
        return bytes.longValue();
      }
    }
    throw mistake(key + " must be a size such as \"10GiB\" or \"500MB\"");
  }

  /** A block may be written as an object, or as a list of them. */
  private List<Json> blocks(Json parent, String key) {
    Json value = parent.get(key);
    List<Json> blocks = value.members().isEmpty() ? value.items() : List.of(value);
    if (!value.asText().isEmpty() || blocks.stream().anyMatch(one -> !one.asText().isEmpty())) {
      throw mistake(key + " must be a block");
    }
    return blocks;
  }

  private Json merged(Json parent, String key) {
    Map<String, Json> members = new LinkedHashMap<>();
    blocks(parent, key).forEach(block -> members.putAll(block.members()));
    return Json.of(members);
  }

  private Map<String, String> texts(Json parent, String key) {
    Json block = merged(parent, key);
    Map<String, String> texts = new LinkedHashMap<>();
    block.members().keySet().forEach(inner -> texts.put(inner, text(block, inner)));
    return texts;
  }

  private String text(Json block, String key) {
    Json value = block.get(key);
    if (!value.members().isEmpty() || !value.items().isEmpty()) {
      throw mistake(key + " must be a single value");
    }
    return value.asText();
  }

  private Json only(Json block, String... keys) {
    for (String key : block.members().keySet()) {
      if (!List.of(keys).contains(key)) {
        throw mistake(
            "there is no \""
                + key
                + "\" in this part of a volume."
                + Suggestions.didYouMean(key, List.of(keys)));
      }
    }
    return block;
  }

  private CommandException mistake(String message) {
    return new CommandException(name + ": " + message);
  }
}
