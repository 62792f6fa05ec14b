package dev.davit.store.etcd;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.davit.config.EtcdConfig;
import dev.davit.store.Codec;
import dev.davit.store.KeyFile;
import dev.davit.store.Namespace;
import dev.davit.store.NodeRecord;
import dev.davit.store.NodeState;
import dev.davit.store.StoreException;
import dev.davit.store.Table;
import dev.davit.store.Transaction;
import dev.davit.store.Turn;
import dev.davit.store.internal.MirroredStore;
import dev.davit.testing.EtcdCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Several agents' stores in one process, on one real etcd. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ClusterStoreTest {
  private static final Duration GRACE = Duration.ofSeconds(1);

  @AutoClose private static EtcdCluster etcd;

  private final String prefix = UUID.randomUUID() + "/";
  private final List<String> halts = new CopyOnWriteArrayList<>();
  private final List<Agent> agents = new ArrayList<>();
  @TempDir Path folder;

  private record Agent(Detour way, ClusterStore database, MirroredStore store, Liveness liveness) {
    boolean leads() {
      return store.membership().leads();
    }

    NodeState stateOf(String node) {
      return store.state().stateOf(node);
    }

    void stop() throws IOException {
      liveness.close();
      store.close();
      database.close();
      way.close();
    }
  }

  @BeforeAll
  static void startEtcd(@TempDir Path folder) throws Exception {
    etcd = EtcdCluster.start(folder, 1);
  }

  @AfterEach
  void stopAgents() throws IOException {
    for (Agent agent : agents) {
      agent.stop();
    }
  }

  @Test
  void theOldestLeadsAndOneThatStopsHandsOverWithoutGoingDown() throws Exception {
    Agent first = start("a");
    Agent second = join("b");
    assertThat(List.of(first.leads(), second.leads())).containsExactly(true, false);

    first.stop();
    second.store.catchUp();
    assertThat(second.leads()).isTrue();
    assertThat(second.store.state().get(Table.MEMBERS, "a")).isPresent();

    assertThat(start("a").leads()).isFalse();
  }

  @Test
  void aLeaderThatIsDeposedBetweenPlanAndCommitWritesNothing() throws Exception {
    Agent leader = start("a");
    Agent other = join("b");

    assertThatThrownBy(
            () ->
                leader.store.write(
                    transaction -> {
                      leader.store.membership().fence(transaction);
                      other.database.commit(Map.of(), Map.of(), Set.of("members/a"));
                      return put(transaction, "late");
                    }))
        .hasMessage("this agent no longer leads the cluster");

    other.store.catchUp();
    assertThat(other.leads()).isTrue();
    assertThat(other.store.state().all(Table.NAMESPACES)).isEmpty();
  }

  @Test
  void aWriteStartsAgainIfAnotherAgentTakesTheSameTurn() throws Exception {
    Agent first = start("a");
    Agent second = join("b");
    Function<String, Function<Transaction, Boolean>> onlyOne =
        name ->
            transaction -> {
              Turn.take(transaction, "test");
              return transaction.state().all(Table.NAMESPACES).isEmpty() && put(transaction, name);
            };

    boolean written =
        first.store.write(
            transaction -> {
              if (transaction.state().all(Table.TURNS).isEmpty()) {
                second.store.write(onlyOne.apply("theirs"));
              }
              return onlyOne.apply("ours").apply(transaction);
            });

    assertThat(written).isFalse();
    assertThat(first.store.state().all(Table.NAMESPACES))
        .extracting(it -> it.value().name())
        .containsExactly("theirs");
  }

  @Test
  void aRecordThatWasOnlyRequiredStartsAWriteAgainToo() throws Exception {
    Agent first = start("a");
    Agent second = join("b");

    boolean written =
        first.store.write(
            transaction -> {
              second.store.write(theirs -> put(theirs, "veto"));
              transaction.require(Table.NAMESPACES, "veto");
              return transaction.state().get(Table.NAMESPACES, "veto").isEmpty()
                  && put(transaction, "ours");
            });

    assertThat(written).isFalse();
  }

  @Test
  void whenEtcdReturnsANodeHasItsGraceBeforeItIsDownAndIsReadyOnceBack() throws Exception {
    Agent first = start("a");
    Agent second = join("b");
    first.way.cut();
    second.way.cut();
    patiently().until(() -> etcd.etcdctl("get", "--prefix", prefix + "records/members/").isBlank());
    assertThat(first.leads()).isFalse();
    assertThatThrownBy(() -> first.store.write(_ -> true)).hasMessageContaining("etcd is away");

    Instant back = Instant.now();
    second.way.heal();
    patiently().until(() -> second.stateOf("a").isDown());
    assertThat(second.stateOf("a").since()).isAfter(back.plus(GRACE));
    assertThat(second.stateOf("b")).isEqualTo(NodeState.initial("b"));

    List<Boolean> leading = new CopyOnWriteArrayList<>();
    first.store.membership().watch(leading::add);
    first.way.heal();
    patiently().until(() -> !second.stateOf("a").isDown() && first.database.heartbeat().isHeld());
    first.store.catchUp();
    assertThat(leading).containsExactly(false);
  }

  @Test
  void aNodeNeedsTheClustersKeyWhichIsNotInEtcd() throws Exception {
    start("a");
    String secret = Files.readString(keyOf("a")).strip().split(" ", 3)[2];
    assertThat(etcd.etcdctl("get", "--prefix", prefix))
        .contains("meta/cluster")
        .doesNotContain(secret);

    assertThatThrownBy(() -> start("b"))
        .hasMessageContainingAll("copy cluster.key", keyOf("b").toString());
    assertThat(keyOf("b")).doesNotExist();
    new KeyFile(keyOf("b")).seal(new byte[0], "");
    assertThatThrownBy(() -> start("b"))
        .hasMessageContaining(keyOf("b") + " is not the key of the cluster");
    assertThat(etcd.etcdctl("get", "--prefix", prefix)).doesNotContain("members/b");
  }

  @Test
  void aNodeWithRecordsOfItsOwnNeitherFoundsNorJoins() throws Exception {
    Files.createFile(keyOf("b").resolveSibling("store.db"));
    assertThatThrownBy(() -> start("b")).hasMessageContaining("move them with davit snapshot");
    start("a");
    assertThatThrownBy(() -> join("b")).hasMessageContaining("move them with davit snapshot");
  }

  @Test
  void anEmptiedEtcdEndsTheAgentAndIsNotTakenForANewCluster() throws Exception {
    Agent agent = start("a");
    agent.way.cut();
    etcd.etcdctl("del", "--prefix", prefix);
    agent.way.heal();

    patiently().until(() -> !halts.isEmpty());
    assertThat(halts.getFirst()).contains("etcd has been emptied or restored");
    assertThat(agent.store.state().all(Table.NODES)).hasSize(1);
    assertThatThrownBy(() -> start("a"))
        .hasMessageContaining("belongs to a cluster, but etcd holds none");
  }

  @Test
  void theOlderOfTwoAgentsWithOneIdEnds() throws Exception {
    start("a");
    Agent twin = start("a");

    patiently().until(() -> !halts.isEmpty());
    assertThat(halts).singleElement().asString().contains("another agent has joined");
    assertThat(twin.leads()).isTrue();
  }

  private static ConditionFactory patiently() {
    return await().atMost(Duration.ofSeconds(60));
  }

  private Agent join(String node) throws IOException {
    Files.copy(keyOf("a"), keyOf(node));
    return start(node);
  }

  private Path keyOf(String node) throws IOException {
    return Files.createDirectories(folder.resolve(node)).resolve("cluster.key");
  }

  private Agent start(String node) throws IOException {
    Detour way = new Detour(etcd.endpoints().getFirst());
    EtcdConfig config = Configs.of(List.of(way.address()), prefix, GRACE);
    ClusterStore database =
        new ClusterStore(config, keyOf(node).getParent(), node, 4646, halts::add);
    MirroredStore store;
    try {
      store = new MirroredStore(database);
    } catch (StoreException refused) {
      way.close();
      throw refused;
    }
    agents.add(new Agent(way, database, store, new Liveness(store, database, halts::add)));
    NodeRecord record =
        Codec.decode(("{\"id\":\"" + node + "\"}").getBytes(UTF_8), NodeRecord.class);
    store.write(
        transaction -> {
          transaction.put(Table.NODES, record);
          return true;
        });
    return agents.getLast();
  }

  private static boolean put(Transaction transaction, String name) {
    transaction.put(Table.NAMESPACES, new Namespace(name, "", Map.of()));
    return true;
  }
}
