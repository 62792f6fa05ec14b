package dev.davit.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.store.NodePool;
import dev.davit.store.Table;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Each limit at its value, and one past it. */
class EdgesTest extends ServedApi {
  @Override
  boolean wantsToken() {
    return true;
  }

  private static void edge(int most, String refusal, IntFunction<Client.Answer> call) {
    call.apply(most).text();
    call.apply(most + 1).isRefused(400, refusal);
  }

  private Client.Answer put(String path, Map<String, ?> body) {
    return client.put("/v1/" + path, Client.JSON.writeValueAsString(body));
  }

  private Client.Answer filter(String text) {
    return client.get("/v1/jobs?filter=" + URLEncoder.encode(text, UTF_8));
  }

  @Test
  void filtersTokensNamespacesAndPools() {
    edge(2048, "2048", n -> filter("ID == " + "a".repeat(n - 6)));
    edge(32, "nested", n -> filter("(".repeat(n) + "ID == a" + ")".repeat(n)));
    edge(256, "256", n -> put("acl/token", Map.of("Role", "read", "Name", "a".repeat(n))));
    edge(
        36_500,
        "ExpirationTTL",
        n -> put("acl/token", Map.of("Role", "read", "ExpirationTTL", n * 24 + "h")));
    for (String kind : List.of("namespace/", "node/pool/")) {
      edge(128, "128", n -> put(kind + "a".repeat(n), Map.of("Name", "a".repeat(n))));
      edge(256, "256", n -> put(kind + "a", Map.of("Name", "a", "Description", "a".repeat(n))));
    }
  }

  @Test
  void dispatchesAndScaling() {
    client
        .put("/v1/jobs", job("p", "").replace("\"Type\"", "\"ParameterizedJob\": {}, \"Type\""))
        .json();
    edge(16_384, "16384", n -> put("job/p/dispatch", Map.of("Payload", new byte[n])));
    edge(128, "128", n -> put("job/p/dispatch", Map.of("IdPrefixTemplate", "a".repeat(n))));

    submit("j");
    Map<String, String> target = Map.of("Group", "g");
    edge(50_000, "50000", n -> put("job/j/scale", Map.of("Target", target, "Count", n)));
    for (int event = 2; event <= 21; event++) {
      put("job/j/scale", Map.of("Target", target, "Message", "m")).json();
      assertThat(client.get("/v1/job/j/scale").json().at("/TaskGroups/g/Events"))
          .hasSize(Math.min(event, 20));
    }
  }

  @Test
  void aSearchGivesTwentyOfAKind() {
    for (int count = 1; count <= 21; count++) {
      put("namespace/n" + count, Map.of("Name", "n" + count)).text();
      JsonNode found = put("search", Map.of("Context", "namespaces", "Prefix", "n")).json();

      assertThat(found.at("/Matches/namespaces")).hasSize(Math.min(count, 20));
      assertThat(found.at("/Truncations/namespaces").asBoolean()).isEqualTo(count > 20);
    }
  }

  @Test
  void theEventStreamBeginsWithTheLastHundredChanges() {
    for (int pool = 1; pool <= 101; pool++) {
      put(Table.NODE_POOLS, new NodePool("p" + pool, "", Map.of()));
    }

    JsonNode first = client.follow("/v1/event/stream?topic=NodePool").findFirst().orElseThrow();
    assertThat(first.at("/Events/0/Key").asString()).isEqualTo("p2");
  }
}
