package dev.davit.http;

import dev.davit.config.AgentConfig;
import dev.davit.config.Retention;
import dev.davit.hcl.Source;
import dev.davit.http.routes.Backend;
import dev.davit.http.server.Router;
import dev.davit.jobspec.Catalog;
import dev.davit.scheduler.run.RunningScheduler;
import dev.davit.store.NodeRecord;
import dev.davit.store.Table;
import dev.davit.store.internal.MirroredStore;
import dev.davit.store.sqlite.SqliteStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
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
      Catalog.of(Source.of("plugins.hcl", "format = 1\ndriver \"fake\" {}\nhook \"x\" {}\n"));

  @TempDir Path dataDir;
  Client client;
  FakeNode node;
  Router router;
  volatile Instant now = Instant.now();
  private SqliteStore database;
  private MirroredStore store;
  private RunningScheduler scheduler;
  private Api api;

  @BeforeEach
  void start() throws IOException {
    database = new SqliteStore(dataDir);
    store = new MirroredStore(database);
    node = new FakeNode(store, Files.createDirectory(allocationDir()));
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
            Map.of(
                "fake",
                new NodeRecord.PluginStatus(true, true, ""),
                "x",
                new NodeRecord.PluginStatus(false, true, ""))));
    scheduler = new RunningScheduler(store, CATALOG::hooksNeeded, "global", InstantSource.system());
    router = new Router();
    AgentConfig.Http http =
        new AgentConfig.Http("127.0.0.1", 0, wantsToken(), 0, allowsExec(), Optional.empty());
    AgentConfig config =
        new AgentConfig(dataDir, "global", null, Optional.of(http), Retention.DEFAULT, Map.of());
    api =
        new Api(
            config,
            address -> new Backend(config, address, store, scheduler, () -> CATALOG, node),
            router,
            () -> now);
    api.serve();
    client =
        new Client(
            api.address(),
            wantsToken() ? Files.readString(dataDir.resolve("admin.token")).strip() : "");
  }

  boolean wantsToken() {
    return false;
  }

  boolean allowsExec() {
    return true;
  }

  @AfterEach
  void stop() {
    api.close();
    scheduler.close();
    store.close();
    database.close();
  }

  Path allocationDir() {
    return dataDir.resolve("allocation");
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
