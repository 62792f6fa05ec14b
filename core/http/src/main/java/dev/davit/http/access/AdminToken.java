package dev.davit.http.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.davit.http.server.Identity;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;

/** The token that may do everything. It is made at the first start and kept in the data folder. */
public final class AdminToken {
  private AdminToken() {}

  public static Function<String, Optional<Identity>> holder(Path dataDir) throws IOException {
    byte[] expected = loadOrCreate(dataDir).getBytes(UTF_8);
    // The time that this takes depends only on the length of the first argument.
    return given ->
        Optional.of(Identity.OWNER)
            .filter(_ -> MessageDigest.isEqual(given.getBytes(UTF_8), expected));
  }

  private static String loadOrCreate(Path dataDir) throws IOException {
    Path file = dataDir.resolve("admin.token");
    String token;
    String permissions;
    try {
      if (Files.notExists(file)) {
        create(file, dataDir);
      }
      token = Files.readString(file).strip();
      permissions = PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
    } catch (IOException e) {
      throw new IOException("cannot keep the API's token in " + file + ": " + e, e);
    }
    if (token.isEmpty()) {
      throw new IOException(file + " is empty; remove it to have a new token made");
    }
    if (!permissions.endsWith("---")) {
      throw new IOException(file + " is open to every user; remove it to have a new token made");
    }
    return token;
  }

  private static void create(Path file, Path folder) throws IOException {
    Path draft = folder.resolve(file.getFileName() + ".new");
    Files.deleteIfExists(draft);
    var ownerOnly = PosixFilePermissions.fromString("rw-------");
    try (FileChannel channel =
        FileChannel.open(
            draft, Set.of(CREATE_NEW, WRITE), PosixFilePermissions.asFileAttribute(ownerOnly))) {
      Files.writeString(draft, UUID.randomUUID() + "\n", UTF_8);
      channel.force(true);
    }
    Files.move(draft, file, ATOMIC_MOVE);
    try (FileChannel entries = FileChannel.open(folder)) {
      entries.force(true);
    }
  }
}
