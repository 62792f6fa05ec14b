package dev.davit.it.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.Allocation;
import dev.davit.api.hook.Contribution;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.api.job.Task;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/** A hook whose prestart waits until the file named in {@code hook "gate" { file }} exists. */
public final class GateHook implements BundleActivator, TaskHookFactory, TaskHook {
  static final String BUNDLE = "example.gate";

  private final Path file;

  public GateHook() {
    this(null);
  }

  private GateHook(Path file) {
    this.file = file;
  }

  @Override
  public void start(BundleContext context) {
    context.registerService(TaskHookFactory.class, this, null);
  }

  @Override
  public void stop(BundleContext context) {}

  @Override
  public void detach() {}

  @Override
  public String name() {
    return "gate";
  }

  @Override
  public boolean appliesTo(Allocation allocation, Task task) {
    return task.hookConfig("gate").isPresent();
  }

  @Override
  public TaskHook create(TaskContext context) {
    return new GateHook(Path.of(context.task().hookConfig("gate").orElseThrow().text("file")));
  }

  @Override
  public Contribution prestart() throws InterruptedException {
    while (!Files.exists(file)) {
      Thread.sleep(20);
    }
    return Contribution.NONE;
  }

  /** Writes a bundle of this class, which also imports the given packages. */
  static Path writeBundle(Path jar, String version, String... moreImports) throws IOException {
    Manifest manifest = new Manifest();
    Attributes headers = manifest.getMainAttributes();
    headers.putValue("Manifest-Version", "1.0");
    headers.putValue("Bundle-ManifestVersion", "2");
    headers.putValue("Bundle-SymbolicName", BUNDLE);
    headers.putValue("Bundle-Version", version);
    headers.putValue("Bundle-Activator", GateHook.class.getName());
    List<String> imports = new ArrayList<>(List.of(moreImports));
    imports.add(
        "org.osgi.framework,dev.davit.api,dev.davit.api.data,dev.davit.api.hook,dev.davit.api.job");
    headers.putValue("Import-Package", String.join(",", imports));
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest);
        InputStream code = GateHook.class.getResourceAsStream("GateHook.class")) {
      out.putNextEntry(new JarEntry(GateHook.class.getName().replace('.', '/') + ".class"));
      code.transferTo(out);
      out.putNextEntry(new JarEntry("META-INF/davit/plugins.hcl"));
      out.write("format = 1\nhook \"gate\" {}\n".getBytes(UTF_8));
    }
    return jar;
  }
}
