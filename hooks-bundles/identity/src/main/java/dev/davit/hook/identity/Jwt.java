package dev.davit.hook.identity;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.data.Data;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes signed JSON Web Tokens. Nothing here reads one, so the JDK is all that it takes. */
final class Jwt {
  static final String ALGORITHM = "RS256";

  private Jwt() {}

  static String sign(Data claims, SigningKey key) {
    Data header =
        Data.builder().put("alg", ALGORITHM).put("kid", key.id()).put("typ", "JWT").build();
    String content = part(header) + "." + part(claims);
    return content + "." + base64(key.sign(content.getBytes(UTF_8)));
  }

  static String base64(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }

  private static String part(Data data) {
    return base64(json(data).getBytes(UTF_8));
  }

  private static String json(@Nullable Object value) {
    return switch (value) {
      case String text -> quote(text);
      case List<?> items ->
          items.stream().map(Jwt::json).collect(Collectors.joining(",", "[", "]"));
      case Data data ->
          data.keys().stream()
              .map(key -> quote(key) + ":" + json(data.get(key)))
              .collect(Collectors.joining(",", "{", "}"));
      case null, default -> String.valueOf(value);
    };
  }

  private static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c > '~' || c == '"' || c == '\\') {
        quoted.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        quoted.append(c);
      }
    }
    return quoted.append('"').toString();
  }
}
