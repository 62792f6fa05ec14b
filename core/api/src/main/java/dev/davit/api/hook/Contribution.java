package dev.davit.api.hook;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import dev.davit.api.driver.Mount;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a prestart hook gives to a task. It replaces what the same hook gave before. A {@linkplain
 * View plain value}.
 */
public final class Contribution extends View {
  public static final Contribution NONE = new Contribution(Data.EMPTY);

  public Contribution(Data data) {
    super(data);
  }

  public static Builder builder() {
    return new Builder();
  }

  public Map<String, String> variables() {
    return data().textMap("variables");
  }

  public List<Mount> mounts() {
    return data().blocks("mounts").stream().map(Mount::new).toList();
  }

  public List<Mount> devices() {
    return data().blocks("devices").stream().map(Mount::new).toList();
  }

  public boolean isDoneUntilReboot() {
    return data().text("done").equals("until_reboot");
  }

  public boolean isDoneForGood() {
    return data().text("done").equals("for_good");
  }

  /** Collects a contribution. */
  public static final class Builder {
    private final Map<String, String> variables = new LinkedHashMap<>();
    private final List<Data> mounts = new ArrayList<>();
    private final List<Data> devices = new ArrayList<>();
    private @Nullable String done;

    private Builder() {}

    public Builder variable(String name, String value) {
      variables.put(name, value);
      return this;
    }

    public Builder mount(Mount mount) {
      mounts.add(mount.data());
      return this;
    }

    public Builder device(Mount device) {
      devices.add(device.data());
      return this;
    }

    /** Skips this hook's prestart until the machine reboots. What it gave is applied each time. */
    public Builder doneUntilReboot() {
      done = "until_reboot";
      return this;
    }

    /** Skips this hook's prestart from now on. What it gave is applied each time. */
    public Builder doneForGood() {
      done = "for_good";
      return this;
    }

    public Contribution build() {
      return new Contribution(
          Data.builder()
              .put("variables", variables)
              .put("mounts", mounts)
              .put("devices", devices)
              .put("done", done)
              .build());
    }
  }
}
