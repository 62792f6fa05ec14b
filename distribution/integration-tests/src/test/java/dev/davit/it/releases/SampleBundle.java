package dev.davit.it.releases;

import dev.davit.it.bundles.TestBundle;
import dev.davit.it.process.Sandbox;
import dev.davit.it.releases.sample.FileDriver;
import dev.davit.it.releases.sample.GroupHook;
import dev.davit.it.releases.sample.SampleHook;
import dev.davit.it.releases.sample.ShellDriver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The package {@code sample}, as it was just compiled, in a bundle. */
final class SampleBundle {
  private static final Pattern EXPORT =
      Pattern.compile("(dev\\.davit\\.api[a-z.]*);(?:uses:=\"[^\"]*\";)?version=\"(\\d+)\\.(\\d+)");

  private SampleBundle() {}

  static TestBundle make() throws Exception {
    TestBundle bundle =
        TestBundle.library("sample", "1.0.0")
            .importing(apiImports())
            .header("Service-Component", "OSGI-INF/*.xml")
            .header(
                "Require-Capability", "osgi.extender;filter:=\"(osgi.extender=osgi.component)\"")
            .file("META-INF/davit/plugins.hcl", Release.source("plugins.hcl"));
    String folder = SampleHook.class.getPackageName().replace('.', '/');
    try (Stream<Path> files = Files.list(Path.of(SampleHook.class.getResource("").toURI()))) {
      for (Path file : files.sorted().toList()) {
        bundle.file(folder + "/" + file.getFileName(), Files.readAllBytes(file));
      }
    }
    publish(bundle, FileDriver.class, "driver.Driver");
    publish(bundle, ShellDriver.class, "driver.Driver");
    publish(bundle, GroupHook.class, "hook.AllocationHookFactory", "cluster.PlacementFilter");
    publish(bundle, SampleHook.class, "hook.TaskHookFactory", "http.RouteProvider");
    return bundle;
  }

  /** All of the API, with the ranges that bnd gives a consumer. */
  private static String apiImports() throws IOException {
    try (JarFile api = new JarFile(Sandbox.HOME.resolve("bundles/core/davit-api.jar").toFile())) {
      return EXPORT
          .matcher(api.getManifest().getMainAttributes().getValue("Export-Package"))
          .results()
          .map(
              it ->
                  "%s;version=\"[%s.%s,%d)\""
                      .formatted(
                          it.group(1), it.group(2), it.group(3), Integer.parseInt(it.group(2)) + 1))
          .collect(Collectors.joining(","));
    }
  }

  private static void publish(TestBundle bundle, Class<?> component, String... services) {
    String provided =
        Stream.of(services)
            .map("<provide interface='dev.davit.api.%s'/>"::formatted)
            .collect(Collectors.joining());
    bundle.file(
        "OSGI-INF/" + component.getSimpleName() + ".xml",
        """
        <scr:component xmlns:scr="http://www.osgi.org/xmlns/scr/v1.5.0" name="%1$s">
          <service>%2$s</service>
          <implementation class="%1$s"/>
        </scr:component>
        """
            .formatted(component.getName(), provided));
  }
}
