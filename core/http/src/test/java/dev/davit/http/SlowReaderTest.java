package dev.davit.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.http.Output;
import dev.davit.api.http.Request;
import dev.davit.http.events.EventRoutes;
import dev.davit.http.server.Router;
import dev.davit.http.wire.Shape;
import dev.davit.store.NodePool;
import dev.davit.store.Table;
import dev.davit.store.internal.MirroredStore;
import dev.davit.store.sqlite.SqliteStore;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** A reader of the event stream that stalls on the first line while the store changes. */
@EnabledIfSystemProperty(named = "limits.large", matches = "true")
class SlowReaderTest {
  @AutoClose private SqliteStore database;
  private MirroredStore store;
  private int lines;
  private Object lastLine;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    database = new SqliteStore(folder);
    store = new MirroredStore(database);
  }

  @AfterEach
  void close() {
    store.close();
  }

  @Test
  void tenThousandChangesBehindItMissesNone() throws Exception {
    readBehindBy(10_000);
    assertThat(lines).isEqualTo(1 + 10_000);
  }

  @Test
  void oneMoreEndsTheStreamWithTheReason() {
    assertThatThrownBy(() -> readBehindBy(10_001)).hasMessageContaining("too far behind");
    assertThat(lastLine)
        .usingRecursiveComparison()
        .isEqualTo(Shape.of("Error", "the client has fallen too far behind"));
    assertThat(store.state().all(Table.NODE_POOLS)).hasSize(10_001);
  }

  private void readBehindBy(int changes) throws Exception {
    try (EventRoutes routes = new EventRoutes(store, new Router())) {
      routes
          .routes()
          .getFirst()
          .handler()
          .handle(requestFor(changes))
          .writer()
          .writeTo(stallingFor(changes));
    }
  }

  private Request requestFor(int changes) {
    InvocationHandler answers =
        (_, method, _) ->
            switch (method.getName()) {
              case "namespaces" -> (Predicate<String>) _ -> true;
              case "texts" -> List.of("NodePool");
              case "count" -> 0L;
              case "isAbandoned" -> lines > changes;
              default -> null;
            };
    return (Request)
        Proxy.newProxyInstance(
            getClass().getClassLoader(), new Class<?>[] {Request.class}, answers);
  }

  private Output stallingFor(int changes) {
    return new Output() {
      @Override
      public OutputStream bytes() {
        return OutputStream.nullOutputStream();
      }

      @Override
      public void json(Object value) {
        lastLine = value;
        if (lines++ == 0) {
          IntStream.range(0, changes).forEach(SlowReaderTest.this::addPool);
        }
      }

      @Override
      public void flush() {}
    };
  }

  private void addPool(int number) {
    store.write(
        transaction -> {
          transaction.put(Table.NODE_POOLS, new NodePool("p" + number, "", Map.of()));
          return true;
        });
  }
}
