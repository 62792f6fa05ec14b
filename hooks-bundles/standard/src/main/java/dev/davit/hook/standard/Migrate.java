package dev.davit.hook.standard;

import dev.davit.api.Allocation;
import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.extension.Peer;
import dev.davit.api.files.Directory;
import dev.davit.api.hook.AllocationContext;
import dev.davit.api.hook.AllocationHook;
import dev.davit.api.hook.AllocationHookFactory;
import dev.davit.api.hook.Stage;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** Gives an allocation with a sticky disk the data of the one that it replaces. */
@Component(service = AllocationHookFactory.class)
public final class Migrate implements AllocationHookFactory, Peer {
  private volatile @Nullable PluginContext node;

  @Override
  public String name() {
    return "migrate";
  }

  @Override
  public Stage stage() {
    return Stage.DIRECTORIES;
  }

  @Override
  public Set<String> after() {
    return Set.of("allocdir");
  }

  @Override
  public void start(PluginContext context) {
    node = context;
  }

  @Override
  public boolean appliesTo(Allocation allocation) {
    return !allocation.previousId().isEmpty() && allocation.group().hasStickyDisk();
  }

  @Override
  public AllocationHook create(AllocationContext context) {
    return new Migration(node(), context);
  }

  @Override
  public void send(Data request, OutputStream out) throws IOException, PluginException {
    Directory folder =
        node()
            .allocationDirectory(request.text("allocation"))
            .orElseThrow(() -> PluginException.fatal(Migration.GONE));
    Parcel.pack(folder, request.texts("folders"), out);
  }

  private PluginContext node() {
    return Objects.requireNonNull(node, "migrate has not been started");
  }
}
