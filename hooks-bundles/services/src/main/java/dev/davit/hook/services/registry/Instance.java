package dev.davit.hook.services.registry;

import dev.davit.api.Node;
import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import dev.davit.api.extension.TemplateValue;
import dev.davit.api.records.Entry;
import dev.davit.api.services.Registration;
import dev.davit.api.services.Service;
import java.util.List;

/** One instance of a service, as the store holds it for every node to read. */
final class Instance extends View {
  static final String KEYS = "service/";

  Instance(Data data) {
    super(data);
  }

  static Instance of(Node node, Registration owner, Service service, boolean healthy) {
    // A port that was written as a number has no address of its own.
    String address =
        service.address().isEmpty() && service.port() > 0
            ? node.attributes().getOrDefault("unique.network.ip-address", "")
            : service.address();
    return new Instance(
        Data.builder()
            .put("id", "_nomad-task-" + service.id())
            .put("name", service.name())
            .put("namespace", owner.namespace())
            .put("job", owner.jobId())
            .put("allocation", owner.allocationId())
            .put("owner", owner.owner())
            .put("node", node.id())
            .put("datacenter", node.datacenter())
            .put("address", address)
            .put("port", service.port())
            .put("tags", service.tags())
            .put("meta", service.meta())
            .put("healthy", healthy)
            .build());
  }

  static Instance read(Entry entry) {
    return new Instance(
        entry.value().with("created", entry.createIndex()).with("modified", entry.modifyIndex()));
  }

  static String keysOf(String namespace) {
    return KEYS + namespace + "/";
  }

  String key() {
    return keysOf(namespace()) + name() + "/" + id();
  }

  String id() {
    return data().text("id");
  }

  String name() {
    return data().text("name");
  }

  String namespace() {
    return data().text("namespace");
  }

  String jobId() {
    return data().text("job");
  }

  String allocationId() {
    return data().text("allocation");
  }

  String ownerKey() {
    return Owner.keysOn(data().text("node")) + data().text("owner");
  }

  List<String> tags() {
    return data().texts("tags");
  }

  /** Whether none of its checks is critical or pending. */
  boolean isHealthy() {
    return data().flag("healthy");
  }

  /** Nomad's shape, with {@code Meta} and {@code Healthy} added. */
  Data json() {
    return Data.builder()
        .put("ID", id())
        .put("ServiceName", name())
        .put("Namespace", namespace())
        .put("NodeID", data().text("node"))
        .put("Datacenter", data().text("datacenter"))
        .put("JobID", jobId())
        .put("AllocID", allocationId())
        .put("Tags", tags())
        .put("Address", data().text("address"))
        .put("Port", data().number("port"))
        .put("Meta", data().block("meta"))
        .put("Healthy", isHealthy())
        .put("CreateIndex", data().number("created"))
        .put("ModifyIndex", data().number("modified"))
        .build();
  }

  /** With the fields that templates written for Nomad expect, in their order. */
  Data forTemplates() {
    Data fields =
        Data.builder()
            .put("ID", id())
            .put("Name", name())
            .put("Node", data().text("node"))
            .put("Address", data().text("address"))
            .put("Port", data().number("port"))
            .put("Datacenter", data().text("datacenter"))
            .put("Tags", tags().stream().sorted().toList())
            .put("JobID", jobId())
            .put("AllocID", allocationId())
            .build();
    return TemplateValue.struct(fields).member("Meta", data().block("meta")).data();
  }
}
