package dev.davit.api.extension;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import java.time.Duration;
import java.util.List;

/** What a token should say, beside which task it is for. A {@linkplain View plain value}. */
public final class IdentityRequest extends View {
  public IdentityRequest(Data data) {
    super(data);
  }

  /** For a token with no audience that never expires. The name ends its {@code sub} claim. */
  public static IdentityRequest named(String name) {
    return new IdentityRequest(Data.EMPTY.with("name", name));
  }

  /** Takes the {@code name}, {@code aud} and {@code ttl} of a job's {@code identity} block. */
  public static IdentityRequest of(Data block) {
    return named(block.text("name"))
        .withAudience(block.texts("aud"))
        .withLifetime(block.duration("ttl"));
  }

  public IdentityRequest withAudience(List<String> audience) {
    return new IdentityRequest(data().with("aud", audience));
  }

  /** Zero for a token that never expires. */
  public IdentityRequest withLifetime(Duration lifetime) {
    return new IdentityRequest(data().with("ttl", lifetime));
  }

  /** More claims, such as {@code vault_role}. One that the issuer sets itself is refused. */
  public IdentityRequest withClaims(Data claims) {
    return new IdentityRequest(data().with("claims", claims));
  }

  public String name() {
    return data().text("name");
  }

  public List<String> audience() {
    return data().texts("aud");
  }

  public Duration lifetime() {
    return data().duration("ttl");
  }

  public Data claims() {
    return data().block("claims");
  }
}
