package dev.davit.http.wire;

import dev.davit.store.Namespace;
import dev.davit.store.NodePool;
import dev.davit.store.Stored;
import java.util.Map;

/** Namespaces and node pools. */
public final class PartitionJson {
  private PartitionJson() {}

  public static Shape namespace(Stored<Namespace> stored) {
    Namespace namespace = stored.value();
    return of(namespace.name(), namespace.description(), namespace.meta(), stored).and("Quota", "");
  }

  public static Shape pool(Stored<NodePool> stored) {
    NodePool pool = stored.value();
    return of(pool.name(), pool.description(), pool.meta(), stored);
  }

  private static Shape of(
      String name, String description, Map<String, String> meta, Stored<?> stored) {
    return Shape.of("Name", name)
        .and("Description", description)
        .and("Meta", meta)
        .and("CreateIndex", stored.createIndex())
        .and("ModifyIndex", stored.modifyIndex());
  }
}
