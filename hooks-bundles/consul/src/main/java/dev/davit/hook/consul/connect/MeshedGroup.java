package dev.davit.hook.consul.connect;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.job.Group;
import dev.davit.api.job.Task;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A valid group, while it gains what its {@code connect} blocks imply. */
final class MeshedGroup {
  private static final List<String> ENVOY_ARGUMENTS =
      List.of(
          "-c",
          "${NOMAD_SECRETS_DIR}/" + EnvoyBootstrap.FILE,
          "-l",
          "${meta.connect.log_level}",
          "--concurrency",
          "${meta.connect.proxy_concurrency}",
          "--disable-hot-restart");

  private final Group group;
  private final List<Data> tasks;
  private final List<Data> ports = new ArrayList<>();

  MeshedGroup(Group group) {
    this.group = group;
    tasks = new ArrayList<>(group.data().blocks("task"));
    group.networks().forEach(network -> ports.addAll(network.data().blocks("port")));
  }

  Data build() throws PluginException {
    List<Data> services = new ArrayList<>();
    for (Data service : group.data().blocks("service")) {
      if (service.block("connect").flag("native")) {
        markNative(service);
      }
      services.add(
          service.block("connect").has("sidecar_service") ? withSidecar(service) : service);
    }
    Data meshed = group.data().with("task", tasks);
    return Sidecars.anyIn(group)
        ? meshed
            .with("service", services)
            .with("network", List.of(group.networks().getFirst().data().with("port", ports)))
        : meshed;
  }

  private void markNative(Data service) {
    String name =
        service.has("task") ? service.text("task") : ConnectRules.ownTasks(group).getFirst().name();
    tasks.replaceAll(
        task ->
            task.text("name").equals(name) ? task.with("kind", Sidecars.kindFor(service)) : task);
  }

  private Data withSidecar(Data service) throws PluginException {
    Data connect = service.block("connect");
    Data sidecar = connect.block("sidecar_service");
    String name = Sidecars.nameFor(service.text("name"));
    addProxy(service, name);
    if (!sidecar.has("port")) {
      addPort(name);
      // Once its references are filled in, the service's name no longer leads to the port.
      sidecar = service.text("name").contains("${") ? sidecar.with("port", name) : sidecar;
    }
    Data proxy = sidecar.block("proxy");
    List<Data> paths = new ArrayList<>(proxy.block("expose").blocks("path"));
    List<Data> checks = new ArrayList<>();
    for (Data check : service.blocks("check")) {
      checks.add(check.flag("expose") ? expose(service, check, checks.size(), paths) : check);
    }
    if (!paths.isEmpty()) {
      sidecar = sidecar.with("proxy", proxy.with("expose", Data.EMPTY.with("path", paths)));
    }
    return service
        .with("check", checks.isEmpty() ? null : checks)
        .with("connect", connect.with("sidecar_service", sidecar));
  }

  /** Consul reaches the check through a port of the proxy's. */
  private Data expose(Data service, Data check, int index, List<Data> paths)
      throws PluginException {
    String label =
        check.has("port")
            ? check.text("port")
            : "svc_" + service.text("name").replaceAll("[^\\w-]", "_") + "_ck_" + index;
    addPort(label);
    boolean grpc = check.text("type").equalsIgnoreCase("grpc");
    Data path =
        Data.builder()
            .put(
                "path",
                grpc && !check.has("path") ? "/grpc.health.v1.Health/Check" : check.text("path"))
            .put("protocol", grpc ? "http2" : null)
            .put("local_path_port", portInside(service))
            .put("listener_port", label)
            .build();
    if (!paths.contains(path)) {
      paths.add(path);
    }
    return check.with("port", label);
  }

  private long portInside(Data service) throws PluginException {
    String label = service.text("port");
    long number =
        label.matches("\\d{1,5}")
            ? Long.parseLong(label)
            : ports.stream()
                .filter(port -> port.text("name").equals(label))
                .mapToLong(
                    port -> port.number("to") > 0 ? port.number("to") : port.number("static"))
                .findFirst()
                .orElse(0);
    if (number <= 0) {
      throw ConnectRules.refusal(
          group,
          service,
          "A check with expose needs the service's port to be a number, static, or mapped with to.");
    }
    return number;
  }

  private void addPort(String label) {
    if (ports.stream().noneMatch(port -> port.text("name").equals(label))) {
      ports.add(Data.of(Map.of("name", label, "to", -1)));
    }
  }

  /** A job that was read back has the task already. */
  private void addProxy(Data service, String name) {
    String kind = Sidecars.kindFor(service);
    Data overrides = service.block("connect").block("sidecar_task");
    if (tasks.stream().noneMatch(task -> task.text("kind").equals(kind))) {
      tasks.add(envoy(name, kind));
    }
    tasks.replaceAll(task -> task.text("kind").equals(kind) ? override(task, overrides) : task);
  }

  private static Data envoy(String name, String kind) {
    return Data.builder()
        .put("name", name)
        .put("kind", kind)
        .put("driver", "docker")
        .put(
            "config",
            Data.builder()
                .put("image", "${meta.connect.sidecar_image}")
                .put("args", ENVOY_ARGUMENTS)
                .build())
        .put("lifecycle", Map.of("hook", Task.PRESTART, "sidecar", true))
        .put("resources", Map.of("cpu", 250, "memory", 128))
        .put("logs", Map.of("max_files", 2, "max_file_size", 2))
        .put("shutdown_delay", Duration.ofSeconds(5))
        .build();
  }

  /** Maps are merged, but another driver has no use for the config of the first. */
  private static Data override(Data task, Data overrides) {
    boolean otherDriver =
        overrides.has("driver") && !overrides.text("driver").equals(task.text("driver"));
    Data result = otherDriver ? task.with("config", null) : task;
    for (String key : overrides.keys()) {
      boolean merged = List.of("config", "env", "meta").contains(key);
      result =
          result.with(
              key, merged ? merge(result.block(key), overrides.block(key)) : overrides.get(key));
    }
    return result;
  }

  private static Data merge(Data earlier, Data later) {
    Data.Builder merged = earlier.toBuilder();
    later.keys().forEach(key -> merged.put(key, later.get(key)));
    return merged.build();
  }
}
