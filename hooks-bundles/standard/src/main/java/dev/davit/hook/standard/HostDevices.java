package dev.davit.hook.standard;

import dev.davit.api.Device;
import dev.davit.api.Plugin;
import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Mount;
import dev.davit.api.extension.DeviceProvider;
import dev.davit.api.hook.Contribution;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.osgi.service.component.annotations.Component;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Offers the device nodes that the agent's configuration lists. A device's id is its path. */
@Component(service = Plugin.class)
public final class HostDevices implements Plugin, DeviceProvider {
  private static final Logger LOG = LoggerFactory.getLogger(HostDevices.class);

  /** The block that lists each path. */
  private volatile Map<String, Data> listed = Map.of();

  @Override
  public String name() {
    return "host-devices";
  }

  @Override
  public void start(PluginContext context) {
    Map<String, Data> byPath = new LinkedHashMap<>();
    List<Device> offered = new ArrayList<>();
    Data blocks = context.settings().block("host_device");
    for (String kind : blocks.keys()) {
      Data block = blocks.block(kind);
      String[] parts = kind.split("/", 3);
      if (parts.length < 3) {
        LOG.warn("host_device \"{}\" is left out: name it VENDOR/TYPE/MODEL", kind);
        continue;
      }
      for (String path : block.texts("paths")) {
        if (byPath.putIfAbsent(path, block) != null) {
          LOG.warn("host_device \"{}\": {} is listed twice, and counts once", kind, path);
        } else if (!Files.exists(Path.of(path))) {
          LOG.warn("host_device \"{}\": there is no {}, so it is not offered", kind, path);
        } else {
          offered.add(
              Device.of(parts[0], parts[1], parts[2], path)
                  .withAttributes(block.textMap("attributes")));
        }
      }
    }
    listed = byPath;
    if (!offered.isEmpty()) {
      context.reportDevices(offered);
    }
  }

  @Override
  public Contribution reserve(List<Device> devices) throws PluginException {
    Contribution.Builder given = Contribution.builder();
    for (Device device : devices) {
      Data block = listed.get(device.id());
      if (block == null) {
        throw PluginException.fatal(
            "the agent's configuration no longer lists the device " + device.id());
      }
      Path path = Path.of(device.id());
      if (!Files.exists(path)) {
        throw PluginException.recoverable("the device " + path + " is missing");
      }
      Mount node = Mount.of(path, device.id());
      given.device(block.flag("read_only") ? node.readOnly() : node);
    }
    List<String> paths = devices.stream().map(Device::id).toList();
    return given.variable("DAVIT_DEVICES", String.join(",", paths)).build();
  }
}
