package dev.davit.client;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JSON object that a builder is putting together. */
final class Draft {
  private Json json;

  Draft(Json start) {
    this.json = start;
  }

  void set(String field, @Nullable Object value) {
    json = json.with(field, value);
  }

  void set(String block, String field, Object value) {
    set(block, json.get(block).with(field, value));
  }

  void add(String list, Json item) {
    List<Json> items = new ArrayList<>(json.get(list).items());
    items.add(item);
    set(list, items);
  }

  /** Adds the item, or puts it in the place of one with its name. */
  void put(String list, Json item) {
    List<Json> items = new ArrayList<>(json.get(list).items());
    items.replaceAll(old -> old.get("Name").equals(item.get("Name")) ? item : old);
    if (!items.contains(item)) {
      items.add(item);
    }
    set(list, items);
  }

  Json json() {
    return json;
  }
}
