package dev.davit.api.job;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import java.util.List;

/** A {@code network} block. A {@linkplain View plain value}. */
public final class Network extends View {
  public static final String HOST = "host";
  public static final String BRIDGE = "bridge";
  public static final String NONE = "none";

  /** A network's name follows. */
  public static final String CNI = "cni/";

  public Network(Data data) {
    super(data);
  }

  /** The attribute that a node must have for a group in this mode, unless it is {@link #HOST}. */
  public static String attributeOf(String mode) {
    return "network.mode." + mode;
  }

  static List<Network> in(Data owner) {
    return owner.blocks("network").stream().map(Network::new).toList();
  }

  /** {@code host}, {@code bridge}, {@code none} or {@code cni/NAME}. */
  public String mode() {
    String mode = data().text("mode");
    return mode.isEmpty() ? HOST : mode;
  }

  public List<Port> ports() {
    return data().blocks("port").stream().map(Port::new).toList();
  }
}
