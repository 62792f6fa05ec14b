package dev.davit.driver.docker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.AssignedPort;
import dev.davit.api.PluginException;
import dev.davit.api.Signal;
import dev.davit.api.driver.Exit;
import dev.davit.api.driver.GroupNetwork;
import dev.davit.api.driver.Mount;
import dev.davit.api.driver.TaskAddress;
import dev.davit.api.driver.Usage;
import dev.davit.testing.DockerServer;
import dev.davit.testkit.FakeLaunch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ContainersTest extends OnANode {
  private static final String IDLE = "echo ready; exec sleep 600";

  @Test
  void reportsAKillForMemory() throws Exception {
    Exit exit = driver.await(launch(task("exec tail /dev/zero").resource("memory", 16)));
    assertThat(exit.isOutOfMemory()).isTrue();
    assertThat(exit.code()).isEqualTo(137);
  }

  @Test
  void publishesPortsAndTellsAddressAndUsage() throws Exception {
    String serve = "echo $NOMAD_PORT_old > /tmp/index.html; httpd -p 80 -h /tmp; " + IDLE;
    AssignedPort http = AssignedPort.of("http", "127.0.0.1", 21000).mappedTo(80);
    FakeLaunch task =
        task(serve)
            .with("network_mode", null)
            .port(http)
            .port(AssignedPort.of("old", "127.0.0.1", 21001).ownedBy("t"))
            .with("ports", List.of("http"))
            .with("port_map", Map.of("old", 80));
    launch(task);
    until(() -> log(task, "stdout").equals("ready\n"));
    TaskAddress address = driver.address(task).orElseThrow();
    for (String where : List.of("127.0.0.1:21000", "127.0.0.1:21001", address.ip())) {
      assertThat(
              SharedEngine.network().run("busybox", "wget", "-Y", "off", "-qO-", "http://" + where))
          .isEqualTo("80\n");
    }
    assertThat(address.port("old")).hasValue(80);
    assertThat(address.isAdvertised()).isFalse();
    Usage usage = driver.usage(task);
    assertThat(usage.get(Usage.RSS)).isPositive();
    assertThat(usage.measured()).contains(Usage.USER_NANOS, Usage.MEMORY, Usage.THROTTLED_NANOS);

    FakeLaunch rival =
        task("").with("network_mode", null).port(http).with("ports", List.of("http"));
    assertThatThrownBy(() -> launch(rival)).hasMessageContaining("127.0.0.1:21000");
  }

  @Test
  void namesAMissingProgramUserOrMount() throws Exception {
    Map.of(
            "no-such-program", task("").with("command", "no-such-program"),
            "no-such-user", task("").user("no-such-user"),
            "no-such-folder", task("").mount(Mount.of(folder.resolve("no-such-folder"), "/x")),
            "no-such-network", task("").with("network_mode", "no-such-network"))
        .forEach(
            (name, task) ->
                assertThatThrownBy(() -> launch(task))
                    .isInstanceOf(PluginException.class)
                    .hasMessageContaining(name));
  }

  @Test
  void theEngineAppliesATasksConfig() throws Exception {
    configure("volumes", Map.of("enabled", true));
    String script =
        "hostname; pwd; id -G; ulimit -n; grep CapBnd /proc/self/status; grep db /etc/hosts;"
            + " grep search /etc/resolv.conf; cat /a /b; head -c 2 /dev/nothing | wc -c;"
            + " head -c 1 /dev/given | wc -c; touch /t/x /v/x; touch /x 2>&- || echo read-only";
    FakeLaunch task =
        task(script)
            .with("network_mode", "none")
            .with("entrypoint", List.of("env", "--"))
            .with("hostname", "box")
            .with("work_dir", "/tmp")
            .with("group_add", List.of("7"))
            .with("ulimit", Map.of("nofile", "100:200"))
            .with("cap_drop", List.of("all"))
            .with("cap_add", List.of("chown"))
            .with("extra_hosts", List.of("db:10.1.2.3"))
            .with("dns_servers", List.of("127.0.0.53"))
            .with("dns_search_domains", List.of("test"))
            .with("readonly_rootfs", true)
            .with("cpu_hard_limit", true)
            .resource("cpu", 2000)
            .with("pids_limit", 50)
            .with("logging", Map.of("type", "local"))
            .with("volumes", List.of("local/file:/a:ro"))
            .with("mount", List.of(Map.of("type", "bind", "source", "local/file", "target", "/b")))
            .with(
                "mounts", List.of(Map.of("type", "tmpfs", "target", "/t"), Map.of("target", "/v")))
            .with(
                "devices",
                List.of(Map.of("host_path", "/dev/zero", "container_path", "/dev/nothing")))
            .device(Mount.of(Path.of("/dev/zero"), "/dev/given"));
    Files.writeString(local(task, "file"), "text\n");
    assertThat(run(task).lines())
        .containsExactly(
            "box",
            "/tmp",
            "0 7",
            "100",
            "CapBnd:\t0000000000000001",
            "10.1.2.3\tdb",
            "search test",
            "text",
            "text",
            "2",
            "1",
            "read-only");
    assertThat(engine().docker("volume", "ls", "--quiet")).isEmpty();
  }

  /** Not {@code privileged}, which an engine that lacks any one capability cannot give. */
  @Test
  void aTasksMountCanReachTheHost() throws Exception {
    configure("allow_caps", List.of("sys_admin"));
    String shared = Files.createDirectory(folder.resolve("shared")).toString();
    SharedEngine.network().run("mount", "-t", "tmpfs", "--make-shared", "test", shared);
    try {
      run(
          task("mkdir /s/new; mount -t tmpfs inner /s/new; touch /s/new/file")
              .with("cap_add", List.of("sys_admin"))
              .with("security_opt", List.of("apparmor=unconfined"))
              .mount(Mount.of(Path.of(shared), "/s").withPropagation(Mount.BIDIRECTIONAL)));
      assertThat(Path.of(shared, "new/file")).exists();
    } finally {
      SharedEngine.network().run("umount", "--recursive", shared);
    }
  }

  @Test
  void guardingSourcesSpoilsNoPropagationAndLeavesNoMountWhereverItIsCopied() throws Exception {
    FakeLaunch task =
        task("until [ -e /all/tmp/late ]; do sleep 0.02; done; cat /all/secrets/file")
            .beside("other")
            .with("volumes", List.of(".:/all:rslave"));
    String mounting =
        """
        set -e; mount --bind "$0" "$0"; mount --make-private "$0"; mount --make-shared "$0"
        mkdir "$0/twin"; mount --bind "$0/state" "$0/twin"
        mount -t tmpfs tmpfs "$1"; echo secret > "$1/file"
        """;
    Path secrets = task.taskDirectory().path().resolve("secrets");
    try {
      SharedEngine.network().run("sh", "-c", mounting, folder.toString(), secrets.toString());

      launch(task);
      String later = "mkdir -p \"$0\"; mount -t tmpfs tmpfs \"$0\"; touch \"$0/late\"";
      SharedEngine.network().run("sh", "-c", later, secrets.resolveSibling("tmp").toString());
      driver.await(task);
      driver.destroy(task);

      assertThat(log(task, "stdout")).isEqualTo("secret\n");
      assertThat(Path.of("/proc/self/mounts")).content().doesNotContain(task.id());
      assertThat(secrets.resolve("file")).exists();
    } finally {
      SharedEngine.network().run("umount", "--lazy", folder.toString());
    }
  }

  @Test
  void killsInTimeThoughTheDriverIsSwappedWhileATaskStops() throws Exception {
    FakeLaunch task = launch(task("trap 'echo no' TERM; echo ready; while :; do sleep 0.05; done"));
    until(() -> log(task, "stdout").equals("ready\n"));
    driver.stop(task, Signal.TERM, Duration.ofHours(1));
    until(() -> log(task, "stdout").equals("ready\nno\n"));
    context.advance(Duration.ofHours(1));
    swap(task);
    assertThat(driver.await(task).code()).isEqualTo(137);
  }

  @Test
  void aContainerThatSomeoneRemovedIsLost() throws Exception {
    FakeLaunch task = launch(task(IDLE));
    engine().docker("rm", "--force", "t-" + task.allocation().id());
    assertThat(driver.await(task).code()).isEqualTo(-1);
    assertThat(driver.recover(task)).isEmpty();
  }

  @Test
  void aKeptContainerMakesWayForTheNextAttempt() throws Exception {
    configure("gc", Map.of("container", false));
    FakeLaunch first = task("echo one");
    run(first);
    assertThat(engine().containers()).hasSize(1);
    configure("gc", Map.of());
    assertThat(run(task(first.allocationDirectory().path(), "echo two"))).isEqualTo("one\ntwo\n");
  }

  @Test
  void removesOnlyItsOwnStrays() throws Exception {
    FakeLaunch known = launch(task(IDLE));
    FakeLaunch stray = launch(task(IDLE));
    driver.holdNetwork("forgotten", "");
    String ofOtherNode = create("t-a", Labels.NODE + "=other");
    String committed = create("debugging", Labels.NODE + "=" + context.node().id());
    context.attempts().remove(stray.id());
    swap(known);
    driver.recovered();
    until(() -> new StateFolder(context, StateFolder.NETWORKS).ids().isEmpty());
    assertThat(engine().containers())
        .containsExactlyInAnyOrder(Handle.of(known).container(), ofOtherNode, committed);
    engine().docker("rm", ofOtherNode, committed);
  }

  @Test
  void holdsAGroupsNetworkAndMakesAnotherIfItIsLost() throws Exception {
    GroupNetwork first = driver.holdNetwork("group", "ours");
    assertThat(driver.holdNetwork("group", "ours")).isEqualTo(first);
    engine().docker("kill", first.container().orElseThrow());
    GroupNetwork held = driver.holdNetwork("group", "ours");
    assertThat(held.container()).isNotEqualTo(first.container());

    GroupNetwork network =
        held.withHosts(Files.writeString(folder.resolve("hosts"), "10.0.0.1 ours\n"));
    FakeLaunch task =
        task("hostname; readlink /proc/self/ns/net; cat /etc/hosts /etc/resolv.conf")
            .with("network_mode", null)
            .with("extra_hosts", List.of("db:10.0.0.2"))
            .with("dns_servers", List.of("127.0.0.53"))
            .share(GroupNetwork.KEY, network);
    Object namespace = Files.getAttribute(held.namespace().orElseThrow(), "unix:ino");
    assertThat(run(task).lines())
        .containsExactly(
            "ours",
            "net:[" + namespace + "]",
            "10.0.0.1 ours",
            "10.0.0.2 db",
            "nameserver 127.0.0.53");
    driver.releaseNetwork("group");
    driver.releaseNetwork("group");
  }

  @Test
  void anImageChoosesItsStopSignalAndAnOperatorTheHoldersImage() throws Exception {
    String image = "localhost/waits:1";
    String program = "trap 'exit 7' USR1; echo ready; while :; do sleep 0.05; done";
    String base =
        engine().docker("create", "--stop-signal=SIGUSR1", DockerServer.IMAGE, "sh", "-c", program);
    engine().docker("commit", base, image);
    engine().docker("rm", base);
    configure("infra_image", image);

    String holder = driver.holdNetwork("group", "ours").container().orElseThrow();
    assertThat(engine().docker("inspect", "--format={{.Config.Image}}", holder)).isEqualTo(image);
    driver.releaseNetwork("group");

    FakeLaunch task = launch(task(program).with("image", image));
    until(() -> log(task, "stdout").equals("ready\n"));
    driver.stop(task, driver.stopSignal(), Duration.ofMinutes(1));
    assertThat(driver.await(task).code()).isEqualTo(7);
  }

  private static String create(String name, String nodeLabel) throws Exception {
    return engine()
        .docker(
            "create",
            "--name=" + name,
            "--label=" + nodeLabel,
            "--label=" + Labels.ALLOCATION + "=a",
            "--label=" + Labels.ATTEMPT + "=b",
            DockerServer.IMAGE);
  }
}
