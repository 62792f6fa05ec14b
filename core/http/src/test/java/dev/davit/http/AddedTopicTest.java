package dev.davit.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.data.Data;
import dev.davit.api.http.EventTopic;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class AddedTopicTest extends ServedApi {
  private static final class Pets implements RouteProvider, EventTopic {
    private final CountDownLatch hanging = new CountDownLatch(1);
    private volatile List<Item> items;
    private volatile boolean hangs;

    Pets(Item... items) {
      this.items = List.of(items);
    }

    @Override
    public List<Route> routes() {
      return List.of();
    }

    @Override
    public List<EventTopic> topics() {
      return List.of(this);
    }

    @Override
    public String name() {
      return "Pet";
    }

    @Override
    public long revision() throws InterruptedException {
      if (hangs) {
        hanging.countDown();
        new CountDownLatch(1).await();
      }
      return items.hashCode();
    }

    @Override
    public List<Item> items() {
      return items;
    }
  }

  private static EventTopic.Item pet(String name, String kind, String namespace) {
    return EventTopic.Item.of(name, namespace, Data.EMPTY.with("Kind", kind))
        .withFilterKeys(List.of(kind));
  }

  private static List<String> told(JsonNode line) {
    return line.get("Events")
        .valueStream()
        .map(event -> event.get("Type").asString() + " " + event.get("Key").asString())
        .toList();
  }

  @Test
  void aBundlesListIsFollowedThroughASwapWithinTheReadersNamespace() throws Exception {
    client.get("/v1/event/stream?topic=Pet").isRefused(400, "unknown topic");
    EventTopic.Item old = pet("old", "cat", "default");
    EventTopic.Item young = pet("young", "cat", "default");
    Pets first = new Pets(old);
    router.add(first);
    Iterator<JsonNode> lines = client.follow("/v1/event/stream?topic=Pet:cat").iterator();

    first.items = List.of(old, young, pet("rex", "dog", "default"), pet("far", "cat", "other"));
    submit("a");
    JsonNode line = lines.next();
    assertThat(told(line)).containsExactly("PetRegistration young");
    assertThat(line.at("/Events/0/Payload/Pet/Kind").asString()).isEqualTo("cat");

    first.hangs = true;
    submit("b");
    first.hanging.await();
    router.remove(first);
    router.add(new Pets(young));
    submit("c");
    assertThat(told(lines.next())).containsExactly("PetDeregistration old");
  }
}
