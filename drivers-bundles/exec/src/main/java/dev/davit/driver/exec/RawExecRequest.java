package dev.davit.driver.exec;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Launch;
import dev.davit.api.driver.Mount;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Turns a raw_exec task into a request to the shim. */
final class RawExecRequest {
  private static final int MAX_OOM_SCORE = 1000;

  private RawExecRequest() {}

  static ShimRequest of(Launch launch, RawExecSettings settings, Cgroups cgroups)
      throws PluginException {
    Data config = launch.config();
    String taskFolder = launch.taskDirectory().path().toAbsolutePath().toString();
    ShimRequest request = TaskRequest.begin(launch, taskFolder, settings.deniedIds());
    String searchPath =
        Objects.requireNonNullElse(System.getenv("PATH"), Programs.DEFAULT_PATH)
            + ":"
            + launch.environment().variables().getOrDefault("PATH", "");
    request.addAll("program", Programs.candidates(config.text("command"), taskFolder, searchPath));
    if (config.has("oom_score_adj")) {
      request.add("oom_score_adj", oomScore(config));
    }
    List<String> denied =
        Stream.of(settings.deniedVariables(), config.texts("denied_envvars"))
            .flatMap(List::stream)
            .toList();
    TaskRequest.addUserAndVariables(
        request,
        launch,
        TaskRequest.user(launch),
        name -> denied.stream().anyMatch(glob -> matches(glob, name)));
    for (Mount file : TaskRequest.networkFiles(launch)) {
      request.addAll("mount", List.of("read-only", file.hostPath().toString(), file.taskPath()));
    }
    request.addAll(
        "cgroup", cgroups.pathFor(launch.attemptId()).map(Path::toString).stream().toList());
    return request;
  }

  private static String oomScore(Data config) throws PluginException {
    double score = config.decimal("oom_score_adj");
    if (score < 0 || score > MAX_OOM_SCORE || score != Math.rint(score)) {
      throw PluginException.fatal("oom_score_adj must be a whole number from 0 to 1000");
    }
    return Integer.toString((int) score);
  }

  /** Only {@code *} is special. */
  static boolean matches(String glob, String name) {
    String[] parts = glob.split("\\*", -1);
    if (parts.length == 1 || !name.startsWith(parts[0])) {
      return glob.equals(name);
    }
    int position = parts[0].length();
    for (int i = 1; i < parts.length - 1; i++) {
      int found = name.indexOf(parts[i], position);
      if (found < 0) {
        return false;
      }
      position = found + parts[i].length();
    }
    return name.substring(position).endsWith(parts[parts.length - 1]);
  }
}
