package dev.davit.client;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A right to call the API. */
public final class Token extends Document {
  /** A view of this JSON. */
  public Token(Json json) {
    super(json);
  }

  /**
   * Starts one for {@link Tokens#create}, with the role {@code read}, {@code submit} or {@code
   * admin}.
   */
  public static Builder builder(String role) {
    return new Builder(role);
  }

  /** Its UUID, which is no secret. */
  public String id() {
    return json().get("AccessorID").asText();
  }

  /** What its holder sends. It is empty except in the answer of {@link Tokens#create}. */
  public String secret() {
    return json().get("SecretID").asText();
  }

  /** Text for people. */
  public String name() {
    return json().get("Name").asText();
  }

  /** {@code read}, {@code submit} or {@code admin}. */
  public String role() {
    return json().get("Role").asText();
  }

  /** Where it is valid; everywhere if there are none. */
  public List<String> namespaces() {
    return json().get("Namespaces").asTexts();
  }

  /** When it was made. */
  public Optional<Instant> createTime() {
    return json().get("CreateTime").asTime();
  }

  /** When it stops working, if ever. */
  public Optional<Instant> expiryTime() {
    return json().get("ExpirationTime").asTime();
  }

  /** Describes a token to create. */
  public static final class Builder {
    private final Draft draft;

    private Builder(String role) {
      draft = new Draft(Json.object().with("Role", role));
    }

    /** Says who or what it is for. */
    public Builder name(String name) {
      draft.set("Name", name);
      return this;
    }

    /** Limits it to this namespace, and to any others that are added. */
    public Builder namespace(String namespace) {
      draft.add("Namespaces", Json.of(namespace));
      return this;
    }

    /** Has it expire after this time. */
    public Builder lifetime(Duration lifetime) {
      draft.set("ExpirationTTL", lifetime);
      return this;
    }

    /** The description as it stands. */
    public Token build() {
      return new Token(draft.json());
    }
  }
}
