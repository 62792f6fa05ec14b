package dev.davit.hook.template.inputs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.data.Data;
import dev.davit.hook.template.engine.value.Bytes;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A digest of bytes or of plain data. Saved state holds these, so they must not change. */
public final class Fingerprint {
  private Fingerprint() {}

  public static String of(@Nullable Object value) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      add(value, digest);
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void add(@Nullable Object value, MessageDigest digest) {
    switch (value) {
      case byte[] bytes -> {
        digest.update(("\"" + bytes.length + ";").getBytes(UTF_8));
        digest.update(bytes);
      }
      case String text -> add(Bytes.of(text), digest);
      case List<?> list -> {
        digest.update(("[" + list.size() + ";").getBytes(UTF_8));
        list.forEach(item -> add(item, digest));
      }
      case Data data -> {
        digest.update((byte) '{');
        add(List.copyOf(data.keys()), digest);
        data.keys().forEach(key -> add(data.get(key), digest));
      }
      case null, default -> digest.update((value + ";").getBytes(UTF_8));
    }
  }
}
