package dev.davit.hook.artifact;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A type and a value, both in lower case. */
record Checksum(String type, String hex) {
  private static final Map<Integer, String> TYPES_BY_LENGTH =
      Map.of(32, "md5", 40, "sha1", 64, "sha256", 128, "sha512");
  private static final long LARGEST_LIST = 16 << 20;
  private static final Pattern GNU =
      Pattern.compile("(?<hex>\\p{XDigit}+)(?:\\s+[*?]?(?<name>.+))?");
  private static final Pattern BSD =
      Pattern.compile("[\\w-]+ ?\\((?<name>.+)\\) ?= (?<hex>\\p{XDigit}+)");

  /** {@code TYPE:VALUE}, or a value whose length tells its type. */
  static Checksum parse(String text) throws Refusal {
    String[] parts = text.toLowerCase(Locale.ROOT).split(":", 2);
    String hex = parts[parts.length - 1];
    if (parts.length == 2 && !TYPES_BY_LENGTH.containsValue(parts[0])) {
      throw Refusal.invalid(
          "the checksum type \"%s\" is not supported; use md5, sha1, sha256, sha512 or file"
              .formatted(parts[0]));
    }
    String type = TYPES_BY_LENGTH.get(hex.length());
    if (type == null
        || !hex.matches("\\p{XDigit}+")
        || (parts.length == 2 && !parts[0].equals(type))) {
      throw Refusal.invalid(
          "the checksum is not hexadecimal, or has the wrong length for its type");
    }
    return new Checksum(type, hex);
  }

  /** Looks in a list as GNU or BSD tools write it. The longest path that fits wins. */
  static Checksum find(Path list, Url url) throws IOException {
    if (Files.size(list) > LARGEST_LIST) {
      throw Refusal.failed("it is larger than " + Units.show(LARGEST_LIST));
    }
    String path = Url.decode(url.path());
    String text = new String(Files.readAllBytes(list), UTF_8).replace("\uFEFF", "");
    String found = null;
    int best = -1;
    for (String line : text.lines().map(String::strip).toList()) {
      Matcher entry = (line.matches("\\p{XDigit}+(\\s.*)?") ? GNU : BSD).matcher(line);
      if (entry.matches() && TYPES_BY_LENGTH.containsKey(entry.group("hex").length())) {
        String name =
            Objects.requireNonNullElse(entry.group("name"), "").replaceFirst("^(\\./|-$)", "");
        if (name.length() > best && (name.isEmpty() || path.endsWith("/" + name))) {
          found = entry.group("hex");
          best = name.length();
        }
      }
    }
    if (found == null) {
      throw Refusal.failed("it has no checksum for \"" + url.fileName() + "\"");
    }
    return parse(found);
  }

  /** A file's checksum of the same type. */
  Checksum actual(Path file) throws IOException {
    MessageDigest digest = digest(type);
    try (InputStream content = Files.newInputStream(file)) {
      byte[] buffer = new byte[65_536];
      for (int count = content.read(buffer); count >= 0; count = content.read(buffer)) {
        Quota.stopIfInterrupted();
        digest.update(buffer, 0, count);
      }
    }
    return new Checksum(type, HexFormat.of().formatHex(digest.digest()));
  }

  /** Two files can be made to share an MD5 or SHA-1, so those count only with their address. */
  String cacheKey(Url url) {
    boolean weak = type.equals("md5") || type.equals("sha1");
    return type + "-" + hex + (weak ? "-" + sha256(url.origin() + url.target()) : "");
  }

  static String sha256(String text) {
    return HexFormat.of().formatHex(digest("sha256").digest(text.getBytes(UTF_8)));
  }

  private static MessageDigest digest(String type) {
    try {
      return MessageDigest.getInstance(type.replace("sha", "SHA-"));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public String toString() {
    return type + ":" + hex;
  }
}
