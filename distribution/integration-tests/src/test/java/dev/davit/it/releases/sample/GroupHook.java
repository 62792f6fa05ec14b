package dev.davit.it.releases.sample;

import dev.davit.api.Allocation;
import dev.davit.api.cluster.Placement;
import dev.davit.api.cluster.PlacementFilter;
import dev.davit.api.data.Data;
import dev.davit.api.data.SharedKey;
import dev.davit.api.data.View;
import dev.davit.api.hook.AllocationContext;
import dev.davit.api.hook.AllocationHook;
import dev.davit.api.hook.AllocationHookFactory;
import dev.davit.api.hook.Stage;
import java.util.Map;
import java.util.UUID;

/** Makes up a mark for each allocation, once, and shares it with the tasks. */
public final class GroupHook implements AllocationHookFactory, PlacementFilter {
  static final SharedKey<Mark> MARK = SharedKey.of("sample.mark", Mark::new);

  static final class Mark extends View {
    Mark(Data data) {
      super(data);
    }
  }

  @Override
  public String name() {
    return "sample-group";
  }

  @Override
  public Stage stage() {
    return Stage.RESOURCES;
  }

  @Override
  public Map<String, String> refusals(Placement placement) {
    return Map.of();
  }

  @Override
  public boolean appliesTo(Allocation allocation) {
    return allocation.group().hookConfig(name()).isPresent();
  }

  @Override
  public AllocationHook create(AllocationContext context) {
    return new AllocationHook() {
      @Override
      public void prerun() throws InterruptedException {
        if (context.state().isEmpty()) {
          context.save(Data.of(Map.of("mark", UUID.randomUUID().toString())));
          context.share(MARK, new Mark(context.state()));
        }
        context.reportCheck("marked", true);
      }
    };
  }
}
