package dev.davit.driver.exec;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Launch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Turns an exec task into a request to the shim, all but its limits. */
final class ExecRequest {
  private static final String DEFAULT_USER = "nobody";

  private ExecRequest() {}

  static ShimRequest of(Launch launch, ExecSettings settings, Path stateDirectory)
      throws PluginException {
    Data config = launch.config();
    ShimRequest request = TaskRequest.begin(launch, "/", settings.deniedIds());
    String user = TaskRequest.user(launch);
    TaskRequest.addUserAndVariables(
        request, launch, user.isEmpty() ? DEFAULT_USER : user, _ -> false);
    long capabilities = LinuxCapabilities.granted(config, settings.allowedCapabilities());
    request.add("capabilities", Long.toHexString(capabilities));
    if (ExecSettings.isPrivate(config, "pid_mode", settings.privatePids())) {
      request.add("private_pids", "");
    }
    if (ExecSettings.isPrivate(config, "ipc_mode", settings.privateIpc())) {
      request.add("private_ipc", "");
    }

    TaskRoot root = new TaskRoot(launch);
    try {
      root.addSystemFolders(settings.systemFolders(), stateDirectory);
      root.writeTo(request);
    } catch (IOException e) {
      throw PluginException.recoverable("cannot lay out the task's root: " + e);
    }
    String searchPath =
        launch.environment().variables().getOrDefault("PATH", "") + ":" + Programs.DEFAULT_PATH;
    List<String> programs = Programs.candidates(config.text("command"), "", searchPath);
    request.addAll("program", programs);
    request.addAll("own_program", programs.stream().map(root::inAllocation).toList());
    return request;
  }
}
