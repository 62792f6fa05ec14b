package dev.davit.hook.csi;

import dev.davit.api.Allocation;
import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.cluster.Placement;
import dev.davit.api.cluster.PlacementFilter;
import dev.davit.api.data.Data;
import dev.davit.api.extension.Peer;
import dev.davit.api.hook.AllocationContext;
import dev.davit.api.hook.AllocationHook;
import dev.davit.api.hook.AllocationHookFactory;
import dev.davit.api.hook.Stage;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import dev.davit.api.http.WhileStarted;
import dev.davit.api.job.Group;
import dev.davit.api.job.Volume;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** The csi hook, with its routes and its say in placement. It is idle until something uses it. */
@Component(service = {AllocationHookFactory.class, PlacementFilter.class, RouteProvider.class})
public final class Csi implements AllocationHookFactory, PlacementFilter, RouteProvider, Peer {
  static final String NAME = "csi";

  private final WhileStarted<Csi> forRoutes = new WhileStarted<>(NAME);
  private @Nullable PluginContext context;
  private @Nullable Storage storage;
  private boolean recovered;

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Stage stage() {
    return Stage.RESOURCES;
  }

  @Override
  public Set<String> after() {
    return Set.of("network");
  }

  @Override
  public synchronized void start(PluginContext started) throws IOException, PluginException {
    context = started;
    if (!started.settings().isEmpty()
        || Files.exists(started.stateDirectory().resolve("endpoints"))) {
      storage(); // Wrong settings and unreadable state refuse the start.
    }
    forRoutes.set(this);
  }

  @Override
  public synchronized void recovered() {
    recovered = true;
    if (storage != null) {
      storage.begin();
    }
  }

  @Override
  public synchronized void detach() {
    forRoutes.clear();
    context = null;
    recovered = false;
    if (storage != null) {
      storage.close();
      storage = null;
    }
  }

  synchronized Storage storage() throws IOException, PluginException {
    if (context == null) {
      throw PluginException.recoverable("the hook \"csi\" is not running");
    }
    if (storage == null) {
      storage = new Storage(context);
      if (recovered) {
        storage.begin();
      }
    }
    return storage;
  }

  @Override
  public boolean appliesTo(Allocation allocation) {
    return !volumesOf(allocation.group()).isEmpty();
  }

  static List<Volume> volumesOf(Group group) {
    return group.volumes().stream().filter(volume -> volume.type().equals(NAME)).toList();
  }

  @Override
  public AllocationHook create(AllocationContext allocation) {
    return new ClaimHook(this, allocation);
  }

  @Override
  public Map<String, String> refusals(Placement placement) throws IOException, PluginException {
    return new Fitness(storage().catalog, placement).refusals();
  }

  @Override
  public List<Route> routes() {
    return new Routes(forRoutes).all();
  }

  @Override
  public Data answer(Data request) throws IOException, InterruptedException, PluginException {
    return storage().answer(request);
  }
}
