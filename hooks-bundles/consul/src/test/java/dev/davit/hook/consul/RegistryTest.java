package dev.davit.hook.consul;

import static dev.davit.hook.consul.Rig.json;
import static dev.davit.hook.consul.Rig.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.PATH;

import dev.davit.api.data.Data;
import dev.davit.api.services.Check;
import dev.davit.api.services.CheckResult;
import dev.davit.api.services.Registration;
import dev.davit.api.services.Service;
import dev.davit.hook.consul.client.Consul;
import dev.davit.hook.consul.client.Settings;
import dev.davit.hook.consul.client.Uplink;
import dev.davit.hook.consul.registry.Registry;
import dev.davit.testkit.FakePluginContext;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class RegistryTest {
  @RegisterExtension static final Rig RIG = new Rig(true);

  private static final String SCRIPT = "{'name': 's', 'type': 'script', 'interval': 1000000000}";

  @TempDir private Path state;
  private FakePluginContext node;
  private ConsulPlugin plugin;

  @BeforeEach
  void start() throws Exception {
    node = new FakePluginContext(state);
    restartWith(RIG.settings());
  }

  @AfterEach
  void end() throws Exception {
    node.endThreads();
    RIG.failing = _ -> false;
    for (String id : ids()) {
      RIG.consul.must("PUT", "agent/service/deregister/" + id, "");
    }
  }

  private void restartWith(Data settings) throws Exception {
    node.endThreads();
    Set<String> known = node.allocations();
    node = new FakePluginContext(state);
    node.allocations().addAll(known);
    node.settings(settings);
    plugin = new ConsulPlugin(new Uplink());
    plugin.start(node);
    plugin.recovered();
    RIG.calls.clear();
  }

  private Registration owner() {
    String id = UUID.randomUUID().toString();
    node.allocations().add(id);
    return new Registration(Data.of(Map.of("allocation", id, "task", "t")));
  }

  private static Service service(Registration owner, String block, String... checks) {
    String id = owner.allocationId() + "-t-" + json(block).text("name");
    return Service.of(
        id,
        json(block),
        "127.0.0.1",
        80,
        Stream.of(checks)
            .map(
                check ->
                    Check.of(
                        UUID.nameUUIDFromBytes((id + check).getBytes(UTF_8)).toString(),
                        json(check),
                        "127.0.0.1",
                        URI.create(RIG.consul.address()).getPort()))
            .toList());
  }

  private static Registration with(Registration owner, String block, String... checks) {
    return owner.withServices(List.of(service(owner, block, checks)));
  }

  private static Set<String> ids() throws Exception {
    return RIG.read("agent/services").keys();
  }

  private static String idOf(Registration registration) {
    return "_davit-id-" + registration.services().getFirst().id();
  }

  private static List<String> writes() {
    return RIG.calls.stream().filter(call -> call.startsWith("PUT")).toList();
  }

  private static String status(Check check) throws Exception {
    return RIG.read("agent/checks").block("_davit-check-" + check.id()).text("Status");
  }

  private static void awaitTwoPasses() {
    long before = RIG.calls.stream().filter(call -> call.contains("agent/self")).count();
    patiently()
        .until(
            () ->
                RIG.calls.stream().filter(call -> call.contains("agent/self")).count()
                    > before + 2);
  }

  @Test
  void consulRunsTheChecksAndWhatIsAsWishedIsNeverWrittenAgain() throws Exception {
    String timing = "'interval': 1000000000, 'timeout': 1000000000";
    Registration wish =
        with(
            owner(),
            """
            {'name': 'web', 'tags': ['b', 'a'], 'meta': {'k': 'v'}, 'weights': {'passing': 3, 'warning': 2},
             'tagged_addresses': {'public': '127.0.0.9:8', 'six': '::1'}, 'connect': {'native': true}}""",
            "{'name': 'h', 'type': 'http', 'path': 'v1/status/leader?k=hunter2 é', 'header': {'A': ['hunter2']}, %s}"
                .formatted(timing),
            "{'name': 't', 'type': 'tcp', 'success_before_passing': 1, %s}".formatted(timing),
            "{'name': 'g', 'type': 'grpc', 'grpc_service': 'x', 'initial_status': 'passing', %s}"
                .formatted(timing));
    plugin.register(wish);

    Data listed = RIG.read("agent/services").block(idOf(wish));
    assertThat(listed.texts("Tags")).containsExactly("b", "a");
    assertThat(listed.block("Meta")).isEqualTo(json("{'k': 'v', 'external-source': 'davit'}"));
    assertThat(listed.block("Weights").number("Passing")).isEqualTo(3);
    assertThat(listed.block("TaggedAddresses").block("public").number("Port")).isEqualTo(8);
    assertThat(listed.block("TaggedAddresses").block("six").number("Port")).isEqualTo(80);
    // Consul's HTTP port speaks no gRPC.
    List<String> expected = List.of("passing", "passing", "critical");
    AtomicReference<List<CheckResult>> seen = new AtomicReference<>(List.of());
    patiently()
        .until(
            () -> {
              seen.set(plugin.awaitChecks(wish, seen.get()));
              return seen.get().stream().map(CheckResult::status).toList().equals(expected);
            });
    assertThat(seen.get().getFirst().output()).contains("200 OK").doesNotContain("hunter2");
    try (Stream<Path> files = Files.list(state.resolve("registrations"))) {
      assertThat(files.toList()).singleElement(PATH).content().doesNotContain("hunter2");
    }
    assertThat(node.reportedAttributes()).containsEntry("consul.version", "1.7.3");

    restartWith(RIG.settings());
    plugin.register(wish);
    awaitTwoPasses();
    assertThat(writes()).isEmpty();
  }

  @Test
  void h16ScriptsReportAfterARestartAndAfterAnUpdateAddsOne() throws Exception {
    Registration first = with(owner(), "{'name': 'a'}", SCRIPT);
    Registration bare = with(owner(), "{'name': 'b'}");
    plugin.register(first);
    plugin.register(bare);
    restartWith(RIG.settings());
    Registration second = with(bare, "{'name': 'b'}", SCRIPT);
    plugin.register(second);

    for (Registration wish : List.of(first, second)) {
      Check check = wish.checks().getFirst();
      assertThat(status(check)).isEqualTo("critical");
      plugin.report(CheckResult.of(check.id(), "passing", "fine"));
      assertThat(status(check)).isEqualTo("passing");
    }
    plugin.report(CheckResult.of("unknown", "passing", ""));

    plugin.register(with(first, "{'name': 'a', 'tags': ['new']}", SCRIPT));
    assertThat(status(first.checks().getFirst())).isEqualTo("passing");
    plugin.register(bare);
    assertThat(status(second.checks().getFirst())).isEmpty();
    assertThat(writes()).noneMatch(call -> call.contains("service/deregister"));
  }

  @Test
  @Timeout(60)
  void aCheckWithNoVerdictIsPendingAndEachNewFaultIsHeardOf() throws Exception {
    Registration wish = with(owner(), "{'name': 'a'}", SCRIPT);
    String id = wish.checks().getFirst().id();
    plugin.register(wish);
    List<CheckResult> seen = plugin.awaitChecks(wish, List.of());
    assertThat(seen).containsExactly(CheckResult.of(id, "pending", ""));

    CheckResult fault = CheckResult.of(id, "critical", "no disk");
    plugin.report(fault);

    assertThat(plugin.awaitChecks(wish, seen)).containsExactly(fault);
    assertThat(plugin.awaitChecks(wish, List.of(CheckResult.of(id, "critical", "no route"))))
        .containsExactly(fault);
  }

  @Test
  void aScriptsThresholdsApply() throws Exception {
    Registration wish =
        with(
            owner(),
            "{'name': 'a'}",
            "{'name': 's', 'type': 'script', 'initial_status': 'passing', 'failures_before_critical': 2}");
    plugin.register(wish);
    Check check = wish.checks().getFirst();

    plugin.report(CheckResult.of(check.id(), "critical", ""));
    assertThat(status(check)).isEqualTo("passing");
    plugin.report(CheckResult.of(check.id(), "critical", ""));
    assertThat(status(check)).isEqualTo("critical");
  }

  @Test
  void itRepairsWhatConsulLostAndRemovesOnlyItsOwnLeftovers() throws Exception {
    Registration kept = with(owner(), "{'name': 'kept'}", SCRIPT);
    Registration drifted = with(owner(), "{'name': 'drifted', 'tags': ['a']}");
    Registration gone = with(owner(), "{'name': 'gone'}");
    for (Registration wish : List.of(kept, drifted, gone)) {
      plugin.register(wish);
    }
    node.endThreads();
    node.allocations().remove(gone.allocationId());
    RIG.consul.must("PUT", "agent/service/deregister/" + idOf(kept), "");
    String unknown = UUID.randomUUID() + "-t-x";
    List<String> strangers = List.of("db", "_davit-other-" + unknown, "_nomad-task-" + unknown);
    for (String id :
        Stream.concat(strangers.stream(), Stream.of("_davit-id-" + unknown, idOf(drifted)))
            .toList()) {
      RIG.consul.must("PUT", "agent/service/register", "{'ID': '" + id + "', 'Name': 'x'}");
    }

    restartWith(RIG.settings());

    Set<String> expected = new HashSet<>(strangers);
    expected.addAll(List.of(idOf(kept), idOf(drifted)));
    patiently().untilAsserted(() -> assertThat(ids()).isEqualTo(expected));
    awaitTwoPasses();
    assertThat(RIG.read("agent/services").block(idOf(drifted)).texts("Tags")).containsExactly("a");
    assertThat(status(kept.checks().getFirst())).isEqualTo("critical");
  }

  @Test
  void anOperatorsTagsAndMaintenanceStand() throws Exception {
    Registration wish =
        with(owner(), "{'name': 'a', 'tags': ['job'], 'enable_tag_override': true}");
    plugin.register(wish);
    RIG.consul.must(
        "PUT",
        "agent/service/register",
        """
        {'ID': '%s', 'Name': 'a', 'Tags': ['operator'], 'EnableTagOverride': true, 'Port': 80,
         'Address': '127.0.0.1', 'Meta': {'external-source': 'davit'}}"""
            .formatted(idOf(wish)));
    RIG.consul.must("PUT", "agent/service/maintenance/" + idOf(wish) + "?enable=true", "");
    RIG.calls.clear();

    awaitTwoPasses();
    assertThat(writes()).isEmpty();
  }

  @Test
  void h15OneBadEntryBlocksNoOther() throws Exception {
    Registration stuck = with(owner(), "{'name': 'stuck'}");
    Registration other = with(owner(), "{'name': 'other'}");
    plugin.register(stuck);
    plugin.register(other);
    RIG.failing = call -> call.contains("deregister") && call.contains("stuck");
    Registration mixed = owner();
    Service good = service(mixed, "{'name': 'good'}");
    Service bad = service(mixed, "{'name': 'bad', 'meta': {'no spaces': 'v'}}");

    assertThatThrownBy(() -> plugin.register(stuck.withServices(List.of())))
        .hasMessageContaining("500");
    assertThatThrownBy(() -> plugin.register(mixed.withServices(List.of(bad, good))))
        .hasMessageContaining("no spaces");
    plugin.register(other.withServices(List.of()));
    assertThat(ids()).containsOnly(idOf(stuck), "_davit-id-" + good.id());

    // Nobody asks again, and the debt outlives the plugin.
    restartWith(RIG.settings());
    RIG.failing = _ -> false;
    patiently().untilAsserted(() -> assertThat(ids()).containsOnly("_davit-id-" + good.id()));
    plugin.register(mixed);
    patiently().untilAsserted(() -> assertThat(state.resolve("registrations")).isEmptyDirectory());
  }

  @Test
  void aNamespaceGoesWithEachCallAndAMoveLeavesTheOldOne() throws Exception {
    Registration wish =
        with(owner(), "{'name': 'a'}", SCRIPT).withProviderBlock(json("{'namespace': 'a b'}"));
    plugin.register(wish);
    plugin.report(CheckResult.of(wish.checks().getFirst().id(), "passing", ""));
    assertThat(writes()).hasSize(2).allMatch(call -> call.contains("?ns=a%20b "));

    plugin.register(wish.withProviderBlock(json("{'namespace': 'default'}")));
    assertThat(writes())
        .anyMatch(call -> call.matches("PUT agent/service/deregister/.*\\?ns=a%20b "));
    assertThat(RIG.calls).noneMatch(call -> call.contains("ns=default"));
  }

  @Test
  void itSpeaksTlsWithACertificateAndSaysWhatIsRefused() throws Exception {
    Data tls =
        RIG.settings()
            .with("address", "https://127.0.0.1:" + RIG.httpsPort)
            .with("ca_file", RIG.folder + "/consul-agent-ca.pem");
    Registration wish = with(owner(), "{'name': 'a'}");
    restartWith(tls);
    assertThatThrownBy(() -> plugin.register(wish)).hasMessageContaining("cannot be reached");

    Data mutual =
        tls.with("cert_file", RIG.folder + "/dc1-cli-consul-0.pem")
            .with("key_file", RIG.folder + "/dc1-cli-consul-0-key.pem");
    restartWith(mutual.with("token", "hunter2"));
    assertThatThrownBy(() -> plugin.register(wish))
        .hasMessageContaining("403")
        .hasMessageNotContaining("hunter2");

    restartWith(mutual);
    patiently().untilAsserted(() -> assertThat(ids()).containsOnly(idOf(wish)));
  }

  @Test
  void aConsulThatIsNotConfiguredMustBeFound() throws Exception {
    Map<String, String> nowhere = Map.of("CONSUL_HTTP_ADDR", "unix://" + state.resolve("none"));
    Map<String, String> there = Map.of("CONSUL_HTTP_ADDR", RIG.consul.address());

    assertThat(absence(Data.EMPTY, nowhere).orElseThrow())
        .contains("no Consul is configured or found");
    assertThat(absence(Data.EMPTY, there)).isEmpty();
    assertThat(absence(json("{'enabled': false}"), there).orElseThrow())
        .contains("enabled = false");
    assertThat(absence(Data.EMPTY.with("address", "unix://" + state.resolve("none")), there))
        .isEmpty();
  }

  private Optional<String> absence(Data settings, Map<String, String> environment)
      throws Exception {
    Consul consul = new Consul(Settings.read(settings, environment));
    return new Registry(node, consul, state.resolve("other")).absence();
  }

  @Test
  void wrongSettingsAreNamed() {
    Map.of(
            "{'address': 'ftp://x'}", "address must be",
            "{'address': 'x:70000'}", "address must be",
            "{'grpc_address': 'a b'}", "grpc_address must be",
            "{'name': 'other'}", "one Consul",
            "{'cert_file': '/dev/null'}", "go together",
            "{'timeout': 'soon'}", "timeout must be a duration",
            "{'allow_unauthenticated': false}", "is refused")
        .forEach(
            (block, message) ->
                assertThatThrownBy(() -> Settings.read(json(block), Map.of()))
                    .hasMessageContaining(message));
  }
}
