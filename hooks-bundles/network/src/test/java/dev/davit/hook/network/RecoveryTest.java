package dev.davit.hook.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.davit.api.AssignedPort;
import dev.davit.api.PluginException;
import dev.davit.api.driver.GroupNetwork;
import dev.davit.api.extension.NetworkHolder;
import dev.davit.api.hook.AllocationHook;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import dev.davit.testing.NetworkNamespace;
import dev.davit.testkit.FakeHookContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecoveryTest {
  @RegisterExtension final Machine machine = new Machine();

  private FakeHookContext bridged(String id, int port) {
    FakeHookContext group = machine.group(id, Map.of("mode", "bridge"));
    group.ports().add(AssignedPort.of("http", "127.0.0.1", port));
    return group;
  }

  /** The plugin goes on only once the successor has begun, as it may after a crash. */
  @ParameterizedTest
  @CsvSource({"ADD,bridge", "ADD,firewall", "ADD,portmap", "DEL,firewall", "DEL,bridge"})
  void aCallThatIsCutShortLeavesNothing(String command, String plugin) throws Exception {
    Path reached = machine.folder.resolve("reached");
    Path gate = machine.folder.resolve("gate");
    machine.network.run("mkfifo", gate.toString());
    machine.script(
        plugin,
        "if [ $CNI_COMMAND = %s ] && mkdir %s; then read _ <%s; fi; exec %s"
            .formatted(command, reached, gate, Machine.REAL_PLUGINS.resolve(plugin)));
    FakeHookContext group = bridged("a", 8080);
    AllocationHook first = machine.hook(group);
    FutureTask<?> cut =
        task(
            () -> {
              first.prerun();
              first.postrun();
            });
    Thread cutShort = machine.network.inside(() -> Thread.ofPlatform().start(cut));
    await().atMost(Duration.ofMinutes(1)).until(() -> Files.exists(reached));
    cutShort.interrupt();
    assertThatThrownBy(cut::get).hasCauseInstanceOf(InterruptedException.class);

    machine.swap();
    FutureTask<?> postrun = task(machine.hook(group)::postrun);
    Thread successor = machine.network.inside(() -> Thread.ofPlatform().start(postrun));
    await().until(() -> successor.getState() == Thread.State.TIMED_WAITING);
    Files.writeString(gate, "\n");
    postrun.get();

    machine.assertNothingLeft();
  }

  @Test
  void aProgramThatShowsNoVariablesForNowIsWaitedFor() throws Exception {
    Process abandoned = new ProcessBuilder("env", "-i", "cat").start();
    Files.writeString(machine.folder.resolve("pid"), Long.toString(abandoned.pid()));
    await().until(() -> abandoned.info().command().orElse("").endsWith("cat"));
    FutureTask<?> waiting = task(new Child(new Site(machine.folder, "a"))::awaitAbandoned);
    Thread successor = Thread.ofPlatform().start(waiting);
    try {
      await().until(() -> successor.getState() == Thread.State.TIMED_WAITING);
    } finally {
      abandoned.getOutputStream().close();
    }
    waiting.get();
  }

  private static FutureTask<?> task(Machine.Call call) {
    return new FutureTask<>(
        () -> {
          call.run();
          return true;
        });
  }

  @Test
  void aFailedTeardownIsTakenUpAgain() throws Exception {
    FakeHookContext group = bridged("a", 8080);
    machine.prerun(group);
    machine.script("firewall", "echo busy >&2; exit 1");
    assertThatThrownBy(() -> machine.postrun(group)).hasMessageContaining("failed to DEL: busy");

    Files.delete(machine.folder.resolve("bin/firewall"));
    machine.postrun(group);
    machine.postrun(group);
    machine.assertNothingLeft();
  }

  @Test
  void afterARebootAnAddressThatHasPassedToAnotherKeepsItsRules() throws Exception {
    FakeHookContext old = bridged("old", 8080);
    GroupNetwork before = machine.prerun(old);
    machine.network.run("umount", before.namespace().orElseThrow().toString());
    machine.network.run("rm", "-r", machine.folder.resolve("leases").toString());
    machine.network.close();
    machine.network = NetworkNamespace.create();
    machine.node.reboot();
    machine.swap();

    FakeHookContext young = bridged("young", 8081);
    assertThat(machine.prerun(young).address()).isEqualTo(before.address());
    List<String> rules = machine.rules();
    assertThat(machine.prerun(old).address()).contains("172.26.64.3");

    assertThat(machine.rules()).containsAll(rules);
    machine.postrun(old);
    machine.postrun(young);
    machine.assertNothingLeft();
  }

  @Test
  void onlyOnceRecoveredAreUnknownNetworksRemoved() throws Exception {
    Path known = namespaceOf("known");
    Path unknown = namespaceOf("unknown");
    machine.node.allocations().add("known");

    machine.swap();
    assertThat(machine.mounts()).containsExactly(known, unknown);
    machine.plugin.recovered();

    await().until(() -> !Files.exists(unknown.getParent()));
    assertThat(machine.mounts()).containsExactly(known);
  }

  private Path namespaceOf(String id) throws Exception {
    return machine.prerun(machine.group(id, Map.of("mode", "none"))).namespace().orElseThrow();
  }

  @Test
  void aHoldersNewNamespaceKeepsTheAddressAndTheOtherTasksFollow() throws Exception {
    try (Engine engine = new Engine()) {
      machine.node.offer("engine", engine);
      FakeHookContext group = bridged("0123456789", 8080).with("driver", "engine");
      GroupNetwork first = machine.prerun(group);
      assertThat(group.events()).singleElement().asString().contains("engine", "it is starting");
      assertThat(first.container()).contains("pause-01234567");
      assertThat(first.hosts().orElseThrow()).content().startsWith("172.26.64.2 01234567\n");

      FakeHookContext sidecar = bridged("0123456789", 8080);
      TaskHook container = machine.plugin.create((TaskContext) group);
      TaskHook process = machine.plugin.create((TaskContext) sidecar);
      machine.call(container::prestart);
      machine.call(process::prestart);
      assertThat(group.shared(GroupNetwork.KEY)).contains(first);
      sidecar.share(GroupNetwork.KEY, first);
      sidecar.run();
      process.poststart();
      assertThat(sidecar.requests()).isEmpty();

      engine.close();
      machine.call(container::prestart);

      GroupNetwork second = group.shared(GroupNetwork.KEY).orElseThrow();
      assertThat(second.address()).isEqualTo(first.address());
      assertThat(engine.held.run("ip", "address")).contains("172.26.64.2");
      sidecar.share(GroupNetwork.KEY, second);
      await().until(() -> !sidecar.requests().isEmpty());
      assertThat(sidecar.requests()).singleElement().asString().startsWith("restart: ");
      sidecar.endThreads();

      machine.postrun(group);
      assertThat(engine.held).isNull();
      machine.assertNothingLeft();
    }
  }

  /** Refuses its first call. */
  private static final class Engine implements NetworkHolder, AutoCloseable {
    private NetworkNamespace held;
    private boolean started;

    @Override
    public GroupNetwork holdNetwork(String allocationId, String hostname) throws Exception {
      if (!started) {
        started = true;
        throw PluginException.recoverable("it is starting");
      }
      held = held == null ? NetworkNamespace.create() : held;
      return GroupNetwork.HOST.withNamespace(held.file()).withContainer("pause-" + hostname);
    }

    @Override
    public void releaseNetwork(String allocationId) {
      close();
    }

    @Override
    public void close() {
      if (held != null) {
        held.close();
        held = null;
      }
    }
  }
}
