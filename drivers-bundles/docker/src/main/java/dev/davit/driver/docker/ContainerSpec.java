package dev.davit.driver.docker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.data.Data;
import dev.davit.api.driver.Launch;
import dev.davit.api.driver.LogTarget;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A task as the engine is asked to create it. Whatever is wrong with the task, or not allowed, is
 * an {@link IllegalArgumentException} with a message for the user.
 */
final class ContainerSpec {
  private static final long SMALL_LOG_BYTES = 2 << 20;

  /** The engine writes faster than it reads back, and skips a file that rotates away unread. */
  private static final long BURST_BYTES = 100 << 20;

  private final Launch launch;
  private final Data config;
  private final Settings settings;
  private final Labels labels;
  private final StateFolder records;
  private final Networking network;
  private final Anchors anchors;

  ContainerSpec(Launch launch, Settings settings, Labels labels, StateFolder records) {
    this.launch = launch;
    this.config = launch.config();
    this.settings = settings;
    this.labels = labels;
    this.records = records;
    this.network = new Networking(launch, settings);
    this.anchors = new Anchors(records, launch.attemptId());
  }

  Data build(int apiVersion) throws IOException {
    Data.Builder host = Data.builder();
    Data.Builder body = process();
    network.apply(body, host, apiVersion);
    new Mounts(launch, settings, anchors).apply(host, network.files(this::ownFile));
    new Privileges(config, settings).apply(host);
    new Limits(launch, settings, labels.node()).apply(host);
    return body.put("Image", ImageName.parse(config.text("image")).reference())
        .put("Labels", labels.of(launch, settings.written().texts("extra_labels")))
        .put(
            "HostConfig",
            host.put("Init", config.get("init"))
                .put("GroupAdd", config.get("group_add"))
                .put("LogConfig", logging())
                .build())
        .build();
  }

  AttemptRecord attempt(Data image) {
    return AttemptRecord.of(launch, logs(), image, network.innerPorts());
  }

  /** Comes after the attempt's record is stored, with which they are removed. */
  void writeFiles() throws IOException {
    for (Map.Entry<String, String> file : network.ownFiles().entrySet()) {
      records.writeFile(launch.attemptId(), file.getKey(), file.getValue().getBytes(UTF_8));
    }
    anchors.fix(launch.allocationDirectory());
  }

  private Path ownFile(String suffix) {
    return records.file(launch.attemptId(), suffix);
  }

  private Data.Builder process() {
    List<String> command = new ArrayList<>(config.texts("args"));
    if (!config.text("command").isEmpty()) {
      command.addFirst(config.text("command"));
    }
    Map<String, String> variables = new TreeMap<>(launch.environment().variables());
    variables.putAll(network.variables());
    boolean unchecked = config.block("healthchecks").flag("disable");
    return Data.builder()
        .put("Cmd", command.isEmpty() ? null : command)
        .put("Entrypoint", config.texts("entrypoint").isEmpty() ? null : config.get("entrypoint"))
        .put(
            "Env",
            variables.entrySet().stream()
                .map(each -> each.getKey() + "=" + each.getValue())
                .toList())
        .put("User", launch.task().user())
        .put("WorkingDir", config.text("work_dir"))
        .put("Tty", config.flag("tty"))
        .put("OpenStdin", config.flag("interactive"))
        .put("Healthcheck", unchecked ? Map.of("Test", List.of("NONE")) : null);
  }

  private Optional<LogTarget> logs() {
    return launch
        .shared(LogTarget.KEY)
        .filter(_ -> settings.collectsLogs() && !logging().text("Type").equals("none"));
  }

  /** The engine's own log bridges an agent's absence, so it is as large as the task's. */
  private Data logging() {
    Data chosen = config.block("logging");
    chosen = chosen.isEmpty() ? settings.written().block("logging") : chosen;
    String type =
        Stream.of(chosen.text("type"), chosen.text("driver"))
            .filter(name -> !name.isEmpty())
            .findFirst()
            .orElse("json-file");
    Map<String, String> options = new TreeMap<>(chosen.textMap("config"));
    if (Set.of("json-file", "local").contains(type)) {
      long bytes =
          launch
              .shared(LogTarget.KEY)
              .filter(_ -> settings.collectsLogs())
              .map(target -> Math.max(target.maxFiles() * target.maxFileBytes(), BURST_BYTES))
              .orElse(SMALL_LOG_BYTES);
      options.putIfAbsent("max-size", Long.toString(bytes));
      options.putIfAbsent("max-file", "2");
    }
    return Data.of(Map.of("Type", type, "Config", options));
  }
}
