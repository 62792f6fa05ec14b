package dev.davit.fuzzing;

import dev.davit.api.http.Request;
import dev.davit.http.server.Filter;
import dev.davit.http.wire.Shape;
import java.lang.reflect.Proxy;
import java.util.List;

/** Filters a list of one item. */
final class Filters {
  private static final Shape ITEM =
      Shape.of("ID", "a")
          .and("Count", 1)
          .and("None", null)
          .and("Tags", List.of("a", "b"))
          .and("Meta", Shape.of("b", "c").and("None", null));

  private Filters() {}

  static void apply(String text) {
    Class<?>[] types = {Request.class};
    Object request = Proxy.newProxyInstance(types[0].getClassLoader(), types, (_, _, _) -> text);
    Filter.apply((Request) request, List.of(ITEM), item -> item);
  }
}
