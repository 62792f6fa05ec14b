package dev.davit.hook.consul;

import static dev.davit.hook.consul.Rig.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.data.Data;
import dev.davit.api.hook.AllocationHookFactory;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.api.services.Registration;
import dev.davit.api.services.Service;
import dev.davit.hook.consul.client.Names;
import dev.davit.hook.consul.client.Settings;
import dev.davit.hook.consul.client.Uplink;
import dev.davit.hook.consul.connect.ConnectNative;
import dev.davit.hook.consul.connect.ConsulSockets;
import dev.davit.hook.consul.connect.EnvoyBootstrap;
import dev.davit.hook.consul.connect.EnvoyVersion;
import dev.davit.hook.consul.connect.ServiceIdentity;
import dev.davit.testkit.AllocationHookContract;
import dev.davit.testkit.FakeHookContext;
import dev.davit.testkit.FakePluginContext;
import dev.davit.testkit.TaskHookContract;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.extension.RegisterExtension;

class ContractsTest {
  @RegisterExtension static final Rig RIG = new Rig(false);

  private static final Data SERVICE =
      json(
          """
          {'name': 'api', 'connect': {'sidecar_task': {'config': {}}, 'sidecar_service':
           {'proxy': {'upstreams': [{'destination_name': 'db', 'local_bind_port': 5432}]}}}}""");

  private final Uplink uplink = new Uplink();

  /** Makes the task the proxy of a service, which it gives as it is registered. */
  private Service mesh(FakePluginContext node, FakeHookContext context) throws Exception {
    node.settings(RIG.settings().with("program", "no-such-consul"));
    uplink.use(Settings.read(node.settings(), Map.of()));
    Files.createDirectories(context.allocationDirectory().path().resolve("alloc/tmp"));
    context
        .with("kind", "connect-proxy:api")
        .withGroup("service", List.of(SERVICE))
        .withGroup("network", List.of(json("{'mode': 'bridge'}")));
    Service service = Service.of(context.allocation().id() + "-g", SERVICE, "", 0, List.of());
    context.share(
        Registration.OF_GROUP,
        Registration.ofGroup(context.allocation()).withServices(List.of(service)));
    return service;
  }

  abstract class OfAProxy extends TaskHookContract {
    @Override
    protected void arrange(FakePluginContext node, FakeHookContext context) throws Exception {
      String id = new Names(node.node().id()).ofProxy(mesh(node, context));
      RIG.consul.must("PUT", "agent/service/register", "{'ID': '" + id + "', 'Name': 'proxy'}");
    }
  }

  @Nested
  class OfUpstreamVariables extends OfAProxy {
    @Override
    protected TaskHookFactory newFactory() {
      return new ConsulPlugin(uplink);
    }
  }

  @Nested
  class OfServiceIdentity extends OfAProxy {
    @Override
    protected TaskHookFactory newFactory() {
      return new ServiceIdentity(uplink);
    }

    @Override
    protected List<String> effects() throws Exception {
      return json("{\"all\": " + RIG.consul.must("GET", "acl/tokens", "") + "}")
          .blocks("all")
          .stream()
          .filter(token -> token.text("Description").contains(context().allocation().id()))
          .map(token -> token.text("AccessorID"))
          .toList();
    }

    @Override
    protected void assertUndone() throws Exception {
      assertThat(effects()).isEmpty();
    }
  }

  @Nested
  class OfEnvoyVersion extends OfAProxy {
    @Override
    protected TaskHookFactory newFactory() {
      return new EnvoyVersion(uplink);
    }
  }

  @Nested
  class OfEnvoyBootstrap extends OfAProxy {
    @Override
    protected TaskHookFactory newFactory() {
      return new EnvoyBootstrap(uplink);
    }
  }

  @Nested
  class OfConnectNative extends OfAProxy {
    @Override
    protected TaskHookFactory newFactory() {
      return new ConnectNative(uplink);
    }
  }

  @Nested
  class OfSockets extends AllocationHookContract {
    @Override
    protected AllocationHookFactory newFactory() {
      return new ConsulSockets(uplink);
    }

    @Override
    protected void arrange(FakePluginContext node, FakeHookContext context) throws Exception {
      mesh(node, context);
    }

    /** Only their names, since a successor has to listen anew. */
    @Override
    protected Object effects() throws Exception {
      try (Stream<Path> files = Files.walk(context().allocationDirectory().path())) {
        return files.sorted().toList();
      }
    }
  }
}
