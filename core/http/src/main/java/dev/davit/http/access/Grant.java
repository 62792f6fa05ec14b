package dev.davit.http.access;

import dev.davit.api.data.Data;
import dev.davit.api.http.ApiException;
import dev.davit.api.http.Request;
import dev.davit.api.http.Role;
import dev.davit.http.wire.Shape;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What a request asks a new token to allow. Nomad's CLI has no flags for a role or a namespace, so
 * its policies stand for them: {@code submit} and {@code namespace:web}.
 */
record Grant(Role role, Set<String> namespaces) {
  private static final String NAMESPACE = "namespace:";
  private static final Map<String, String> ROLES =
      Map.of(
          "read",
          "Sees how things stand, but no secrets",
          "submit",
          "Runs and changes jobs",
          "admin",
          "Manages the cluster");
  private static final String MANAGEMENT = "management";

  static Grant read(Request call, Data body) {
    Set<String> roles = new TreeSet<>();
    Set<String> namespaces = new TreeSet<>(body.texts("Namespaces"));
    for (String policy : body.texts("Policies")) {
      if (policy.startsWith(NAMESPACE)) {
        namespaces.add(policy.substring(NAMESPACE.length()));
      } else {
        roles.add(policy);
      }
    }
    switch (body.text("Type")) {
      case MANAGEMENT -> roles.add(Role.ADMIN.name());
      case "", "client" -> {}
      default -> throw ApiException.badRequest("field \"Type\" must be client or management");
    }
    roles.add(body.text("Role"));
    roles.remove("");
    if (namespaces.equals(Set.of("*"))) {
      namespaces.clear();
    }
    namespaces.forEach(call::permit);
    Role role =
        Role.named(String.join(", ", roles))
            .orElseThrow(
                () ->
                    ApiException.badRequest(
                        "a token needs one role of read, submit and admin, not " + roles));
    return new Grant(role, Collections.unmodifiableSet(namespaces));
  }

  static Stream<Shape> policies() {
    return ROLES.keySet().stream().sorted().map(Grant::policy);
  }

  static Shape policy(String name) {
    String description =
        name.startsWith(NAMESPACE)
            ? "Limits a token to the namespaces that such policies name"
            : ROLES.get(name);
    if (description == null) {
      throw ApiException.notFound("policy", name);
    }
    return Shape.of("Name", name).and("Description", description).and("Rules", "");
  }

  static Shape json(String role, Set<String> namespaces) {
    boolean management = role.equals(Role.ADMIN.name()) && namespaces.isEmpty();
    Stream<String> policies =
        Stream.concat(Stream.of(role), namespaces.stream().map(name -> NAMESPACE + name));
    return Shape.of("Role", role)
        .and("Namespaces", namespaces)
        .and("Type", management ? MANAGEMENT : "client")
        .and("Policies", management ? null : policies.toList())
        .and("Global", false);
  }
}
