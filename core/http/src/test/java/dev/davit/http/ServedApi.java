package dev.davit.http;

import dev.davit.config.AgentConfig;
import dev.davit.hcl.Source;
import dev.davit.http.routes.Routes;
import dev.davit.http.server.Gate;
import dev.davit.http.server.Router;
import dev.davit.http.server.WebServer;
import dev.davit.jobspec.Catalog;
import dev.davit.scheduler.run.RunningScheduler;
import dev.davit.store.NodeRecord;
import dev.davit.store.Table;
import dev.davit.store.internal.MirroredStore;
import dev.davit.store.sqlite.SqliteStore;
import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The real routes, scheduler and store behind a real server. Only the node is a fake. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class ServedApi {
  private static final Catalog CATALOG =
      Catalog.of(Source.of("plugins.hcl", "format = 1\ndriver \"fake\" {}\n"));

  @TempDir Path dataDir;
  Client client;
  FakeNode node;
  Routes routes;
  Router router;
  private SqliteStore database;
  private MirroredStore store;
  private RunningScheduler scheduler;
  private WebServer server;

  @BeforeEach
  void start() throws IOException {
    database = new SqliteStore(dataDir);
    store = new MirroredStore(database);
    node = new FakeNode(store, dataDir);
    put(
        Table.NODES,
        new NodeRecord(
            node.id(),
            "one",
            "dc1",
            "default",
            "",
            "127.0.0.1",
            Map.of(),
            Map.of(),
            new NodeRecord.Amounts(1000, 1000, 10_000),
            NodeRecord.Amounts.NONE,
            2,
            new NodeRecord.Ports(20000, 20100, Set.of()),
            Map.of("fake", new NodeRecord.PluginStatus(true, true, ""))));
    scheduler = new RunningScheduler(store, CATALOG::hooksNeeded, "global", InstantSource.system());
    server = WebServer.bind(new AgentConfig.Http("127.0.0.1", 0, false, 0, true, Optional.empty()));
    routes = new Routes("global", server.address(), store, scheduler, () -> CATALOG, node);
    router = new Router();
    router.add(routes);
    server.serve(Gate.forLocalCallers("http"), router, "global");
    client = new Client(server.address());
  }

  @AfterEach
  void stop() {
    server.close();
    routes.close();
    scheduler.close();
    store.close();
    database.close();
  }

  <T> void put(Table<T> table, T record) {
    store.write(
        transaction -> {
          transaction.put(table, record);
          return true;
        });
  }

  /** A request with a batch job of one task, {@code t}, and more fields in its group. */
  static String job(String id, String inGroup) {
    return """
        {"Job": {"ID": "%s", "Type": "batch", "TaskGroups": [
          {%s "Name": "g", "Tasks": [{"Name": "t", "Driver": "fake"}]}]}}
        """
        .formatted(id, inGroup);
  }

  JsonNode submit(String id) {
    return client.put("/v1/jobs", job(id, "")).json();
  }

  String firstAllocation() {
    return client.get("/v1/allocations").json().at("/0/ID").asString();
  }
}
