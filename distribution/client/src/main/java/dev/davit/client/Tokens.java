package dev.davit.client;

import java.util.List;

/** The calls about tokens. All but {@link #self} need the role {@code admin}. */
public final class Tokens {
  private final DavitClient client;

  Tokens(DavitClient client) {
    this.client = client;
  }

  /** Makes a token as {@link Token#builder described}. Only this answer has its secret. */
  public Token create(Token description) {
    return new Token(client.put("acl", "token").body(description.json()).json());
  }

  /** All tokens but the one in the agent's data folder. */
  public List<Token> list() {
    return client.get("acl", "tokens").json().mapItems(Token::new);
  }

  /** The token that this client sends. */
  public Token self() {
    return new Token(client.get("acl", "token", "self").json());
  }

  /** Ends the token that has this {@link Token#id}. */
  public void revoke(String id) {
    client.delete("acl", "token", id).send();
  }
}
