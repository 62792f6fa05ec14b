package dev.davit.hook.template.engine.functions;

import static dev.davit.hook.template.engine.functions.Builtin.takes;

import dev.davit.hook.template.engine.format.JsonReader;
import dev.davit.hook.template.engine.format.JsonWriter;
import dev.davit.hook.template.engine.format.TomlWriter;
import dev.davit.hook.template.engine.format.YamlReader;
import dev.davit.hook.template.engine.format.YamlWriter;
import dev.davit.hook.template.engine.value.Bytes;
import dev.davit.hook.template.engine.value.Dict;
import dev.davit.hook.template.engine.value.Failure;
import dev.davit.hook.template.engine.value.Nil;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.HexFormat;
import java.util.zip.Adler32;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Base 64, digests, and JSON, YAML and TOML. */
final class Encodings {
  private static final String BASE_32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";

  private Encodings() {}

  static @Nullable Builtin find(String name) {
    return switch (name) {
      case "base64Encode" -> takes(1, call -> Base64.getEncoder().encodeToString(bytes(call)));
      case "base64URLEncode" ->
          takes(1, call -> Base64.getUrlEncoder().encodeToString(bytes(call)));
      case "base64Decode" -> takes(1, call -> decode(Base64.getDecoder(), call));
      case "base64URLDecode" -> takes(1, call -> decode(Base64.getUrlDecoder(), call));
      case "md5sum" -> digest("MD5");
      case "sha256Hex" -> digest("SHA-256");
      case "hmacSHA256Hex" -> takes(2, call -> hmac(Bytes.of(call.text(1)), bytes(call)));
      case "parseJSON" ->
          takes(
              1,
              call ->
                  call.text(0).isEmpty()
                      ? new Dict()
                      : JsonReader.read(call.text(0), call.budget()));
      case "parseYAML" ->
          takes(
              1,
              call ->
                  call.text(0).isEmpty()
                      ? new Dict()
                      : YamlReader.read(call.text(0), call.budget()));
      case "toJSON" -> json(false, true);
      case "toJSONPretty" -> json(true, true);
      case "toUnescapedJSON" -> json(false, false);
      case "toUnescapedJSONPretty" -> json(true, false);
      case "toYAML" -> takes(1, call -> YamlWriter.write(call.value(0), call.budget()));
      case "toTOML" -> takes(1, call -> TomlWriter.write(call.dict(0), call.budget()));
      default -> null;
    };
  }

  static @Nullable Builtin findSprig(String name) {
    return switch (name) {
      case "b64enc" -> find("base64Encode");
      case "b64dec" -> find("base64Decode");
      case "b32enc" -> takes(1, call -> base32(bytes(call)));
      case "b32dec" -> takes(1, Encodings::fromBase32);
      case "sha1sum" -> digest("SHA-1");
      case "sha256sum" -> digest("SHA-256");
      case "sha512sum" -> digest("SHA-512");
      case "adler32sum" ->
          takes(
              1,
              call -> {
                Adler32 sum = new Adler32();
                sum.update(bytes(call));
                return Long.toString(sum.getValue());
              });
      case "toJson", "mustToJson" -> json(false, true);
      case "toPrettyJson", "mustToPrettyJson" -> json(true, true);
      case "toRawJson", "mustToRawJson" -> json(false, false);
      case "fromJson" -> fromJson().orElse(Nil.NIL);
      case "mustFromJson" -> fromJson();
      default -> null;
    };
  }

  private static Builtin fromJson() {
    return takes(1, call -> JsonReader.read(call.text(0), call.budget()));
  }

  private static Builtin json(boolean pretty, boolean forHtml) {
    return takes(1, call -> JsonWriter.write(call.value(0), pretty, forHtml, call.budget()));
  }

  private static byte[] bytes(Call call) {
    return Bytes.of(call.text(0));
  }

  private static String decode(Base64.Decoder decoder, Call call) {
    String text = call.text(0).replace("\r", "").replace("\n", "");
    try {
      if (text.length() % 4 != 0) {
        throw new Failure(call.describe(0) + " is not base 64, or lacks its padding");
      }
      return Bytes.text(decoder.decode(text));
    } catch (IllegalArgumentException _) {
      throw new Failure(call.describe(0) + " is not base 64");
    }
  }

  private static String base32(byte[] bytes) {
    StringBuilder text = new StringBuilder();
    for (int bit = 0; bit < bytes.length * 8; bit += 5) {
      int at = bit / 8;
      int pair = (bytes[at] & 0xff) << 8 | (at + 1 < bytes.length ? bytes[at + 1] & 0xff : 0);
      text.append(BASE_32.charAt((pair >> (11 - bit % 8)) & 31));
    }
    return text.repeat('=', -text.length() & 7).toString();
  }

  private static String fromBase32(Call call) {
    String text = call.text(0).replace("=", "");
    byte[] bytes = new byte[text.length() * 5 / 8];
    int buffer = 0;
    for (int i = 0; i < text.length(); i++) {
      int digit = BASE_32.indexOf(text.charAt(i));
      if (digit < 0) {
        throw new Failure(call.describe(0) + " is not base 32");
      }
      buffer = buffer << 5 | digit;
      int bits = (i + 1) * 5;
      if (bits % 8 < 5) {
        bytes[bits / 8 - 1] = (byte) (buffer >> (bits % 8));
      }
    }
    return Bytes.text(bytes);
  }

  private static Builtin digest(String algorithm) {
    return takes(
        1,
        call -> {
          try {
            return HexFormat.of()
                .formatHex(MessageDigest.getInstance(algorithm).digest(bytes(call)));
          } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
          }
        });
  }

  private static String hmac(byte[] key, byte[] message) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      // Java refuses an empty key. Keys are padded with zeros, so a zero is the same.
      mac.init(new SecretKeySpec(key.length == 0 ? new byte[1] : key, "HmacSHA256"));
      return HexFormat.of().formatHex(mac.doFinal(message));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
