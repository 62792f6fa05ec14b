package dev.davit.testkit;

import dev.davit.api.Plugin;
import dev.davit.api.data.Data;
import dev.davit.api.driver.ProcessLauncher;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;

/** The real launchers on the class path, for a driver that only builds a command line. */
final class Launchers {
  private final List<Plugin> started = new ArrayList<>();

  /** Starts each in a folder beside the node's own, and offers it there. */
  void offerTo(FakePluginContext node) throws Exception {
    for (ProcessLauncher launcher : ServiceLoader.load(ProcessLauncher.class)) {
      Plugin plugin = (Plugin) launcher;
      Path folder = Files.createDirectories(node.stateDirectory().resolveSibling(plugin.name()));
      FakePluginContext context = new FakePluginContext(folder);
      context.settings(Data.EMPTY.with("enabled", true));
      plugin.start(context);
      started.add(plugin);
      node.offer(plugin.name(), launcher);
    }
    if (started.isEmpty()) {
      throw new AssertionError("a CommandDriver's tests need dev.davit:davit-driver-exec");
    }
  }

  void detach() throws Exception {
    for (Plugin plugin : started) {
      plugin.detach();
    }
    started.clear();
  }
}
