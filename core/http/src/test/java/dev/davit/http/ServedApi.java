package dev.davit.http;

import dev.davit.config.AgentConfig;
import dev.davit.config.Retention;
import dev.davit.hcl.Source;
import dev.davit.http.routes.Backend;
import dev.davit.http.server.Router;
import dev.davit.jobspec.Catalog;
import dev.davit.lifecycle.PeerLink;
import dev.davit.monitor.MetricSource;
import dev.davit.scheduler.run.RunningScheduler;
import dev.davit.store.KeyFile;
import dev.davit.store.NodeRecord;
import dev.davit.store.Table;
import dev.davit.store.internal.MirroredStore;
import dev.davit.store.sqlite.SqliteStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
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
  final List<MetricSource> sources = new CopyOnWriteArrayList<>();
  Api owner;
  Api front;
  volatile Instant now = Instant.now();
  private SqliteStore database;
  private MirroredStore store;
  private RunningScheduler scheduler;
  private final List<Api> apis = new ArrayList<>();

  @BeforeEach
  void start() throws IOException {
    database = new SqliteStore(dataDir);
    store = new MirroredStore(database);
    node = new FakeNode("node-1", store, Files.createDirectory(allocationDir()));
    scheduler = new RunningScheduler(store, CATALOG::hooksNeeded, "global", InstantSource.system());
    sources.addAll(List.of(store, scheduler));
    router = new Router();
    if (isForwarded()) {
      KeyFile.ofCluster(dataDir).seal(new byte[0], "makes the key");
    }
    owner = serve(node, dataDir, router);
    register(
        owner.peers().map(peers -> Map.of(PeerLink.ATTRIBUTE, peers.address())).orElse(Map.of()));
    front = isForwarded() ? serveOther(dataDir) : owner;
    client =
        new Client(
            front.address(),
            wantsToken() ? Files.readString(dataDir.resolve("admin.token")).strip() : "");
  }

  /** The API of an agent that has no allocation, and the key in this folder. */
  Api serveOther(Path folder) throws IOException {
    return serve(new FakeNode("node-2", store, folder), folder, new Router());
  }

  private Api serve(FakeNode local, Path folder, Router routes) throws IOException {
    Optional<AgentConfig.Rpc> rpc =
        Optional.of(new AgentConfig.Rpc("", 0, "")).filter(_ -> isForwarded());
    AgentConfig.Http http =
        new AgentConfig.Http(
            "127.0.0.1", 0, wantsToken(), 0, allowsExec(), true, Optional.empty(), rpc);
    AgentConfig config =
        new AgentConfig(
            folder, "global", "consul", null, Optional.of(http), Retention.DEFAULT, Map.of());
    Api api =
        new Api(
            config,
            address ->
                new Backend(config, address, store, scheduler, () -> CATALOG, local, sources),
            routes,
            () -> now);
    apis.add(api);
    api.serve();
    return api;
  }

  void register(Map<String, String> attributes) {
    put(
        Table.NODES,
        new NodeRecord(
            node.id(),
            "one",
            "dc1",
            "default",
            "",
            "127.0.0.1",
            attributes,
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
  }

  /** Whether the client calls another agent than the one that has the allocations. */
  boolean isForwarded() {
    return false;
  }

  boolean wantsToken() {
    return false;
  }

  boolean allowsExec() {
    return true;
  }

  @AfterEach
  void stop() {
    apis.forEach(Api::close);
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
