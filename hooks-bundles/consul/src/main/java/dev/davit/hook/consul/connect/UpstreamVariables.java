package dev.davit.hook.consul.connect;

import dev.davit.api.data.Data;
import dev.davit.api.hook.Contribution;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import java.util.List;

/** Tells each task of a group where its proxies listen for each upstream. */
public final class UpstreamVariables implements TaskHook {
  private final TaskContext task;

  private UpstreamVariables(TaskContext task) {
    this.task = task;
  }

  public static TaskHook hook(TaskContext task) {
    return new UpstreamVariables(task);
  }

  @Override
  public Contribution prestart() {
    Contribution.Builder given = Contribution.builder();
    for (Data service : task.allocation().group().data().blocks("service")) {
      Data proxy = service.block("connect").block("sidecar_service").block("proxy");
      for (Data written : proxy.blocks("upstreams")) {
        Data upstream = written.mapTexts(task.environment()::interpolate);
        String name = upstream.text("destination_name");
        // A job may write either form, but a shell reads only the second.
        for (String form : List.of(name, name.replaceAll("\\W", "_"))) {
          if (upstream.has("local_bind_port")) {
            given
                .variable("NOMAD_UPSTREAM_IP_" + form, hostOf(upstream))
                .variable(
                    "NOMAD_UPSTREAM_PORT_" + form,
                    Long.toString(upstream.number("local_bind_port")))
                .variable("NOMAD_UPSTREAM_ADDR_" + form, addressOf(upstream));
          }
        }
      }
    }
    return given.build();
  }

  private static String hostOf(Data upstream) {
    return upstream.has("local_bind_address") ? upstream.text("local_bind_address") : "127.0.0.1";
  }

  static String addressOf(Data upstream) {
    String host = hostOf(upstream);
    return (host.contains(":") ? "[" + host + "]" : host)
        + ":"
        + upstream.number("local_bind_port");
  }
}
