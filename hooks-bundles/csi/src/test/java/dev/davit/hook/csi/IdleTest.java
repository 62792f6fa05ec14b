package dev.davit.hook.csi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.PluginContext;
import dev.davit.api.data.Data;
import dev.davit.api.hook.HookFactory;
import dev.davit.api.http.RouteProvider;
import dev.davit.testkit.FakePluginContext;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IdleTest {
  private final List<String> classes = new ArrayList<>();
  private final List<String> calls = new ArrayList<>();

  /** Loads the bundle's classes anew, and notes all that they ask for. */
  private final class Bundle extends URLClassLoader {
    Bundle() {
      super(
          new URL[] {Csi.class.getProtectionDomain().getCodeSource().getLocation()},
          Csi.class.getClassLoader());
    }

    @Override
    public Class<?> loadClass(String name) throws ClassNotFoundException {
      classes.add(name);
      return name.startsWith(Csi.class.getPackageName()) ? findClass(name) : super.loadClass(name);
    }
  }

  @Test
  void anUnusedBundleLoadsNoLibraryAndStartsNoThread(@TempDir Path folder) throws Exception {
    FakePluginContext node = new FakePluginContext(folder);
    node.settings(Data.EMPTY.with("call_timeout", "1m"));
    try (Bundle bundle = new Bundle()) {
      for (Class<?> type : List.of(Csi.class, PluginTasks.class)) {
        var plugin = (HookFactory) bundle.loadClass(type.getName()).getConstructor().newInstance();
        plugin.start(watched(node));
        plugin.recovered();
        if (plugin instanceof RouteProvider provider) {
          assertThat(provider.routes()).isNotEmpty();
        }
        plugin.detach();
      }
    }
    assertThat(classes)
        .contains(Storage.class.getName())
        .noneMatch(name -> name.matches("(io|com\\.google|dev\\.davit\\.csi)\\..*"));
    assertThat(calls).contains("settings").doesNotContain("spawn", "lead");
    assertThat(folder).isEmptyDirectory();
  }

  private PluginContext watched(PluginContext node) {
    return (PluginContext)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {PluginContext.class},
            (_, method, arguments) -> {
              calls.add(method.getName());
              return method.invoke(node, arguments);
            });
  }
}
