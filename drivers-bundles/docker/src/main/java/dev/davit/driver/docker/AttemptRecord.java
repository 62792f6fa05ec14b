package dev.davit.driver.docker;

import dev.davit.api.Signal;
import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import dev.davit.api.driver.Launch;
import dev.davit.api.driver.LogTarget;
import dev.davit.api.files.Directory;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;

/** What any later instance must know of an attempt. It is stored before its container is made. */
final class AttemptRecord extends View {
  // The files that may lie beside it.
  static final String LOG_POSITION = ".position";
  static final String HOSTS = ".hosts";
  static final String RESOLV_CONF = ".resolv";
  static final String ANCHORS = ".sources";

  AttemptRecord(Data data) {
    super(data);
  }

  static AttemptRecord of(Launch launch, Optional<LogTarget> logs, Data image, Data ports) {
    boolean choosesSignal = !launch.task().killSignal().isEmpty();
    return new AttemptRecord(
        Data.builder()
            .put("allocation", launch.allocationDirectory().path().toString())
            .put("logs", logs.map(LogTarget::data).orElse(null))
            .put("terminal", launch.config().flag("tty"))
            .put("image", image.text("Id"))
            .put("stop_signal", choosesSignal ? "" : image.block("Config").text("StopSignal"))
            .put("ports", ports)
            .put("ipv6", launch.config().flag("advertise_ipv6_address"))
            .build());
  }

  Directory allocation() {
    return Directory.of(Path.of(data().text("allocation")));
  }

  Optional<LogTarget> logs() {
    return data().has("logs") ? Optional.of(new LogTarget(data().block("logs"))) : Optional.empty();
  }

  boolean hasTerminal() {
    return data().flag("terminal");
  }

  String image() {
    return data().text("image");
  }

  /** The image's {@code STOPSIGNAL} stands in for the driver's default, if the task chose none. */
  String stopSignal(Signal asked) {
    String own = data().text("stop_signal");
    return asked.equals(Signal.TERM) && !own.isEmpty() ? own : asked.name();
  }

  /** The port inside the container, by label. */
  Data ports() {
    return data().block("ports");
  }

  boolean advertisesIpv6() {
    return data().flag("ipv6");
  }

  /** Present once it has been told to stop. */
  Optional<Instant> killTime() {
    return data().has("kill_at")
        ? Optional.of(Instant.ofEpochMilli(data().number("kill_at")))
        : Optional.empty();
  }

  AttemptRecord killedAt(Instant time) {
    return new AttemptRecord(data().with("kill_at", time.toEpochMilli()));
  }
}
