package dev.davit.api;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;

/** A device that a task holds until its allocation has ended. A {@linkplain View plain value}. */
public final class AssignedDevice extends View {
  public AssignedDevice(Data data) {
    super(data);
  }

  public static AssignedDevice of(String provider, Device device, String task) {
    return new AssignedDevice(
        device.data().toBuilder()
            .put("attributes", null)
            .put("provider", provider)
            .put("task", task)
            .build());
  }

  /** The name of the plugin that offers it. */
  public String provider() {
    return data().text("provider");
  }

  /** Without its attributes. */
  public Device device() {
    return new Device(data().with("provider", null).with("task", null));
  }

  public String task() {
    return data().text("task");
  }
}
