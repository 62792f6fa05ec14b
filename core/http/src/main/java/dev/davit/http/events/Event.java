package dev.davit.http.events;

import dev.davit.http.wire.Shape;
import java.util.List;
import java.util.function.Supplier;

/**
 * Something that happened to one record.
 *
 * @param namespace empty for what belongs to the whole cluster
 * @param filterKeys the other keys by which it can be asked for
 */
record Event(
    String topic,
    String type,
    String key,
    String namespace,
    List<String> filterKeys,
    Supplier<Object> payload) {
  Shape json(long index) {
    return Shape.of("Topic", topic)
        .and("Type", type)
        .and("Key", key)
        .and("Namespace", namespace)
        .and("FilterKeys", filterKeys)
        .and("Index", index)
        .and("Payload", Shape.of(topic, payload.get()));
  }
}
