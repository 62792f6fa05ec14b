package dev.davit.api.extension;

import dev.davit.api.Device;
import dev.davit.api.hook.Contribution;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Offers devices to tasks. It lists them with {@link dev.davit.api.PluginContext#reportDevices},
 * placement chooses among them, and the devices hook then asks how to hand them over.
 *
 * <p>Threads and deadlines are an {@link Extension}'s. Tasks keep their devices through a swap, and
 * the successor lists them again when it starts.
 */
@ConsumerType
public interface DeviceProvider extends Extension {
  /**
   * The device nodes, mounts and variables through which a task uses these devices. Asked before
   * each of its starts.
   */
  Contribution reserve(List<Device> devices) throws Exception;
}
