package dev.davit.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/** Packs the bundle under test, whose own jar is not built until its tests have passed. */
final class BundleJar {
  private static final String BUILD = "META-INF/davit/test-build";

  private BundleJar() {}

  /** The jar or folder that a class came from. */
  static Path placeOf(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }

  /** It differs from every other, since an agent knows a bundle by its content. */
  static byte[] newBuildOf(Path bundle) throws IOException {
    if (Files.isDirectory(bundle)) {
      return pack(bundle, bundle);
    }
    try (FileSystem jar = FileSystems.newFileSystem(bundle)) {
      return pack(jar.getPath("/"), bundle);
    }
  }

  private static byte[] pack(Path root, Path shown) throws IOException {
    Path manifest = root.resolve(JarFile.MANIFEST_NAME);
    if (Files.notExists(manifest)) {
      throw new AssertionError(shown + " has no manifest. Maven's goal bnd:bnd-process writes it");
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (InputStream headers = Files.newInputStream(manifest);
        JarOutputStream jar = new JarOutputStream(bytes, new Manifest(headers));
        Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (!file.equals(manifest)) {
          jar.putNextEntry(new JarEntry(root.relativize(file).toString()));
          Files.copy(file, jar);
        }
      }
      jar.putNextEntry(new JarEntry(BUILD));
      jar.write(UUID.randomUUID().toString().getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
