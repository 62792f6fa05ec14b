package dev.davit.hook.network;

import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.files.Directory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What the node's group networks have in common.
 *
 * @param groups the hooks that stand for a network now, by allocation
 * @param turns by program
 */
record Networks(
    PluginContext node, Settings settings, Map<String, GroupHook> groups, Map<String, Lock> turns) {
  private static final Logger LOG = LoggerFactory.getLogger(Networks.class);

  Networks(PluginContext node, Settings settings) {
    this(node, settings, new ConcurrentHashMap<>(), new ConcurrentHashMap<>());
  }

  Connection connectionOf(String allocationId) {
    Site site = new Site(sites().resolve(allocationId), allocationId);
    return new Connection(
        site, new Programs(site, settings.cniPath(), turns), node.node().bootId());
  }

  /** Removes the networks of allocations that the node does not know. */
  void sweep() throws IOException {
    if (Files.isDirectory(sites())) {
      for (String id : Directory.of(sites()).list("")) {
        if (!node.knowsAllocation(id)) {
          node.spawn("sweep " + id, () -> remove(id));
        }
      }
    }
  }

  private void remove(String allocationId) throws InterruptedException {
    try {
      Connection leftover = connectionOf(allocationId);
      leftover.disconnect();
      leftover.forget();
    } catch (IOException | PluginException e) {
      LOG.warn(
          "The network of the unknown allocation {} stays until the next start: {}",
          allocationId,
          e.getMessage());
    }
  }

  private Path sites() {
    return node.stateDirectory().resolve("allocations");
  }
}
