package dev.davit.driver.docker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.davit.api.data.Data;
import dev.davit.api.driver.GroupNetwork;
import dev.davit.api.driver.Mount;
import dev.davit.testkit.FakeLaunch;
import dev.davit.testkit.FakePluginContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContainerSpecTest {
  @TempDir Path folder;
  private Data settings = Data.EMPTY;

  @BeforeEach
  void createFolders() throws IOException {
    FakeLaunch.createFolders(folder.resolve("a"));
  }

  @Test
  void whatReachesTheHostNeedsConsent() throws IOException {
    Map<FakeLaunch, String> wishes = new LinkedHashMap<>();
    wishes.put(task().with("privileged", true), "allow_privileged");
    for (String key : List.of("pid_mode", "ipc_mode", "uts_mode", "userns_mode", "cgroupns")) {
      wishes.put(task().with(key, "host"), "allow_privileged");
    }
    wishes.put(task().with("pid_mode", "container:other"), "allow_privileged");
    wishes.put(task().with("network_mode", "container:other"), "allow_privileged");
    wishes.put(task().with("network_mode", "host"), "allow_host_network");
    wishes.put(task().with("cap_add", List.of("CAP_SYS_TIME")), "\"sys_time\" in allow_caps");
    wishes.put(task().with("cap_add", List.of("all")), "allow_caps");
    wishes.put(task().with("runtime", "runsc"), "allow_runtimes");
    wishes.put(task().with("volumes", List.of(folder + ":/x")), "volumes {");
    wishes.put(task().with("volumes", List.of("../../b:/x")), "volumes {");
    wishes.put(
        task().with("volumes", List.of("name:/x")).with("volume_driver", "local"), "volumes {");
    wishes.put(
        task().with("mount", Map.of("type", "bind", "source", folder + "", "target", "/x")),
        "volumes {");
    wishes.put(
        task().with("mounts", List.of(Map.of("source", "name", "target", "/x"))), "volumes {");
    wishes.put(task().with("devices", List.of(Map.of("host_path", "/dev/zero"))), "volumes {");
    settings = Data.EMPTY.with("allow_host_network", false);
    wishes.forEach(
        (task, setting) ->
            assertThatIllegalArgumentException()
                .isThrownBy(() -> host(task))
                .withMessageContaining(setting));

    settings =
        Data.of(
            Map.of(
                "allow_privileged",
                true,
                "allow_caps",
                List.of("all"),
                "allow_runtimes",
                List.of("runsc"),
                "volumes",
                Map.of("enabled", true)));
    for (FakeLaunch task : wishes.keySet()) {
      assertThat(host(task)).isNotEqualTo(host(task()));
    }
  }

  @Test
  void aLinkDoesNotLeadAMountOutOfTheAllocation() throws IOException {
    Path local = folder.resolve("a/t/local");
    Files.createSymbolicLink(local.resolve("out"), folder);
    Files.createSymbolicLink(local.resolve("dangling"), folder.resolve("new"));
    Files.createSymbolicLink(local.resolve("in"), Path.of("../../alloc"));
    for (String source :
        List.of("local/out", "local/out/new", "local/dangling", "local/dangling/new")) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> host(task().with("volumes", List.of(source + ":/x"))));
    }
    assertThat(host(task().with("volumes", List.of("./local/in/new:/x:ro"))).texts("Binds"))
        .contains(folder.toRealPath() + "/a/alloc/new:/x:ro");

    settings = Data.EMPTY.with("volumes", Map.of("enabled", true));
    Files.delete(folder.resolve("a/t/secrets"));
    Files.createSymbolicLink(folder.resolve("a/t/secrets"), folder);
    assertThatIOException().isThrownBy(() -> host(task())).withMessageContaining("secrets");
  }

  @Test
  void aSourceThatCannotBeLookedAtIsNotTakenForAMissingOne() {
    // Root may look anywhere else. Another user may not look into a container's closed folder.
    String tooLong = "local/" + "n".repeat(300);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> host(task().with("volumes", List.of(tooLong + ":/x"))));
  }

  @Test
  void aColonStaysPartOfItsPath() throws IOException {
    Path source = Files.createDirectory(folder.resolve("x:y"));
    Data host =
        host(
            task()
                .mount(Mount.of(source, "/in").readOnly())
                .mount(Mount.of(folder, "z").withSelinuxLabel("Z")));
    assertThat(host.blocks("Mounts").getFirst().toMap())
        .containsEntry("Source", source.toString())
        .containsEntry("ReadOnly", true);
    assertThat(host.texts("Binds")).contains(folder + ":/z:rw,Z");
  }

  @Test
  void namesWhatIsWrong() {
    GroupNetwork group = GroupNetwork.HOST.withNamespace(folder);
    Map.of(
            "\"a b\"", task().with("image", "a b"),
            "\"web\"", task().with("ports", List.of("web")),
            "\"db\"", task().with("port_map", Map.of("db", 1)),
            "\"local\"", task().with("volumes", List.of("local")),
            "\"nfs\"", task().with("mount", Map.of("type", "nfs")),
            "nofile", task().with("ulimit", Map.of("nofile", "many")),
            "\"dns.test\"", task().with("dns_servers", List.of("dns.test")),
            "seccomp profile", task().with("security_opt", List.of("seccomp=" + folder)),
            "no container holds", task().share(GroupNetwork.KEY, group),
            "group's network block", task().share(GroupNetwork.KEY, group).with("hostname", "h"))
        .forEach(
            (words, task) ->
                assertThatIllegalArgumentException()
                    .isThrownBy(() -> host(task))
                    .withMessageContaining(words));
  }

  @Test
  void setsLimits() throws IOException {
    settings = Data.EMPTY.with("pids_limit", 9);
    assertThat(host(task().with("cpu_hard_limit", true)).toMap())
        .containsAllEntriesOf(
            Map.of(
                "Memory",
                300L << 20,
                "MemorySwap",
                300L << 20,
                "MemoryReservation",
                0L,
                "CpuShares",
                100L,
                "CpuQuota",
                5000L,
                "PidsLimit",
                9L));
    assertThat(host(task().resource("memory_max", 500).onCores(1, 3)).toMap())
        .containsAllEntriesOf(
            Map.of("Memory", 500L << 20, "MemoryReservation", 300L << 20, "CpusetCpus", "1,3"));
    assertThat(host(task().resource("memory_max", -1)).number("Memory")).isZero();
    assertThat(host(task()).texts("CapAdd")).hasSize(13).doesNotContain("NET_RAW");
    assertThatIllegalArgumentException().isThrownBy(() -> host(task().with("pids_limit", 10)));
  }

  @Test
  void theEnginesLogHoldsABurstHoweverSmallTheTasksIs() throws IOException {
    Map<FakeLaunch, Long> sizes =
        Map.of(
            task().logs(1, 1 << 20), 100L << 20,
            task().logs(30, 10 << 20), 300L << 20,
            task().withoutLogs(), 2L << 20);
    for (Map.Entry<FakeLaunch, Long> size : sizes.entrySet()) {
      assertThat(host(size.getKey()).block("LogConfig").textMap("Config"))
          .containsEntry("max-size", size.getValue().toString());
    }
  }

  @Test
  void aJobCannotForgeTheNodesLabels() throws IOException {
    settings = Data.EMPTY.with("extra_labels", List.of("task*"));
    assertThat(
            spec(task().with("labels", Map.of("own", "1", Labels.NODE, "other"))).textMap("Labels"))
        .containsAllEntriesOf(
            Map.of("own", "1", Labels.NODE, "id", "com.hashicorp.nomad.task_name", "t"))
        .doesNotContainKey("com.hashicorp.nomad.job_id");
  }

  private FakeLaunch task() {
    return new FakeLaunch(folder.resolve("a")).with("image", "app");
  }

  private Data host(FakeLaunch task) throws IOException {
    return spec(task).block("HostConfig");
  }

  private Data spec(FakeLaunch task) throws IOException {
    FakePluginContext context = new FakePluginContext(folder);
    StateFolder records = new StateFolder(context, StateFolder.ATTEMPTS);
    return new ContainerSpec(
            task, Settings.of(settings, Map.of()), new Labels(context.node()), records)
        .build(41);
  }
}
