package dev.davit.driver.docker;

import dev.davit.api.PluginContext;
import dev.davit.api.data.Data;
import dev.davit.wire.Http;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Tells the node whether the engine is there. While it is, one idle connection shows its end. */
final class EngineWatch {
  private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(8);
  private static final String RARE_EVENTS = "/events?filters=%7B%22type%22:%5B%22daemon%22%5D%7D";

  private final Session session;
  private final PluginContext context;
  private String complaint = "";

  private EngineWatch(Session session) {
    this.session = session;
    this.context = session.context();
  }

  static void start(Session session) {
    PluginContext context = session.context();
    List<String> allowed = option(context, "driver.allowlist");
    if ((!allowed.isEmpty() && !allowed.contains("docker"))
        || option(context, "driver.denylist").contains("docker")) {
      context.reportUnavailable("the agent's options do not allow it");
      return;
    }
    // With a socket there it counts as available, so that a job need not wait for the greeting.
    EngineWatch watch = new EngineWatch(session);
    watch.checkSocket();
    context.spawn("docker engine", watch::run);
  }

  private static List<String> option(PluginContext context, String name) {
    String value = context.nodeOptions().getOrDefault(name, "").replace(" ", "");
    return value.isEmpty() ? List.of() : List.of(value.split(",", -1));
  }

  private void run() throws InterruptedException {
    for (Duration pause = FIRST_PAUSE; ; ) {
      if (checkSocket() && stayConnected()) {
        pause = FIRST_PAUSE;
      }
      Thread.sleep(pause);
      pause = pause.equals(LONGEST_PAUSE) ? pause : pause.multipliedBy(2);
    }
  }

  private boolean checkSocket() {
    Optional<Path> socket = session.settings().address().socket();
    if (socket.isPresent() && !socket.get().toFile().exists()) {
      complain(
          "there is no Docker socket at "
              + socket.get()
              + ". Start Docker, or set endpoint in plugin \"docker\"");
      return false;
    }
    return true;
  }

  /** Returns when the engine has gone, and tells whether it was there. */
  private boolean stayConnected() throws InterruptedException {
    Engine engine = session.engine();
    try {
      context.reportAttributes(attributes(engine));
    } catch (IOException | IllegalArgumentException e) {
      complain(String.valueOf(e.getMessage()));
      return false;
    }
    complaint = "";
    context.reportAvailable();
    try (Http.Stream events = engine.stream("GET", RARE_EVENTS, Map.of())) {
      events.body().transferTo(OutputStream.nullOutputStream());
      return true;
    } catch (EngineException _) {
      return false; // A proxy that hides the events leaves only polling.
    } catch (IOException _) {
      return true;
    }
  }

  private Map<String, String> attributes(Engine engine) throws IOException, InterruptedException {
    Map<String, String> attributes = new HashMap<>(Map.of("driver.docker", "1"));
    attributes.put("driver.docker.version", engine.greet().text("Version"));
    Data info = engine.get("/info");
    attributes.put("driver.docker.os_type", info.text("OSType"));
    attributes.put("driver.docker.runtimes", String.join(",", info.block("Runtimes").keys()));
    Data bridge = engine.find("/networks/bridge").orElse(Data.EMPTY);
    bridge.block("IPAM").blocks("Config").stream()
        .filter(range -> range.has("Gateway"))
        .findFirst()
        .ifPresent(range -> attributes.put("driver.docker.bridge_ip", range.text("Gateway")));
    if (session.settings().allowsPrivileged()) {
      attributes.put("driver.docker.privileged.enabled", "true");
    }
    if (session.settings().allowsHostPaths()) {
      attributes.put("driver.docker.volumes.enabled", "true");
    }
    return attributes;
  }

  private void complain(String reason) {
    if (!reason.equals(complaint) && !Thread.currentThread().isInterrupted()) {
      complaint = reason;
      context.reportUnavailable(reason);
    }
  }
}
