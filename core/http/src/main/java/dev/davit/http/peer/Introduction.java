package dev.davit.http.peer;

import dev.davit.api.data.Data;
import dev.davit.api.http.ApiException;
import dev.davit.api.http.Role;
import dev.davit.http.server.Bodies;
import dev.davit.http.server.Gate;
import dev.davit.http.server.Identity;
import dev.davit.http.server.Json;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.eclipse.jetty.http.HttpStatus;

/**
 * The header in which one agent tells another which node it wants, and for whom. It is believed,
 * since TLS has shown the sender to be of the cluster. So no token passes between agents.
 */
final class Introduction {
  static final String HEADER = "X-Davit-Peer";

  /** An agent that calls for itself. */
  static final Identity AGENT = new Identity("agent", "", Role.ADMIN, Set.of());

  private Introduction() {}

  static String of(Identity caller, String nodeId) {
    Data said =
        Data.builder()
            .put("node", nodeId)
            .put("name", caller.name())
            .put("accessor", caller.accessor())
            .put("role", caller.role().name())
            .put("namespaces", List.copyOf(caller.namespaces()))
            .build();
    return Base64.getEncoder().encodeToString(Json.bytes(said));
  }

  static Gate gateOf(String nodeId) {
    return headers -> {
      Data said =
          Bodies.parse(Base64.getDecoder().decode(Objects.toString(headers.get(HEADER), "")));
      // A node that has gone may have left its address to this one.
      if (!said.text("node").equals(nodeId)) {
        throw ApiException.of(
            HttpStatus.SERVICE_UNAVAILABLE_503,
            "node %s has the address of node %s now".formatted(nodeId, said.text("node")));
      }
      Identity caller =
          new Identity(
              said.text("name"),
              said.text("accessor"),
              Role.named(said.text("role")).orElse(Role.PUBLIC),
              Set.copyOf(said.texts("namespaces")));
      return new Gate.Pass(caller, "");
    };
  }
}
