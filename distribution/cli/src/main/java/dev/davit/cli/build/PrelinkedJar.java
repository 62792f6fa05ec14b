package dev.davit.cli.build;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Run by the build on the built-in bundles, to {@linkplain Prelinker prelink} Davit's classes. */
public final class PrelinkedJar {
  private PrelinkedJar() {}

  /** Takes the paths of jars, and replaces each. */
  public static void main(String[] jars) throws IOException {
    for (String jar : jars) {
      prelink(Path.of(jar));
    }
  }

  private static void prelink(Path jar) throws IOException {
    Map<String, byte[]> entries = new LinkedHashMap<>();
    LocalDateTime built;
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      built = zip.entries().nextElement().getTimeLocal();
      for (ZipEntry entry : Collections.list(zip.entries())) {
        entries.put(entry.getName(), zip.getInputStream(entry).readAllBytes());
      }
    }
    Map<String, byte[]> own = new LinkedHashMap<>(entries);
    own.keySet().removeIf(name -> !name.startsWith("dev/davit/") || !name.endsWith(".class"));
    entries.putAll(Prelinker.prelink(own.values()));
    Path draft = jar.resolveSibling(jar.getFileName() + ".new");
    try (var out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(draft)))) {
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        out.putNextEntry(uncompressed(entry.getKey(), entry.getValue(), built));
        out.write(entry.getValue());
      }
    }
    Files.move(draft, jar, StandardCopyOption.ATOMIC_MOVE);
  }

  private static ZipEntry uncompressed(String name, byte[] content, LocalDateTime time) {
    CRC32 checksum = new CRC32();
    checksum.update(content);
    ZipEntry entry = new ZipEntry(name);
    entry.setMethod(ZipEntry.STORED);
    entry.setSize(content.length);
    entry.setCrc(checksum.getValue());
    entry.setTimeLocal(time);
    return entry;
  }
}
