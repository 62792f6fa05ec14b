package dev.davit.hook.csi;

import static dev.davit.hook.csi.Site.WRITER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.data.Data;
import dev.davit.api.hook.AllocationHookFactory;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.testkit.AllocationHookContract;
import dev.davit.testkit.FakeHookContext;
import dev.davit.testkit.FakePluginContext;
import dev.davit.testkit.TaskHookContract;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Nested;

class ContractsTest extends OnASite {
  @Nested
  class OfAClaim extends AllocationHookContract {
    private Catalog catalog;

    @Override
    protected AllocationHookFactory newFactory() {
      return new Csi();
    }

    /** The contract's node uses the plugin of the site's. */
    @Override
    protected void arrange(FakePluginContext node, FakeHookContext allocation) throws Exception {
      Host host = site.add("one", "monolith");
      host.create(Site.request("db", WRITER));
      node.settings(host.context().settings());
      node.cluster().putNode(node.node().id(), false);
      catalog = new Catalog(node.records(), node.cluster());
      Optional<CsiVolume> volume = site.catalog.volume(Site.id("db"));
      catalog.update(Site.id("db"), _ -> volume);
      allocation.volumes().add(Site.block("db", WRITER));
    }

    @Override
    protected Object effects() throws Exception {
      return site.calls();
    }

    @Override
    protected void assertUndone() throws Exception {
      assertThat(catalog.volumes().getFirst().claims()).isEmpty();
      assertThat(site.isAttached("db", "one")).isFalse();
      assertThat(MountTable.holdsMounts(node().stateDirectory())).isFalse();
    }
  }

  @Nested
  class OfAPluginsTask extends TaskHookContract {
    @Override
    protected TaskHookFactory newFactory() {
      return new PluginTasks();
    }

    @Override
    protected void arrange(FakePluginContext node, FakeHookContext task) throws Exception {
      Host host = site.add("one", "monolith");
      host.context().allocations().add(task.allocation().id());
      node.offer(Csi.NAME, host.csi());
      task.with(
          PluginTasks.BLOCK,
          Data.of(Map.of("id", "own", "type", "node", "health_timeout", Duration.ofHours(1))));
    }

    @Override
    protected Object effects() throws Exception {
      return List.of(site.mounts(), Files.getLastModifiedTime(site.root.resolve("one/endpoints")));
    }

    @Override
    protected void assertUndone() throws Exception {
      assertThat(site.catalog.instances("own")).isEmpty();
      site.assertNothingIsLeft();
    }
  }
}
