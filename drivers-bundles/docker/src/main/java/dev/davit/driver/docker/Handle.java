package dev.davit.driver.docker;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import dev.davit.api.driver.Attempt;
import dev.davit.api.driver.TaskAddress;
import java.util.Optional;

/** What the node keeps of a container that has started. */
final class Handle extends View {
  private Handle(Data data) {
    super(data);
  }

  static Handle of(Attempt attempt) {
    return new Handle(attempt.handle());
  }

  /** From the engine's description of the container. */
  static Handle of(Data container, AttemptRecord attempt) {
    Data handle = Data.EMPTY.with("container", container.text("Id"));
    Data networks = container.block("NetworkSettings").block("Networks");
    for (String name : networks.keys()) {
      String ipv6 = attempt.advertisesIpv6() ? networks.block(name).text("GlobalIPv6Address") : "";
      String ip = ipv6.isEmpty() ? networks.block(name).text("IPAddress") : ipv6;
      if (!ip.isEmpty()) {
        TaskAddress address = TaskAddress.of(ip);
        for (String label : attempt.ports().keys()) {
          address = address.withPort(label, (int) attempt.ports().number(label));
        }
        boolean routable = !ipv6.isEmpty() || !name.equals("bridge");
        return new Handle(
            handle.with("address", (routable ? address.advertised() : address).data()));
      }
    }
    return new Handle(handle);
  }

  /** Empty if the launch was cut short. */
  String container() {
    return data().text("container");
  }

  Optional<TaskAddress> address() {
    return data().has("address")
        ? Optional.of(new TaskAddress(data().block("address")))
        : Optional.empty();
  }
}
