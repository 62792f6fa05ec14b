package dev.davit.deploy.files;

import dev.davit.store.Codec;
import dev.davit.store.StoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What a restart needs to know beside the deploy folder.
 *
 * @param arrivals the folder's jars, earliest first
 * @param bundles by symbolic name, for each that has been deployed
 */
public record History(List<Arrival> arrivals, Map<String, Versions> bundles) {
  private static final int FORMAT = 1;

  /** A file of the deploy folder, and the {@link Jar#id} of what it held. */
  public record Arrival(String file, String id) {}

  /**
   * The {@link Jar#id}s of a bundle's last two versions.
   *
   * @param file the one that the current version came from
   * @param previous empty if there was none
   */
  public record Versions(String current, String file, String previous) {}

  public static History read(Path file) throws IOException {
    try {
      return Files.exists(file)
          ? Codec.decode(Files.readAllBytes(file), History.class, FORMAT)
          : new History(List.of(), Map.of());
    } catch (StoreException unreadable) {
      throw new IOException(
          "cannot read %s (%s); removing it loses only the versions to go back to"
              .formatted(file, unreadable.getMessage()),
          unreadable);
    }
  }

  public void write(Path file) throws IOException {
    Path draft = file.resolveSibling(file.getFileName() + ".new");
    PrivateFiles.publish(Files.write(draft, Codec.encode(this, FORMAT)), file);
  }
}
