package dev.davit.driver.exec;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Launch;
import dev.davit.api.driver.LogTarget;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns a raw_exec task into a request to the shim. */
final class RawExecRequest {
  private static final List<String> USER_VARIABLES = List.of("HOME", "USER", "LOGNAME");
  private static final String DEFAULT_PATH =
      "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";
  private static final int MAX_OOM_SCORE = 1000;

  private RawExecRequest() {}

  static ShimRequest of(Launch launch, RawExecSettings settings) throws PluginException {
    Data config = launch.config();
    String command = config.text("command");
    if (command.isEmpty()) {
      throw PluginException.fatal("command is empty");
    }
    ShimRequest request = new ShimRequest();
    request.add(
        "allocation", tidy(launch.allocationDirectory().path().toAbsolutePath().toString()));
    String taskFolder = launch.taskDirectory().path().toAbsolutePath().toString();
    request.add("work_dir", workDir(config, taskFolder));
    request.add("command", command);
    request.addAll("program", programs(command, taskFolder, launch.environment().variables()));
    request.addAll("arg", config.texts("args"));
    if (config.has("oom_score_adj")) {
      request.add("oom_score_adj", oomScore(config));
    }
    if (!launch.task().user().isEmpty()) {
      request.add("user", launch.task().user());
    }
    request.addAll("denied_uids", settings.deniedUids());
    request.addAll("denied_gids", settings.deniedGids());
    addEnvironment(request, launch, settings);
    Optional<LogTarget> logs = launch.shared(LogTarget.KEY);
    if (logs.isPresent()) {
      request.logTo(logs.get());
    }
    return request;
  }

  private static String workDir(Data config, String taskFolder) throws PluginException {
    String folder = config.text("work_dir");
    if (!folder.isEmpty() && !folder.startsWith("/")) {
      throw PluginException.fatal("work_dir must be an absolute path, but is \"" + folder + "\"");
    }
    return folder.isEmpty() ? taskFolder : folder;
  }

  private static String oomScore(Data config) throws PluginException {
    double score = config.decimal("oom_score_adj");
    if (score < 0 || score > MAX_OOM_SCORE || score != Math.rint(score)) {
      throw PluginException.fatal("oom_score_adj must be a whole number from 0 to 1000");
    }
    return Integer.toString((int) score);
  }

  /** Where the command may be, in the order to try. */
  private static List<String> programs(String command, String task, Map<String, String> variables) {
    Stream<String> own = Stream.of(tidy(task + "/local/" + command), tidy(task + "/" + command));
    if (command.contains("/")) {
      return Stream.concat(own, Stream.of(command).filter(path -> path.startsWith("/"))).toList();
    }
    String agentPath = Objects.requireNonNullElse(System.getenv("PATH"), DEFAULT_PATH);
    Stream<String> onPath =
        Stream.of((agentPath + ":" + variables.getOrDefault("PATH", "")).split(":", -1))
            .filter(folder -> folder.startsWith("/"))
            .map(folder -> folder + "/" + command);
    return Stream.concat(own, onPath).distinct().toList();
  }

  /** Normalizes as text, since {@code Path} refuses names that the locale cannot encode. */
  private static String tidy(String absolutePath) {
    Deque<String> names = new ArrayDeque<>();
    for (String name : absolutePath.split("/", -1)) {
      if (name.equals("..")) {
        names.pollLast();
      } else if (!name.isEmpty() && !name.equals(".")) {
        names.addLast(name);
      }
    }
    return "/" + String.join("/", names);
  }

  private static void addEnvironment(ShimRequest request, Launch launch, RawExecSettings settings)
      throws PluginException {
    List<String> denied =
        Stream.of(settings.deniedVariables(), launch.config().texts("denied_envvars"))
            .flatMap(List::stream)
            .toList();
    Map<String, String> variables = new LinkedHashMap<>(launch.environment().variables());
    if (!launch.task().user().isEmpty()) {
      for (String name : USER_VARIABLES) {
        if (!isChosenByJob(name, launch) && !isDenied(name, denied)) {
          variables.remove(name);
          request.add("user_variable", name);
        }
      }
    }
    for (Map.Entry<String, String> variable : variables.entrySet()) {
      if (!isDenied(variable.getKey(), denied)) {
        request.addVariable(variable.getKey(), variable.getValue());
      }
    }
  }

  /** A value that merely repeats the agent's describes the wrong user. */
  private static boolean isChosenByJob(String name, Launch launch) {
    String value = launch.environment().variables().get(name);
    return launch.task().env().containsKey(name)
        || (value != null && !value.equals(System.getenv(name)));
  }

  private static boolean isDenied(String name, List<String> globs) {
    return globs.stream().anyMatch(glob -> matches(glob, name));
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
