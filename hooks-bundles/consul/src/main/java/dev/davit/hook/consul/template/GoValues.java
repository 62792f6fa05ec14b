package dev.davit.hook.consul.template;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.data.Data;
import dev.davit.api.extension.TemplateValue;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Consul's answers in the shapes that templates written for Nomad expect. */
final class GoValues {
  private static final List<String> WORST_FIRST = List.of("maintenance", "critical", "warning");

  private GoValues() {}

  static String valueOf(Data pair) {
    return new String(Base64.getDecoder().decode(pair.text("Value")), UTF_8);
  }

  static List<Data> pairs(List<Data> listed, String prefix, boolean deep) {
    List<Data> pairs = new ArrayList<>();
    for (Data pair : listed) {
      String path = pair.text("Key");
      String key = path.substring(Math.min(prefix.length(), path.length())).replaceFirst("^/+", "");
      if (!key.isEmpty() && (deep ? !key.endsWith("/") : !key.contains("/"))) {
        pairs.add(
            new Struct(pair)
                .put("Path", path)
                .put("Key", key)
                .put("Value", valueOf(pair))
                .numbers("CreateIndex", "ModifyIndex", "LockIndex", "Flags")
                .texts("Session")
                .build());
      }
    }
    return pairs;
  }

  static List<Data> instances(List<Data> entries, List<String> states, boolean byName) {
    Comparator<Data> order =
        Comparator.<Data, String>comparing(entry -> entry.block("Node").text("Node"))
            .thenComparing(entry -> entry.block("Service").text("ID"));
    return (byName ? entries.stream().sorted(order) : entries.stream())
        .filter(entry -> states.contains("any") || states.contains(status(entry)))
        .map(GoValues::instance)
        .toList();
  }

  private static String status(Data entry) {
    List<String> states =
        entry.blocks("Checks").stream()
            .map(
                check ->
                    check.text("CheckID").matches("(?s)_(node|service)_maintenance.*")
                        ? "maintenance"
                        : check.text("Status"))
            .toList();
    return WORST_FIRST.stream().filter(states::contains).findFirst().orElse("passing");
  }

  private static Data instance(Data entry) {
    Data node = entry.block("Node");
    Data service = entry.block("Service");
    Data.Builder addresses = Data.builder();
    for (String tag : service.block("TaggedAddresses").keys()) {
      Data address = service.block("TaggedAddresses").block(tag);
      addresses.put(tag, new Struct(address).texts("Address").numbers("Port").build());
    }
    return new Struct(service)
        .put("Node", node.text("Node"))
        .put("NodeID", node.text("ID"))
        .put("NodeAddress", node.text("Address"))
        .put("NodeTaggedAddresses", textMap(node.block("TaggedAddresses")))
        .put("NodeMeta", textMap(node.block("Meta")))
        .put("ServiceMeta", textMap(service.block("Meta")))
        .put("Address", (service.text("Address").isEmpty() ? node : service).text("Address"))
        .put("ServiceTaggedAddresses", addresses.build())
        .texts("ID")
        .put("Name", service.text("Service"))
        .put("Tags", sorted(service.texts("Tags")))
        .put("Checks", entry.blocks("Checks").stream().map(GoValues::check).toList())
        .put("Status", status(entry))
        .numbers("Port")
        .put("Weights", new Struct(service.block("Weights")).numbers("Passing", "Warning").build())
        .build();
  }

  private static Data check(Data check) {
    return new Struct(check)
        .texts("Node", "CheckID", "Name", "Status", "Notes", "Output", "ServiceID", "ServiceName")
        .put("ServiceTags", check.texts("ServiceTags"))
        .texts("Type")
        .build();
  }

  static List<Data> services(Data tagsByName) {
    return tagsByName.keys().stream()
        .sorted()
        .map(
            name ->
                new Struct(Data.EMPTY)
                    .put("Name", name)
                    .put("Tags", sorted(tagsByName.texts(name)))
                    .build())
        .toList();
  }

  static List<Data> nodes(List<Data> nodes, boolean byName) {
    Comparator<Data> order = Comparator.comparing(node -> node.text("Node"));
    return (byName ? nodes.stream().sorted(order) : nodes.stream()).map(GoValues::node).toList();
  }

  private static Data node(Data node) {
    return new Struct(node)
        .texts("ID", "Node", "Address", "Datacenter")
        .put("TaggedAddresses", textMap(node.block("TaggedAddresses")))
        .put("Meta", textMap(node.block("Meta")))
        .build();
  }

  static Data catalogNode(Data found) {
    Data byId = found.block("Services");
    List<Data> services =
        byId.keys().stream()
            .sorted(
                Comparator.<String, String>comparing(id -> byId.block(id).text("Service"))
                    .thenComparing(id -> id))
            .map(byId::block)
            .map(
                service ->
                    new Struct(service)
                        .texts("ID", "Service")
                        .put("Tags", sorted(service.texts("Tags")))
                        .put("Meta", textMap(service.block("Meta")))
                        .numbers("Port")
                        .texts("Address")
                        .put("EnableTagOverride", service.flag("EnableTagOverride"))
                        .build())
            .toList();
    return new Struct(found)
        .put("Node", found.has("Node") ? node(found.block("Node")) : TemplateValue.NIL.data())
        .put("Services", services)
        .build();
  }

  static List<Data> roots(Data found) {
    return found.blocks("Roots").stream()
        .map(
            root ->
                new Struct(root)
                    .texts("ID", "Name")
                    .put("RootCertPEM", root.text("RootCert"))
                    .put("Active", root.flag("Active"))
                    .numbers("CreateIndex", "ModifyIndex")
                    .build())
        .toList();
  }

  static Data leaf(Data leaf) {
    return new Struct(leaf)
        .texts("SerialNumber", "CertPEM", "PrivateKeyPEM", "Service", "ServiceURI")
        .put("ValidAfter", time(leaf.text("ValidAfter")))
        .put("ValidBefore", time(leaf.text("ValidBefore")))
        .numbers("CreateIndex", "ModifyIndex")
        .build();
  }

  private static Data time(String text) {
    return TemplateValue.time(OffsetDateTime.parse(text).toInstant()).data();
  }

  private static List<String> sorted(List<String> texts) {
    return texts.stream().sorted().toList();
  }

  private static Data textMap(Data map) {
    return TemplateValue.of(map).missingAs("").data();
  }

  /** Collects a struct's fields, some of them from those of the same name in an answer. */
  private static final class Struct {
    private final Data source;
    private final Data.Builder fields = Data.builder();

    Struct(Data source) {
      this.source = source;
    }

    Struct put(String name, Object value) {
      fields.put(name, value);
      return this;
    }

    Struct texts(String... names) {
      Stream.of(names).forEach(name -> put(name, source.text(name)));
      return this;
    }

    /** One without a sign may be too large for a long. */
    Struct numbers(String... names) {
      Stream.of(names).forEach(name -> put(name, Objects.requireNonNullElse(source.get(name), 0L)));
      return this;
    }

    Data build() {
      return TemplateValue.struct(fields.build()).data();
    }
  }
}
