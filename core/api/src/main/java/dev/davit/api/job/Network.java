package dev.davit.api.job;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import java.util.List;

/** A {@code network} block. */
public final class Network extends View {
  public Network(Data data) {
    super(data);
  }

  static List<Network> in(Data owner) {
    return owner.blocks("network").stream().map(Network::new).toList();
  }

  /** {@code host}, {@code bridge}, {@code none} or {@code cni/NAME}. */
  public String mode() {
    String mode = data().text("mode");
    return mode.isEmpty() ? "host" : mode;
  }

  public List<Port> ports() {
    return data().blocks("port").stream().map(Port::new).toList();
  }
}
