package dev.davit.deploy.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JarTest {
  @TempDir Path folder;

  private Jar named(String name) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest.getMainAttributes().putValue("Bundle-SymbolicName", name);
    Path file = folder.resolve("a.jar");
    new JarOutputStream(Files.newOutputStream(file), manifest).close();
    return Jar.builtIn(file);
  }

  @Test
  void aNameHasAtMost150Characters() throws IOException {
    assertThat(named("a".repeat(150)).name()).hasSize(150);
    assertThatThrownBy(() -> named("a".repeat(151))).hasMessageContaining("at most 150");
  }
}
