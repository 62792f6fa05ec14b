package dev.davit.it.bundles;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarInputStream;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;

/** Makes a bundle's jar. */
public final class TestBundle {
  public static final String EXEC = "dev.davit.driver.exec";

  private static final String API =
      "org.osgi.framework,dev.davit.api,dev.davit.api.data,dev.davit.api.driver,"
          + "dev.davit.api.hook,dev.davit.api.job";

  private final Manifest manifest = new Manifest();
  private final Map<String, byte[]> files = new LinkedHashMap<>();
  private final Map<String, String> properties = new LinkedHashMap<>();

  private TestBundle() {
    header("Manifest-Version", "1.0");
  }

  /** A jar with no bundle headers. */
  public static TestBundle plainJar() {
    return new TestBundle().file("readme.txt", "a jar");
  }

  public static TestBundle library(String name, String version) {
    return plainJar()
        .header("Bundle-ManifestVersion", "2")
        .header("Bundle-SymbolicName", name)
        .header("Bundle-Version", version);
  }

  /** The bundle {@code test.NAME}, whose {@link Diary} hook is called {@code NAME}. */
  public static TestBundle hook(String name, String version) throws IOException {
    TestBundle bundle = library("test." + name, version).header("Import-Package", API);
    for (String type : List.of("Diary", "Diary$Entries")) {
      try (InputStream code = TestBundle.class.getResourceAsStream(type + ".class")) {
        bundle.file("dev/davit/it/bundles/" + type + ".class", code.readAllBytes());
      }
    }
    return bundle
        .header("Service-Component", "OSGI-INF/diary.xml")
        .header("Require-Capability", "osgi.extender;filter:=\"(osgi.extender=osgi.component)\"")
        .with("name", name)
        .with("format", "1");
  }

  /** The distribution's exec driver under another version. */
  public static TestBundle exec(String version) throws IOException {
    return shipped("davit-driver-exec.jar", version);
  }

  /** One of the distribution's plugins under another version. */
  public static TestBundle shipped(String name, String version) throws IOException {
    Path jar = Path.of(System.getProperty("davit.home"), "bundles/plugins", name);
    TestBundle bundle = new TestBundle();
    try (JarInputStream input = new JarInputStream(Files.newInputStream(jar))) {
      bundle.manifest.getMainAttributes().putAll(input.getManifest().getMainAttributes());
      for (JarEntry entry = input.getNextJarEntry();
          entry != null;
          entry = input.getNextJarEntry()) {
        bundle.file(entry.getName(), input.readAllBytes());
      }
    }
    return bundle.header("Bundle-Version", version);
  }

  public TestBundle header(String name, String value) {
    manifest.getMainAttributes().putValue(name, value);
    return this;
  }

  public TestBundle importing(String packages) {
    String before = manifest.getMainAttributes().getValue("Import-Package");
    return header("Import-Package", before == null ? packages : before + "," + packages);
  }

  public TestBundle exporting(String packages) {
    return header("Export-Package", packages);
  }

  /** Sets a property of its {@link Diary}. */
  public TestBundle with(String key, String value) {
    properties.put(key, value);
    String lines =
        properties.entrySet().stream()
            .map(it -> "<property name='%s' value='%s'/>".formatted(it.getKey(), it.getValue()))
            .collect(Collectors.joining("\n"));
    return file(
        "OSGI-INF/diary.xml",
        """
        <scr:component xmlns:scr="http://www.osgi.org/xmlns/scr/v1.5.0" name="diary" init="1">
          %s
          <service><provide interface="dev.davit.api.hook.TaskHookFactory"/></service>
          <implementation class="dev.davit.it.bundles.Diary"/>
        </scr:component>
        """
            .formatted(lines));
  }

  public TestBundle describing(String plugins) {
    return file("META-INF/davit/plugins.hcl", "format = 1\n" + plugins);
  }

  public TestBundle file(String name, String text) {
    return file(name, text.getBytes(UTF_8));
  }

  public TestBundle file(String name, byte[] content) {
    files.put(name, content);
    return this;
  }

  public byte[] bytes() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JarOutputStream jar = new JarOutputStream(bytes, manifest)) {
      jar.setLevel(1);
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        jar.putNextEntry(new JarEntry(file.getKey()));
        jar.write(file.getValue());
      }
    }
    return bytes.toByteArray();
  }

  /** Writes it in place, as {@code cp} does. */
  public Path writeTo(Path file) throws IOException {
    return Files.write(file, bytes());
  }
}
