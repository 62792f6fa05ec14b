package dev.davit.hook.consul.connect;

import dev.davit.api.Allocation;
import dev.davit.api.PluginException;
import dev.davit.api.hook.AllocationContext;
import dev.davit.api.hook.AllocationHook;
import dev.davit.api.hook.AllocationHookFactory;
import dev.davit.api.hook.Stage;
import dev.davit.api.job.Group;
import dev.davit.hook.consul.client.Address;
import dev.davit.hook.consul.client.ConsulException;
import dev.davit.hook.consul.client.Settings;
import dev.davit.hook.consul.client.Uplink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** Lets tasks that have a network of their own reach Consul, through sockets in alloc/tmp. */
@Component(service = AllocationHookFactory.class)
public final class ConsulSockets implements AllocationHookFactory {
  static final String GRPC = "consul_grpc.sock";
  static final String HTTP = "consul_http.sock";

  private final Uplink uplink;

  public ConsulSockets() {
    this(Uplink.OF_BUNDLE);
  }

  public ConsulSockets(Uplink uplink) {
    this.uplink = uplink;
  }

  @Override
  public String name() {
    return "consul-sockets";
  }

  @Override
  public Stage stage() {
    return Stage.RESOURCES;
  }

  @Override
  public boolean appliesTo(Allocation allocation) {
    Group group = allocation.group();
    return group.data().blocks("service").stream().anyMatch(service -> service.has("connect"))
        && Sidecars.hasOwnNetwork(group);
  }

  @Override
  public AllocationHook create(AllocationContext context) {
    return new Work(context, uplink, new ArrayList<>());
  }

  private record Work(AllocationContext context, Uplink uplink, List<SocketRelay> relays)
      implements AllocationHook {
    @Override
    public void prerun() throws IOException {
      detach();
      Group group = context.allocation().group();
      if (Sidecars.anyIn(group)) {
        relays.add(SocketRelay.open(context, GRPC, this::grpcAddress));
      }
      if (group.data().blocks("service").stream().anyMatch(Sidecars::callsConsul)) {
        relays.add(SocketRelay.open(context, HTTP, () -> enabled().address()));
      }
    }

    private Settings enabled() throws PluginException {
      Settings settings = uplink.settings();
      if (!settings.isEnabled()) {
        throw PluginException.fatal("the agent's consul block says enabled = false");
      }
      return settings;
    }

    private Address grpcAddress() throws PluginException, ConsulException, InterruptedException {
      Optional<Address> given = enabled().grpcAddress();
      return given.isPresent()
          ? given.get()
          : uplink
              .consul()
              .describe()
              .grpcAddress(uplink.settings())
              .orElseThrow(
                  () ->
                      PluginException.fatal(
                          "Consul names no gRPC port. Open one, or set consul { grpc_address }"));
    }

    @Override
    public void resume() throws IOException {
      prerun();
    }

    @Override
    public void postrun() throws IOException {
      detach();
    }

    @Override
    public void detach() throws IOException {
      while (!relays.isEmpty()) {
        relays.removeLast().close();
      }
    }
  }
}
