package dev.davit.deploy.files;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;

/** Finds out whether a file is a whole jar that this Java can run. */
final class JarCheck {
  private static final byte[] ZIP_MAGIC = {'P', 'K'};
  private static final int CLASS_MAGIC = 0xCAFEBABE;
  private static final int CLASS_HEADER_BYTES = 8;

  /** Java 1 wrote class files of version 45. */
  private static final int CLASS_VERSION_OFFSET = 44;

  private JarCheck() {}

  /** Reads only its two ends, so it can be asked at every write to a growing file. */
  static void quickly(Path file) throws IOException {
    byte[] start;
    try (InputStream input = Files.newInputStream(file)) {
      start = input.readNBytes(ZIP_MAGIC.length);
    }
    if (!Arrays.equals(start, Arrays.copyOf(ZIP_MAGIC, start.length))) {
      throw new IOException("it is not a jar file");
    }
    namesIn(file);
  }

  /** Reads all of it, since a download may be filled in out of order. */
  static void thoroughly(Path file) throws IOException {
    Set<String> found = new HashSet<>();
    int java = 0;
    try (ZipInputStream zip =
        new ZipInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        found.add(entry.getName());
        java = Math.max(java, javaNeededBy(entry.getName(), zip));
      }
    } catch (ZipException | EOFException | IllegalArgumentException damage) {
      throw incomplete(damage);
    }
    if (!found.equals(namesIn(file))) {
      throw incomplete(null);
    }
    if (java > Runtime.version().feature()) {
      throw new IOException(
          "it was built for Java %d, and this agent runs on Java %d"
              .formatted(java, Runtime.version().feature()));
    }
  }

  private static Set<String> namesIn(Path file) throws IOException {
    try (ZipFile zip = new ZipFile(file.toFile())) {
      return zip.stream().map(ZipEntry::getName).collect(Collectors.toSet());
    } catch (ZipException | EOFException damage) {
      throw incomplete(damage);
    }
  }

  private static int javaNeededBy(String name, InputStream content) throws IOException {
    if (!name.endsWith(".class") || name.startsWith("META-INF/versions/")) {
      return 0;
    }
    ByteBuffer header = ByteBuffer.wrap(content.readNBytes(CLASS_HEADER_BYTES));
    return header.limit() == CLASS_HEADER_BYTES && header.getInt(0) == CLASS_MAGIC
        ? header.getChar(CLASS_HEADER_BYTES - Character.BYTES) - CLASS_VERSION_OFFSET
        : 0;
  }

  private static IOException incomplete(@Nullable Exception cause) {
    return new IOException(
        "it is not a complete jar: it is still being written, cut short or damaged", cause);
  }
}
