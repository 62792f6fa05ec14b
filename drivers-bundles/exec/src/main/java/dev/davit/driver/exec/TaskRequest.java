package dev.davit.driver.exec;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.driver.GroupNetwork;
import dev.davit.api.driver.Launch;
import dev.davit.api.driver.LogTarget;
import dev.davit.api.driver.Mount;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The parts of a request that both drivers fill in alike. */
final class TaskRequest {
  private static final List<String> USER_VARIABLES = List.of("HOME", "USER", "LOGNAME");

  private TaskRequest() {}

  /** The folder is the default working directory, as the task sees it. */
  static ShimRequest begin(Launch launch, String taskFolder, DeniedIds denied)
      throws PluginException {
    Data config = launch.config();
    if (config.text("command").isEmpty()) {
      throw PluginException.fatal("command is empty");
    }
    ShimRequest request = new ShimRequest();
    request.add(
        "allocation",
        Programs.tidy(launch.allocationDirectory().path().toAbsolutePath().toString()));
    request.add("work_dir", workDir(config, taskFolder));
    request.add("command", config.text("command"));
    request.addAll("arg", config.texts("args"));
    request.addAll("denied_uids", denied.uids());
    request.addAll("denied_gids", denied.gids());
    Optional<LogTarget> logs = launch.shared(LogTarget.KEY);
    if (logs.isPresent()) {
      request.logTo(logs.get());
    }
    Optional<Path> namespace = launch.shared(GroupNetwork.KEY).flatMap(GroupNetwork::namespace);
    if (namespace.isPresent()) {
      request.add("network", namespace.get().toString());
    }
    Optional<String> hostname = launch.shared(GroupNetwork.KEY).flatMap(GroupNetwork::hostname);
    if (hostname.isPresent()) {
      request.add("hostname", hostname.get());
    }
    return request;
  }

  /** The group's files that stand in for the host's in {@code /etc}. */
  static List<Mount> networkFiles(Launch launch) {
    GroupNetwork network = launch.shared(GroupNetwork.KEY).orElse(GroupNetwork.HOST);
    return Stream.of(
            network.resolvConf().map(file -> Mount.of(file, "/etc/resolv.conf").readOnly()),
            network.hosts().map(file -> Mount.of(file, "/etc/hosts").readOnly()))
        .flatMap(Optional::stream)
        .toList();
  }

  private static String workDir(Data config, String taskFolder) throws PluginException {
    String folder = config.text("work_dir");
    if (!folder.isEmpty() && !folder.startsWith("/")) {
      throw PluginException.fatal("work_dir must be an absolute path, but is \"" + folder + "\"");
    }
    return folder.isEmpty() ? taskFolder : folder;
  }

  /** Empty if the task names none. */
  static String user(Launch launch) {
    return launch.environment().interpolate(launch.task().user());
  }

  /** An empty user is the agent's own. */
  static void addUserAndVariables(
      ShimRequest request, Launch launch, String user, Predicate<String> isDenied)
      throws PluginException {
    Map<String, String> variables = new LinkedHashMap<>(launch.environment().variables());
    if (!user.isEmpty()) {
      request.add("user", user);
      for (String name : USER_VARIABLES) {
        if (!isChosenByJob(name, launch) && !isDenied.test(name)) {
          variables.remove(name);
          request.add("user_variable", name);
        }
      }
    }
    for (Map.Entry<String, String> variable : variables.entrySet()) {
      if (!isDenied.test(variable.getKey())) {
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
}
