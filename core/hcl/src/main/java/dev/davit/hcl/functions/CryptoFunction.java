package dev.davit.hcl.functions;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.hcl.Value;
import dev.davit.hcl.ValueException;
import dev.davit.hcl.value.Budget;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.UUID;
import org.mindrot.jbcrypt.BCrypt;

/** Hashes, decryption and UUIDs. */
enum CryptoFunction implements Builtin {
  BCRYPT,
  MD5,
  RSADECRYPT,
  SHA1,
  SHA256,
  SHA512,
  UUIDV4,
  UUIDV5;

  private static final int DEFAULT_COST = 10;
  private static final int LONGEST_PASSWORD = 72;

  @Override
  public Arity arity() {
    return switch (this) {
      case UUIDV4 -> Arity.exactly(0);
      case MD5, SHA1, SHA256, SHA512 -> Arity.exactly(1);
      case RSADECRYPT, UUIDV5 -> Arity.exactly(2);
      case BCRYPT -> new Arity(1, 2);
    };
  }

  @Override
  public Value call(Arguments in) {
    return Value.of(
        switch (this) {
          case BCRYPT ->
              bcrypt(in.string(0), in.count() == 2 ? in.whole(1) : DEFAULT_COST, in.budget());
          case MD5 -> hash("MD5", in.string(0));
          case RSADECRYPT -> Rsa.decrypt(in.string(0), in.string(1), in.budget());
          case SHA1 -> hash("SHA-1", in.string(0));
          case SHA256 -> hash("SHA-256", in.string(0));
          case SHA512 -> hash("SHA-512", in.string(0));
          case UUIDV4 -> UUID.randomUUID().toString();
          case UUIDV5 -> nameBased(in.string(0), in.string(1));
        });
  }

  private static MessageDigest digest(String algorithm) {
    try {
      return MessageDigest.getInstance(algorithm);
    } catch (NoSuchAlgorithmException e) {
      throw new ValueException("This Java runtime has no " + algorithm + ".");
    }
  }

  private static String hash(String algorithm, String text) {
    return HexFormat.of().formatHex(digest(algorithm).digest(text.getBytes(UTF_8)));
  }

  private static String bcrypt(String password, long given, Budget budget) {
    if (password.getBytes(UTF_8).length > LONGEST_PASSWORD) {
      throw new ValueException("The text is longer than " + LONGEST_PASSWORD + " bytes.");
    }
    int cost = given < 4 ? DEFAULT_COST : (int) Math.min(given, 30);
    budget.spend(1024L << cost);
    return BCrypt.hashpw(password, BCrypt.gensalt(cost));
  }

  private static String nameBased(String namespace, String name) {
    String id =
        switch (namespace) {
          case "dns" -> "6ba7b810-9dad-11d1-80b4-00c04fd430c8";
          case "url" -> "6ba7b811-9dad-11d1-80b4-00c04fd430c8";
          case "oid" -> "6ba7b812-9dad-11d1-80b4-00c04fd430c8";
          case "x500" -> "6ba7b814-9dad-11d1-80b4-00c04fd430c8";
          default -> namespace;
        };
    String digits = id.replaceAll("^urn:uuid:|[-{}]", "");
    if (!digits.matches("\\p{XDigit}{32}")) {
      throw new ValueException("The namespace must be dns, url, oid, x500 or a UUID.");
    }
    MessageDigest sha1 = digest("SHA-1");
    sha1.update(HexFormat.of().parseHex(digits));
    byte[] hash = sha1.digest(name.getBytes(UTF_8));
    hash[6] = (byte) ((hash[6] & 0x0f) | 0x50);
    hash[8] = (byte) ((hash[8] & 0x3f) | 0x80);
    ByteBuffer bits = ByteBuffer.wrap(hash);
    return new UUID(bits.getLong(), bits.getLong()).toString();
  }
}
