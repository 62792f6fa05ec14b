package dev.davit.hook.network;

import dev.davit.api.Allocation;
import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.hook.AllocationContext;
import dev.davit.api.hook.AllocationHook;
import dev.davit.api.hook.AllocationHookFactory;
import dev.davit.api.hook.Stage;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.api.job.Network;
import dev.davit.api.job.Task;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** The network hook: it wraps an allocation, and each task that joins the allocation's network. */
@Component(service = {AllocationHookFactory.class, TaskHookFactory.class})
public final class NetworkPlugin implements AllocationHookFactory, TaskHookFactory {
  private volatile @Nullable Networks networks;

  @Override
  public String name() {
    return "network";
  }

  @Override
  public Stage stage() {
    return Stage.RESOURCES;
  }

  @Override
  public Set<String> after() {
    return Set.of("migrate");
  }

  @Override
  public Set<String> before() {
    return Set.of("csi", "group-services");
  }

  @Override
  public void start(PluginContext context) throws IOException, PluginException {
    Settings settings = new Settings(context.settings());
    new Survey(context, settings).begin();
    networks = new Networks(context, settings);
  }

  @Override
  public void recovered() throws IOException {
    networks().sweep();
  }

  @Override
  public boolean appliesTo(Allocation allocation) {
    List<Network> asked = allocation.group().networks();
    return isIsolated(allocation) || (!asked.isEmpty() && asked.getFirst().data().has("dns"));
  }

  @Override
  public boolean appliesTo(Allocation allocation, Task task) {
    return isIsolated(allocation);
  }

  static boolean isIsolated(Allocation allocation) {
    List<Network> asked = allocation.group().networks();
    return !asked.isEmpty() && !asked.getFirst().mode().equals(Network.HOST);
  }

  @Override
  public AllocationHook create(AllocationContext context) {
    return new GroupHook(context, networks());
  }

  @Override
  public TaskHook create(TaskContext context) {
    return new MemberHook(context, networks());
  }

  private Networks networks() {
    return Objects.requireNonNull(networks, "the network hook has not been started");
  }
}
