package dev.davit.hook.csi;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Objects;

/**
 * The hook's folders on a node. Volumes are mounted here, and never in an allocation's folder. Only
 * empty folders are ever removed from {@link #mounts}, so no volume loses data.
 */
record Folders(Path root) {
  private static final int NAME_BYTES = 8;

  /** A short file name that stands for any texts. */
  static String nameFor(String... texts) {
    try {
      byte[] digest =
          MessageDigest.getInstance("SHA-256")
              .digest(String.join("\0", texts).getBytes(StandardCharsets.UTF_8));
      return HexFormat.of().formatHex(digest, 0, NAME_BYTES);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  Path endpoints() {
    return root.resolve("endpoints");
  }

  Path attachments() {
    return root.resolve("attachments");
  }

  Path sockets(String endpoint) {
    return root.resolve("sockets").resolve(endpoint);
  }

  /** The same for each version of a plugin, so that one can undo what another has mounted. */
  Path mounts(String plugin) {
    return root.resolve("mounts").resolve(nameFor(plugin));
  }

  /** Some plugins keep files of their own beside it, so it has a parent to itself. */
  Path staging(Attachment attachment) {
    return mounts(attachment.plugin())
        .resolve("staging-" + attachment.volumeKey())
        .resolve("mount");
  }

  /** Short, since a plugin need accept no path of more than 128 bytes. */
  Path target(Attachment attachment) {
    String name = "%.8s-%s".formatted(attachment.claim().allocation(), nameFor(attachment.key()));
    return mounts(attachment.plugin()).resolve(name).resolve("mount");
  }

  /** Removes where a volume was staged or published, once the plugin has said that it is gone. */
  static void clear(Path mountPoint) throws IOException {
    if (MountTable.isMountPoint(mountPoint)) {
      throw new IOException("the plugin has left " + mountPoint + " mounted");
    }
    if (!Files.isRegularFile(mountPoint) || Files.size(mountPoint) == 0) {
      removeIfEmpty(mountPoint);
    }
    removeIfEmpty(Objects.requireNonNull(mountPoint.getParent()));
  }

  static void removeIfEmpty(Path folder) throws IOException {
    try {
      Files.deleteIfExists(folder);
    } catch (DirectoryNotEmptyException _) {
      // It is left for an operator to look at.
    }
  }
}
