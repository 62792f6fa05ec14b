package dev.davit.it.bundles;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfSystemProperty(named = "limits.large", matches = "true")
class LargestJarTest extends SharedAgent {
  private static final int MOST = 512 << 20;

  @Test
  void aJarHas512Mebibytes(@TempDir Path folder) throws Exception {
    node.run("plain");
    Path jar = folder.resolve("large.jar");
    long overhead = Files.size(write(jar, "1.0.0", 0));

    assertThat(write(jar, "1.0.0", MOST - overhead)).hasSize(MOST);
    node.bundle("install", jar.toString()).exitsWith(0);

    assertThat(write(jar, "2.0.0", MOST - overhead + 1)).hasSize(MOST + 1);
    assertThat(node.bundle("install", jar.toString()).exitsWith(1).stderr()).contains("512 MiB");
    assertThat(node.versionOf("test.large")).isEqualTo("1.0.0");
    assertThat(node.file("").toFile().list()).containsExactly("test.large-1.0.0.jar");
    node.assertUndisturbed("plain");
  }

  private static Path write(Path jar, String version, long padding) throws IOException {
    String manifest =
        "Manifest-Version: 1.0\nBundle-ManifestVersion: 2\nBundle-SymbolicName: test.large\nBundle-Version: %s\n";
    byte[] zeros = new byte[1 << 20];
    CRC32 checksum = new CRC32();
    for (long left = padding; left > 0; left -= zeros.length) {
      checksum.update(zeros, 0, (int) Math.min(left, zeros.length));
    }
    ZipEntry stored = new ZipEntry("padding");
    stored.setMethod(ZipEntry.STORED);
    stored.setSize(padding);
    stored.setCrc(checksum.getValue());
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      zip.setLevel(0);
      zip.putNextEntry(new ZipEntry("META-INF/MANIFEST.MF"));
      zip.write(manifest.formatted(version).getBytes(UTF_8));
      zip.putNextEntry(stored);
      for (long left = padding; left > 0; left -= zeros.length) {
        zip.write(zeros, 0, (int) Math.min(left, zeros.length));
      }
    }
    return jar;
  }
}
