package dev.davit.deploy.files;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Private copies of deployed jars, each named by its SHA-256. Used by one thread at a time. */
public final class Archive {
  private static final Logger LOG = LoggerFactory.getLogger(Archive.class);
  private static final String SUFFIX = ".jar";

  private final Path folder;
  private final Map<String, Jar> checked = new HashMap<>();

  public Archive(Path folder) throws IOException {
    this.folder = folder;
    try {
      PrivateFiles.prepare(folder);
    } catch (IOException unfit) {
      throw new IOException("cannot use " + folder + ": " + PrivateFiles.describe(unfit), unfit);
    }
  }

  /** Copies a file, and checks the copy, which can no longer change. */
  public Jar add(Path original) throws IOException {
    JarCheck.quickly(original);
    Path draft = folder.resolve("draft");
    try {
      MessageDigest digest = sha256();
      try (InputStream input = new DigestInputStream(Files.newInputStream(original), digest)) {
        Files.copy(input, draft, StandardCopyOption.REPLACE_EXISTING);
      }
      String id = HexFormat.of().formatHex(digest.digest());
      Jar jar = checked.get(id);
      if (jar == null || !Files.exists(jar.path())) {
        JarCheck.thoroughly(draft);
        Jar read = Jar.read(draft, id);
        jar = new Jar(read.name(), read.version(), id, folder.resolve(id + SUFFIX));
        Files.move(draft, jar.path(), StandardCopyOption.ATOMIC_MOVE);
        checked.put(id, jar);
      }
      return jar;
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Empty if it is not kept, or has been damaged since. */
  public Optional<Jar> find(String id) {
    Path file = folder.resolve(id + SUFFIX);
    if (!checked.containsKey(id) && Files.exists(file)) {
      try {
        add(file);
      } catch (IOException damaged) {
        LOG.warn("Cannot use {}: {}", file, PrivateFiles.describe(damaged));
      }
    }
    return Optional.ofNullable(checked.get(id));
  }

  /** Makes a copy outlast a power cut. That is slow, so it waits until the tasks have moved. */
  public void secure(Jar jar) throws IOException {
    PrivateFiles.force(jar.path());
  }

  public void keepOnly(Set<String> ids) throws IOException {
    checked.keySet().retainAll(ids);
    try (DirectoryStream<Path> copies = Files.newDirectoryStream(folder, "*" + SUFFIX)) {
      for (Path copy : copies) {
        if (!ids.contains(copy.getFileName().toString().replace(SUFFIX, ""))) {
          Files.delete(copy);
        }
      }
    }
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
