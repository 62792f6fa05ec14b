package dev.davit.hook.consul.connect;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.hook.Contribution;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.api.services.Service;
import dev.davit.hook.consul.client.Address;
import dev.davit.hook.consul.client.Call;
import dev.davit.hook.consul.client.Consul;
import dev.davit.hook.consul.client.ConsulAgent;
import dev.davit.hook.consul.client.Names;
import dev.davit.hook.consul.client.Settings;
import dev.davit.hook.consul.client.Uplink;
import dev.davit.wire.Http;
import dev.davit.wire.Json;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** Writes the file from which a proxy starts, once Consul knows the proxy. */
@Component(service = TaskHookFactory.class)
public final class EnvoyBootstrap extends MeshHookFactory {
  static final String FILE = "envoy_bootstrap.json";

  public EnvoyBootstrap() {
    this(Uplink.OF_BUNDLE);
  }

  public EnvoyBootstrap(Uplink uplink) {
    super("envoy-bootstrap", uplink);
  }

  @Override
  public Set<String> after() {
    return Set.of("envoy-version");
  }

  @Override
  boolean appliesTo(Data service) {
    return service.block("connect").has("sidecar_service");
  }

  @Override
  public TaskHook create(TaskContext task) {
    return new Work(member(task));
  }

  private record Work(Member member) implements TaskHook {
    private static final int FIRST_ADMIN_PORT = 19_000;

    @Override
    public Contribution prestart() throws PluginException, IOException, InterruptedException {
      Service service = member.registered();
      String id = new Names(member.node().id()).ofProxy(service);
      Call lookUp = Call.get("agent/service/" + Http.encode(id)).in(member.scope());
      Data proxy =
          member.patiently("the proxy's registration", consul -> consul.send(lookUp)).object();
      ConsulAgent agent = member.patiently("Consul's version", Consul::describe);
      // The group's proxies share one network.
      int adminPort = FIRST_ADMIN_PORT + member.group().tasks().indexOf(member.context().task());
      Bootstrap bootstrap =
          new Bootstrap(
              id,
              service.name(),
              member.scope(),
              new Address("127.0.0.2", adminPort, false),
              member.socket(ConsulSockets.GRPC),
              member.token());
      Settings settings = member.uplink().settings();
      Optional<BootstrapCommand> command = BootstrapCommand.find(settings, System.getenv());
      member.writeSecret(
          FILE,
          command.isPresent()
              ? command.get().run(bootstrap, agent)
              : Json.write(bootstrap.build(settings, agent, proxy.block("Proxy").block("Config"))));
      return Contribution.builder()
          .variable("CONSUL_PROXY_ID", id)
          .variable(
              "NOMAD_ENVOY_ADMIN_ADDR_" + service.name().replaceAll("\\W", "_"),
              bootstrap.admin().toString())
          .doneUntilReboot()
          .build();
    }
  }
}
