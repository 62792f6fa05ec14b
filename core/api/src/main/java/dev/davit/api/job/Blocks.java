package dev.davit.api.job;

import dev.davit.api.data.Data;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Finds groups and tasks. Every step of a task does so, so it is done without streams. */
final class Blocks {
  private Blocks() {}

  static <V> List<V> all(Data parent, String key, Function<Data, V> view) {
    List<V> views = new ArrayList<>();
    for (Data block : parent.blocks(key)) {
      views.add(view.apply(block));
    }
    return Collections.unmodifiableList(views);
  }

  static Optional<Data> named(Data parent, String key, String name) {
    for (Data block : parent.blocks(key)) {
      if (block.text("name").equals(name)) {
        return Optional.of(block);
      }
    }
    return Optional.empty();
  }
}
