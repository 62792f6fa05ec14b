package dev.davit.hook.services;

import dev.davit.api.Allocation;
import dev.davit.api.PluginContext;
import dev.davit.api.hook.AllocationContext;
import dev.davit.api.hook.AllocationHook;
import dev.davit.api.hook.AllocationHookFactory;
import dev.davit.api.hook.Stage;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** Lists a group's services, except while one of its tasks is restarted or the group stops. */
@Component(service = AllocationHookFactory.class)
public final class GroupServices implements AllocationHookFactory {
  private volatile @Nullable PluginContext node;

  @Override
  public String name() {
    return "group-services";
  }

  @Override
  public Stage stage() {
    return Stage.RUN;
  }

  @Override
  public void start(PluginContext context) {
    node = context;
  }

  @Override
  public boolean appliesTo(Allocation allocation) {
    return !allocation.group().data().blocks("service").isEmpty();
  }

  @Override
  public AllocationHook create(AllocationContext context) {
    return new GroupHook(context, Objects.requireNonNull(node));
  }
}
