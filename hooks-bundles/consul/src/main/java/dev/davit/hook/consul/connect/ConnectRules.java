package dev.davit.hook.consul.connect;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.job.Group;
import dev.davit.api.job.Task;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What a group's {@code consul} and {@code connect} blocks must agree on. */
final class ConnectRules {
  private final Group group;
  private final Set<String> listeners = new HashSet<>();
  private final Set<String> meshed = new HashSet<>();

  private ConnectRules(Group group) {
    this.group = group;
  }

  static void check(Group group) throws PluginException {
    ConnectRules rules = new ConnectRules(group);
    rules.cluster(group.data());
    for (Task task : group.tasks()) {
      rules.cluster(task.data());
    }
    for (Data service : group.data().blocks("service")) {
      rules.service(service);
    }
  }

  private void cluster(Data owner) throws PluginException {
    if (!List.of("", "default").contains(owner.block("consul").text("cluster"))) {
      throw PluginException.fatal(
          "Group \"%s\": consul.cluster can only be \"default\", since an agent has one Consul."
              .formatted(group.name()));
    }
  }

  private void service(Data service) throws PluginException {
    Data connect = service.block("connect");
    boolean sidecar = connect.has("sidecar_service");
    for (Data check : service.blocks("check")) {
      require(
          !check.flag("expose") || (sidecar && check.text("type").matches("(?i)http|grpc")),
          service,
          "Only an http or grpc check of a service with a sidecar_service can have expose.");
    }
    if (!service.has("connect")) {
      return;
    }
    require(
        service.text("provider").equals("consul"), service, "connect needs provider = \"consul\".");
    require(
        sidecar != connect.flag("native"),
        service,
        "connect needs either sidecar_service or native = true.");
    require(
        meshed.add(Sidecars.nameFor(service.text("name"))),
        service,
        "Another service of this name has connect too.");
    if (sidecar) {
      sidecar(service, connect.block("sidecar_service"));
    } else {
      require(!connect.has("sidecar_task"), service, "A native service has no sidecar_task.");
      require(
          service.has("task")
              ? group.task(service.text("task")).isPresent()
              : ownTasks(group).size() == 1,
          service,
          "A native service needs task = \"NAME\", with the name of one of the group's tasks.");
    }
  }

  /** Those that are no proxies. */
  static List<Task> ownTasks(Group group) {
    return group.tasks().stream().filter(task -> !Sidecars.isProxy(group, task)).toList();
  }

  private void sidecar(Data service, Data sidecar) throws PluginException {
    require(
        group.networks().size() == 1 && Sidecars.hasOwnNetwork(group),
        service,
        "A sidecar_service needs one network in its group, with mode = \"bridge\" or \"cni/NAME\".");
    if (sidecar.has("port")) {
      requirePort(service, sidecar.text("port"));
    }
    for (Data path : sidecar.block("proxy").block("expose").blocks("path")) {
      requirePort(service, path.text("listener_port"));
    }
    for (Data upstream : sidecar.block("proxy").blocks("upstreams")) {
      require(upstream.has("destination_name"), service, "An upstream needs a destination_name.");
      long port = upstream.number("local_bind_port");
      String socket = upstream.text("local_bind_socket_path");
      require(
          socket.isEmpty() ? port > 0 && port <= 65_535 : port == 0,
          service,
          "An upstream needs either a local_bind_port from 1 to 65535 or a local_bind_socket_path.");
      String listener = socket.isEmpty() ? UpstreamVariables.addressOf(upstream) : socket;
      require(listeners.add(listener), service, "Two upstreams listen on " + listener + ".");
    }
  }

  private void requirePort(Data service, String label) throws PluginException {
    require(
        label.equals(Sidecars.nameFor(service.text("name")))
            || group.networks().getFirst().ports().stream()
                .anyMatch(port -> port.name().equals(label)),
        service,
        "There is no port named \"" + label + "\".");
  }

  private void require(boolean holds, Data service, String otherwise) throws PluginException {
    if (!holds) {
      throw refusal(group, service, otherwise);
    }
  }

  static PluginException refusal(Group group, Data service, String reason) {
    return PluginException.fatal(
        "Group \"%s\", service \"%s\": %s".formatted(group.name(), service.text("name"), reason));
  }
}
