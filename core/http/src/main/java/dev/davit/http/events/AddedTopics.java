package dev.davit.http.events;

import dev.davit.api.http.EventTopic;
import dev.davit.api.http.EventTopic.Item;
import dev.davit.http.server.Router;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.slf4j.LoggerFactory;

/** What one reader has seen of the topics that bundles add. That outlasts a bundle's swap. */
final class AddedTopics {
  private record Seen(long revision, Map<String, Item> items) {}

  private static final Seen NOTHING = new Seen(-1, Map.of());

  private final Router router;
  private final Predicate<String> wanted;
  private final Map<String, Seen> seen = new HashMap<>();

  AddedTopics(Router router, Predicate<String> wanted) {
    this.router = router;
    this.wanted = wanted;
  }

  /** What has changed since the last call. */
  List<Event> news() throws InterruptedException {
    List<Event> events = new ArrayList<>();
    for (EventTopic topic : router.topics().values()) {
      try {
        events.addAll(wanted.test(topic.name()) ? newsOf(topic) : List.of());
      } catch (InterruptedException ended) {
        throw ended;
      } catch (Exception away) {
        LoggerFactory.getLogger(AddedTopics.class).debug("Cannot read {}", topic.name(), away);
      }
    }
    return events;
  }

  private List<Event> newsOf(EventTopic topic) throws Exception {
    Seen before = seen.getOrDefault(topic.name(), NOTHING);
    long revision = topic.revision();
    if (revision == before.revision()) {
      return List.of();
    }
    Map<String, Item> now = new LinkedHashMap<>();
    topic.items().forEach(item -> now.put(item.key(), item));
    seen.put(topic.name(), new Seen(revision, now));
    List<Event> events = new ArrayList<>();
    before.items().values().stream()
        .filter(item -> !now.containsKey(item.key()))
        .forEach(item -> events.add(event(topic.name(), "Deregistration", item)));
    now.values().stream()
        .filter(item -> !item.equals(before.items().get(item.key())))
        .forEach(item -> events.add(event(topic.name(), "Registration", item)));
    return events;
  }

  private static Event event(String topic, String what, Item item) {
    return new Event(
        topic, topic + what, item.key(), item.namespace(), item.filterKeys(), item::payload);
  }
}
