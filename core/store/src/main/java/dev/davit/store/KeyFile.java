package dev.davit.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Cipher;
import javax.crypto.KDF;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.HKDFParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * An AES-256-GCM key in a file that only its owner can read, made when it is first needed. The file
 * is one line: its format, the key's id, and the key in Base64.
 */
public final class KeyFile {
  private static final Pattern LINE = Pattern.compile("1 (\\p{XDigit}{8}) ([A-Za-z0-9+/]{43}=)");
  private static final int NONCE_BYTES = 12;
  private static final int TAG_BITS = 128;

  private record Key(String id, SecretKeySpec secret, Cipher cipher) {}

  private final Path path;
  private final SecureRandom random = new SecureRandom();
  private @Nullable Key key;

  public KeyFile(Path path) {
    this.path = path;
  }

  /** The key that all agents of a cluster have. */
  public static KeyFile ofCluster(Path dataDir) {
    return new KeyFile(dataDir.resolve("cluster.key"));
  }

  public Path path() {
    return path;
  }

  /** The context, such as the record's key, must be the same when it is opened. */
  public synchronized Sealed seal(byte[] plain, String context) {
    if (key == null && Files.notExists(path)) {
      create();
    }
    byte[] nonce = randomBytes(NONCE_BYTES);
    try {
      byte[] secret = cipher(Cipher.ENCRYPT_MODE, nonce, context).doFinal(plain);
      byte[] both = ByteBuffer.allocate(NONCE_BYTES + secret.length).put(nonce).put(secret).array();
      return new Sealed(key().id(), Base64.getEncoder().encodeToString(both));
    } catch (GeneralSecurityException e) {
      throw new StoreException("cannot encrypt with " + path + ": " + e, e);
    }
  }

  /** Throws {@link StoreException} if this is another key, or the record is damaged. */
  public synchronized byte[] open(Sealed sealed, String context) {
    requireKeyOf(sealed);
    try {
      byte[] both = Base64.getDecoder().decode(sealed.text());
      return cipher(Cipher.DECRYPT_MODE, both, context)
          .doFinal(both, NONCE_BYTES, both.length - NONCE_BYTES);
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw new StoreException("the encrypted record " + context + " is damaged", e);
    }
  }

  /** Throws {@link StoreException}, saying what to do, unless this key sealed it. */
  public synchronized void requireKeyOf(Sealed sealed) {
    if (!key().id().equals(sealed.keyId())) {
      throw new StoreException(
          "%s is not the key %s, with which records were encrypted; put that one back"
              .formatted(path, sealed.keyId()),
          null);
    }
  }

  /** Another key, for one purpose, that is the same for all who have this one. */
  public synchronized byte[] derive(String purpose) {
    try {
      return KDF.getInstance("HKDF-SHA256")
          .deriveData(HKDFParameterSpec.expandOnly(key().secret(), purpose.getBytes(UTF_8), 32));
    } catch (GeneralSecurityException e) {
      throw new StoreException("cannot derive a key from " + path + ": " + e, e);
    }
  }

  private Cipher cipher(int mode, byte[] startsWithNonce, String context)
      throws GeneralSecurityException {
    Cipher cipher = key().cipher();
    cipher.init(
        mode, key().secret(), new GCMParameterSpec(TAG_BITS, startsWithNonce, 0, NONCE_BYTES));
    cipher.updateAAD(context.getBytes(UTF_8));
    return cipher;
  }

  private Key key() {
    if (key == null) {
      key = read();
    }
    return key;
  }

  private Key read() {
    try {
      Matcher line = LINE.matcher(Files.readString(path).strip());
      if (!line.matches()) {
        throw new StoreException(path + " holds no key that this Davit can read", null);
      }
      SecretKeySpec secret = new SecretKeySpec(Base64.getDecoder().decode(line.group(2)), "AES");
      return new Key(line.group(1), secret, Cipher.getInstance("AES/GCM/NoPadding"));
    } catch (NoSuchFileException e) {
      throw new StoreException(path + " is missing, but has encrypted records; put it back", e);
    } catch (IOException | GeneralSecurityException e) {
      throw new StoreException("cannot read the key " + path + ": " + e, e);
    }
  }

  private void create() {
    String line =
        "1 %s %s\n"
            .formatted(
                HexFormat.of().formatHex(randomBytes(4)),
                Base64.getEncoder().encodeToString(randomBytes(32)));
    Path draft = path.resolveSibling(path.getFileName() + ".new");
    try {
      Files.deleteIfExists(draft);
      Files.createFile(
          draft,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
      Files.writeString(draft, line, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
      Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
      // A record must never reach the disk before its key's name has.
      try (FileChannel folder = FileChannel.open(path.toAbsolutePath().resolveSibling(""))) {
        folder.force(true);
      }
    } catch (IOException e) {
      throw new StoreException("cannot write the key " + path + ": " + e, e);
    }
  }

  private byte[] randomBytes(int count) {
    byte[] bytes = new byte[count];
    random.nextBytes(bytes);
    return bytes;
  }
}
