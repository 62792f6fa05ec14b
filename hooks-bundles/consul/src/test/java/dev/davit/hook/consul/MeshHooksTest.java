package dev.davit.hook.consul;

import static dev.davit.hook.consul.Rig.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.AssignedPort;
import dev.davit.api.data.Data;
import dev.davit.api.files.PinnedFolder;
import dev.davit.api.hook.AllocationHook;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.api.services.Check;
import dev.davit.api.services.CheckResult;
import dev.davit.api.services.Registration;
import dev.davit.api.services.Service;
import dev.davit.hook.consul.client.Settings;
import dev.davit.hook.consul.client.Uplink;
import dev.davit.hook.consul.connect.ConnectNative;
import dev.davit.hook.consul.connect.ConsulSockets;
import dev.davit.hook.consul.connect.EnvoyBootstrap;
import dev.davit.hook.consul.connect.EnvoyVersion;
import dev.davit.hook.consul.connect.ServiceIdentity;
import dev.davit.testing.Programs;
import dev.davit.testkit.FakeHookContext;
import dev.davit.testkit.FakePluginContext;
import dev.davit.wire.Endpoint;
import dev.davit.wire.Http;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class MeshHooksTest {
  @RegisterExtension static final Rig RIG = new Rig(false);

  private final Uplink uplink = new Uplink();
  private final ConsulPlugin plugin = new ConsulPlugin(uplink);
  @TempDir private Path folder;

  /** Consul connects to it, so it is one of the test's own. */
  private final int proxyPort = URI.create(RIG.consul.address()).getPort();

  private FakePluginContext node;
  private FakeHookContext task;
  private Registration registration;

  private void prepare(Data settings, String config) throws Exception {
    node = new FakePluginContext(folder.resolve("state"));
    node.settings(settings);
    plugin.start(node);
    Data service =
        json(
            """
            {'name': 'api', 'port': 'http', 'tags': ['t'], 'connect': {'sidecar_task': {'config': {}},
             'sidecar_service': {'proxy': {'config': {%s},
              'upstreams': [{'destination_name': 'my-db', 'local_bind_port': 5432, 'config': {'connect_timeout_ms': 1000}}]}}}}"""
                .formatted(config));
    Path allocation = folder.resolve(UUID.randomUUID().toString());
    Files.createDirectories(allocation.resolve("web/secrets"));
    Files.createDirectories(allocation.resolve("alloc/tmp"));
    task =
        new FakeHookContext(allocation)
            .with("kind", "connect-proxy:api")
            .withGroup("service", List.of(service))
            .withGroup("network", List.of(json("{'mode': 'bridge'}")));
    task.variables().putAll(Map.of("NOMAD_ALLOC_DIR", "/alloc", "NOMAD_SECRETS_DIR", "/secrets"));
    task.ports().add(AssignedPort.of("http", "127.0.0.1", 20_001).mappedTo(8080));
    task.ports().add(AssignedPort.of("connect-proxy-api", "127.0.0.1", proxyPort));
    registration =
        Registration.ofGroup(task.allocation())
            .withServices(
                List.of(
                    Service.of(
                        task.allocation().id() + "-g", service, "127.0.0.1", 20_001, List.of())));
    plugin.register(registration);
    task.share(Registration.OF_GROUP, registration);
  }

  @AfterEach
  void end() throws Exception {
    task.endThreads();
    node.endThreads();
  }

  private TaskHook hook(TaskHookFactory factory) throws Exception {
    factory.start(node);
    assertThat(factory.appliesTo(task.allocation(), task.task())).isTrue();
    return factory.create(task);
  }

  private String secret(String name) throws IOException {
    return Files.readString(task.taskDirectory().path().resolve("secrets/" + name));
  }

  private Data withoutProgram() {
    return RIG.settings().with("program", "no-such-consul");
  }

  @Test
  void theBootstrapIsWhatConsulsOwnCommandWrites() throws Exception {
    prepare(withoutProgram(), "");
    hook(new ServiceIdentity(uplink)).prestart();
    String id = hook(new EnvoyBootstrap(uplink)).prestart().variables().get("CONSUL_PROXY_ID");
    Data own = json(secret("envoy_bootstrap.json"));

    Data theirs =
        json(
            RIG.run(
                "connect",
                "envoy",
                "-bootstrap",
                "-http-addr=" + RIG.consul.address(),
                "-token=" + secret("si_token"),
                "-proxy-id=" + id,
                "-admin-bind=127.0.0.2:19000",
                "-grpc-addr=unix:///alloc/tmp/consul_grpc.sock"));
    Data node = theirs.block("node");
    assertThat(own)
        .isEqualTo(
            theirs
                .with("stats_config", null)
                .with("layered_runtime", null)
                .with(
                    "node",
                    node.with("metadata", node.block("metadata").with("envoy_version", null))));

    uplink.use(
        Settings.read(RIG.settings().with("program", Programs.CONSUL.path().toString()), Map.of()));
    hook(new EnvoyBootstrap(uplink)).prestart();
    assertThat(json(secret("envoy_bootstrap.json"))).isEqualTo(theirs);
  }

  @Test
  void anOptionOfTheBootstrapNeedsTheProgram() throws Exception {
    prepare(withoutProgram(), "'envoy_prometheus_bind_addr': '127.0.0.1:9102'");

    assertThatThrownBy(() -> hook(new EnvoyBootstrap(uplink)).prestart())
        .hasMessageContainingAll("envoy_prometheus_bind_addr", "consul { program }");
  }

  @Test
  void theProxyIsRegisteredOnceAndGoesWithItsService() throws Exception {
    prepare(RIG.settings(), "");
    String id = "_davit-id-" + task.allocation().id() + "-g-sidecar-proxy";

    Data proxy = RIG.read("agent/service/" + id);
    assertThat(proxy.number("Port")).isEqualTo(proxyPort);
    assertThat(proxy.texts("Tags")).containsExactly("t");
    assertThat(proxy.block("Proxy").number("LocalServicePort")).isEqualTo(8080);
    Check listening = plugin.addedChecks(registration.services().getFirst()).getFirst();
    assertThat(plugin.awaitChecks(registration, List.of()))
        .extracting(CheckResult::checkId)
        .containsExactly(listening.id());
    RIG.calls.clear();
    plugin.register(registration);
    assertThat(RIG.calls).noneMatch(call -> call.startsWith("PUT"));

    Service service = registration.services().getFirst();
    Data connect = json("{'sidecar_service': {'disable_default_tcp_check': true}}");
    assertThat(
            plugin.addedChecks(
                Service.of(
                    service.id(), service.block().with("connect", connect), "", 0, List.of())))
        .isEmpty();

    plugin.register(registration.withServices(List.of()));
    assertThat(RIG.read("agent/services").keys())
        .noneMatch(each -> each.contains(task.allocation().id()));
  }

  @Test
  void aTokenIsMadeOnceAndRevokedEvenTwice() throws Exception {
    prepare(RIG.settings(), "");
    hook(new ServiceIdentity(uplink)).prestart();
    String token = secret("si_token");
    hook(new ServiceIdentity(uplink)).prestart();
    assertThat(secret("si_token")).isEqualTo(token);
    Data made = json(RIG.consul.call("GET", "acl/token/self", "", token).body());
    assertThat(made.blocks("ServiceIdentities")).containsExactly(json("{'ServiceName': 'api'}"));
    assertThat(hook(new ConnectNative(uplink)).prestart().variables())
        .isEqualTo(
            Map.of(
                "CONSUL_HTTP_TOKEN",
                token,
                "CONSUL_HTTP_ADDR",
                "unix:///alloc/tmp/consul_http.sock"));

    Data beforeStop = task.state();
    hook(new ServiceIdentity(uplink)).stop();
    assertThat(RIG.consul.call("GET", "acl/token/self", "", token).statusCode()).isEqualTo(403);
    task.save(beforeStop);
    hook(new ServiceIdentity(uplink)).stop();
    assertThat(task.state()).isEqualTo(Data.EMPTY);
  }

  @Test
  void tasksLearnOfUpstreamsAndOfEnvoysVersion() throws Exception {
    prepare(RIG.settings(), "");

    assertThat(plugin.create(task).prestart().variables())
        .containsEntry("NOMAD_UPSTREAM_ADDR_my_db", "127.0.0.1:5432")
        .containsEntry("NOMAD_UPSTREAM_PORT_my-db", "5432");
    assertThat(hook(new EnvoyVersion(uplink)).prestart().variables())
        .containsEntry("meta.connect.sidecar_image", "docker.io/envoyproxy/envoy:v1.13.0");
  }

  @Test
  void aDetachEndsTheConnectionsThatAreOpen() throws Exception {
    prepare(RIG.settings(), "");
    AllocationHook hook = new ConsulSockets(uplink).create(task);
    hook.prerun();

    try (PinnedFolder tmp = task.allocationDirectory().pin("alloc/tmp");
        SocketChannel http = Endpoint.unix(tmp.path().resolve("consul_http.sock")).connect()) {
      http.write(UTF_8.encode("GET /v1/status/leader HTTP/1.1\r\nHost: consul\r\n\r\n"));
      assertThat(http.read(ByteBuffer.allocate(1))).isOne();
      hook.detach();
      http.configureBlocking(false);
      Rig.patiently().until(() -> http.read(ByteBuffer.allocate(4096)) < 0);
    }
  }

  @Test
  void theSocketsLeadToConsulAndReplaceALinkWithoutFollowingIt() throws Exception {
    prepare(RIG.settings(), "");
    Path marker = Files.writeString(folder.resolve("marker"), "untouched");
    Files.createSymbolicLink(
        task.allocationDirectory().path().resolve("alloc/tmp/consul_http.sock"), marker);
    AllocationHook first = new ConsulSockets(uplink).create(task);
    first.prerun();
    first.detach();
    AllocationHook second = new ConsulSockets(uplink).create(task);
    second.resume();

    try (PinnedFolder tmp = task.allocationDirectory().pin("alloc/tmp")) {
      Endpoint http = Endpoint.unix(tmp.path().resolve("consul_http.sock"));
      Http.Request leader = new Http.Request("GET", "/v1/status/leader", Map.of(), new byte[0]);
      assertThat(Http.send(http, leader, Duration.ofSeconds(60), 100).status()).isEqualTo(200);
      try (SocketChannel grpc = Endpoint.unix(tmp.path().resolve("consul_grpc.sock")).connect()) {
        // An HTTP/2 server starts with a frame of the type SETTINGS.
        assertThat(Channels.newInputStream(grpc).readNBytes(4)[3]).isEqualTo((byte) 4);
      }
      second.postrun();
      Rig.patiently()
          .untilAsserted(
              () ->
                  assertThatThrownBy(() -> http.connect().close()).isInstanceOf(IOException.class));
    }
    assertThat(marker).hasContent("untouched");
  }
}
