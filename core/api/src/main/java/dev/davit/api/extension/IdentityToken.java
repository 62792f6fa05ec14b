package dev.davit.api.extension;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import java.time.Instant;
import java.util.Optional;

/** A signed token. It is a secret. A {@linkplain View plain value}. */
public final class IdentityToken extends View {
  public IdentityToken(Data data) {
    super(data);
  }

  public static IdentityToken of(String jwt, String keyId, Optional<Instant> expiry) {
    return new IdentityToken(
        Data.builder()
            .put("jwt", jwt)
            .put("key_id", keyId)
            .put("expiry", expiry.map(Instant::getEpochSecond).orElse(null))
            .build());
  }

  /** In the compact form. */
  public String jwt() {
    return data().text("jwt");
  }

  /** The {@code kid} of the key that signed it. */
  public String keyId() {
    return data().text("key_id");
  }

  /** Empty if it never expires. */
  public Optional<Instant> expiry() {
    return data().has("expiry")
        ? Optional.of(Instant.ofEpochSecond(data().number("expiry")))
        : Optional.empty();
  }
}
