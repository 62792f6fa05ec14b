package dev.davit.hook.consul.client;

import dev.davit.api.data.Data;
import dev.davit.wire.Http;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One request to Consul. The path comes after {@code /v1/}, with its parts encoded. */
public record Call(
    String method, String path, Map<String, String> query, @Nullable Data body, String token) {

  public static Call get(String path) {
    return new Call("GET", path, Map.of(), null, "");
  }

  public static Call put(String path, @Nullable Data body) {
    return new Call("PUT", path, Map.of(), body, "");
  }

  public static Call delete(String path) {
    return new Call("DELETE", path, Map.of(), null, "");
  }

  /** An empty value is left out. */
  public Call with(String name, String value) {
    Map<String, String> more = new TreeMap<>(query);
    more.put(name, value);
    return value.isEmpty() ? this : new Call(method, path, more, body, token);
  }

  public Call in(Scope scope) {
    return with("ns", scope.namespace()).with("partition", scope.partition());
  }

  /** With another token than the agent's. */
  public Call as(String other) {
    return new Call(method, path, query, body, other);
  }

  String target() {
    return query.entrySet().stream()
        .map(part -> part.getKey() + "=" + Http.encode(part.getValue()))
        .collect(Collectors.joining("&", "/v1/" + path + (query.isEmpty() ? "" : "?"), ""));
  }

  /** Shows no token or body. */
  @Override
  public String toString() {
    return method + " /v1/" + path;
  }
}
