package dev.davit.hook.network;

import dev.davit.api.HostNetwork;
import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.job.Network;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells placement which network modes and host networks this node offers. */
final class Survey {
  private static final Logger LOG = LoggerFactory.getLogger(Survey.class);
  private static final Duration INTERVAL = Duration.ofSeconds(15);

  private final PluginContext node;
  private final Settings settings;
  private final List<HostRange> ranges = new ArrayList<>();
  private Map<String, String> modes = Map.of();
  private List<HostNetwork> hostNetworks = List.of();

  Survey(PluginContext node, Settings settings) throws PluginException {
    this.node = node;
    this.settings = settings;
    for (var block : settings.hostNetworks().entrySet()) {
      ranges.add(HostRange.of(block.getKey(), block.getValue()));
    }
  }

  /** Interfaces and files come and go, but an agent that names none never looks again. */
  void begin() throws IOException {
    report();
    for (HostRange range : ranges) {
      if (range.find().isEmpty()) {
        LOG.warn("No interface has an address for host_network \"{}\" yet", range.name());
      }
    }
    if (!ranges.isEmpty() || Files.isDirectory(settings.configFolder())) {
      node.spawn("survey", this::keepReporting);
    }
  }

  private void keepReporting() throws InterruptedException {
    while (true) {
      Thread.sleep(INTERVAL);
      try {
        report();
      } catch (IOException e) {
        LOG.debug("Cannot look at the machine's networks: {}", e.getMessage());
      }
    }
  }

  private void report() throws IOException {
    Map<String, String> modesNow = modes();
    if (!modesNow.equals(modes)) {
      modes = modesNow;
      node.reportAttributes(modes);
    }
    List<HostNetwork> found = new ArrayList<>();
    for (HostRange range : ranges) {
      range.find().ifPresent(found::add);
    }
    if (!found.equals(hostNetworks)) {
      hostNetworks = found;
      node.reportHostNetworks(found);
    }
  }

  private Map<String, String> modes() throws IOException {
    Map<String, String> offered = new TreeMap<>();
    if (Files.getAttribute(Path.of("/proc/self"), "unix:uid").equals(0)) {
      offered.put(Network.attributeOf(Network.BRIDGE), "1");
      offered.put(Network.attributeOf(Network.NONE), "1");
      if (Files.isDirectory(settings.configFolder())) {
        for (String name : CniFiles.read(settings.configFolder()).names()) {
          offered.put(Network.attributeOf(Network.CNI + name), "1");
        }
      }
    }
    return offered;
  }
}
