package dev.davit.hook.consul.registry;

import dev.davit.api.data.Data;
import dev.davit.api.services.Registration;
import dev.davit.hook.consul.client.Names;
import dev.davit.hook.consul.client.Scope;
import java.util.List;
import java.util.stream.Stream;

/**
 * What one task or group wants in Consul.
 *
 * @param retired services that it had before, and that Consul may still hold
 */
record Wish(Registration registration, Scope scope, List<Entry> retired) {
  record Entry(Scope scope, String id) {}

  static Wish read(Data data) {
    return new Wish(
        new Registration(data.block("registration")),
        Scope.read(data.block("scope")),
        data.blocks("retired").stream()
            .map(entry -> new Entry(Scope.read(entry), entry.text("id")))
            .toList());
  }

  Data data() {
    return Data.builder()
        .put("registration", registration.data())
        .put("scope", scope.data())
        .put(
            "retired",
            retired.stream().map(entry -> entry.scope().data().with("id", entry.id())).toList())
        .build();
  }

  String owner() {
    return registration.owner();
  }

  boolean isEmpty() {
    return registration.services().isEmpty() && retired.isEmpty();
  }

  /** This wish in the place of an earlier one, whose services it has to remove. */
  Wish succeeding(Wish earlier, Names names) {
    List<Entry> kept = entries(names);
    return retiring(
        Stream.concat(earlier.retired.stream(), earlier.entries(names).stream())
            .filter(entry -> !kept.contains(entry))
            .distinct()
            .toList());
  }

  Wish retiring(List<Entry> entries) {
    return new Wish(registration, scope, entries);
  }

  private List<Entry> entries(Names names) {
    return Definitions.ids(names, registration).stream().map(id -> new Entry(scope, id)).toList();
  }
}
