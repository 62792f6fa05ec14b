package dev.davit.http.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.http.ApiException;
import dev.davit.api.http.Role;
import dev.davit.http.server.Identity;
import dev.davit.store.AccessToken;
import dev.davit.store.State;
import dev.davit.store.Store;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The tokens in the store. Their secrets are random, so a fast hash keeps them as well as any. */
public record Tokens(Store store, InstantSource clock) {
  private static final String SESSION = "console session";
  private static final Duration SESSION_LIFE = Duration.ofHours(12);

  /** A new token, with the secret that is never seen again. */
  record Issued(Stored<AccessToken> token, String secret) {}

  public Optional<Identity> holderOf(String secret) {
    State state = store.state();
    return state
        .get(Table.TOKENS, hash(secret))
        .map(Stored::value)
        .filter(token -> isValid(token, state, clock.instant()))
        .flatMap(token -> Role.named(token.role()).map(role -> identity(token, role)));
  }

  private static boolean isValid(AccessToken token, State state, Instant now) {
    String maker = token.maker();
    return (token.expires() == null || now.isBefore(token.expires()))
        && (maker == null || maker.isEmpty() || state.get(Table.TOKENS, maker).isPresent());
  }

  private static Identity identity(AccessToken token, Role role) {
    return new Identity("token " + token.accessor(), token.accessor(), role, token.namespaces());
  }

  Issued issue(String name, Role role, Set<String> namespaces, Optional<Duration> life) {
    return issue(name, role, namespaces, life.map(clock.instant()::plus).orElse(null), null);
  }

  /** Empty if the maker's token is no longer valid. A session's sessions end when it would. */
  Optional<Issued> beginSession(Identity maker) {
    Instant now = clock.instant();
    Instant end = now.plus(SESSION_LIFE);
    if (maker.accessor().isEmpty()) {
      return Optional.of(issue(SESSION, maker.role(), maker.namespaces(), end, ""));
    }
    State state = store.state();
    return withAccessor(state, maker.accessor())
        .map(Stored::value)
        .filter(token -> isValid(token, state, now))
        .map(
            token ->
                issue(
                    SESSION,
                    maker.role(),
                    maker.namespaces(),
                    token.expires() != null && token.expires().isBefore(end)
                        ? token.expires()
                        : end,
                    Objects.requireNonNullElse(token.maker(), token.hash())));
  }

  private Issued issue(
      String name,
      Role role,
      Set<String> namespaces,
      @Nullable Instant expires,
      @Nullable String maker) {
    String secret = UUID.randomUUID().toString();
    Instant now = clock.instant();
    AccessToken token =
        new AccessToken(
            hash(secret),
            UUID.randomUUID().toString(),
            name,
            role.name(),
            namespaces,
            now,
            expires,
            maker);
    store.write(
        transaction -> {
          transaction.put(Table.TOKENS, token);
          // A few at a time, but faster than they come.
          transaction.state().all(Table.TOKENS).stream()
              .filter(old -> !isValid(old.value(), transaction.state(), now))
              .limit(10)
              .forEach(old -> transaction.delete(Table.TOKENS, old.value().hash()));
          return true;
        });
    long revision = store.state().revision();
    return new Issued(
        store
            .state()
            .get(Table.TOKENS, token.hash())
            .orElse(new Stored<>(token, revision, revision)),
        secret);
  }

  static Stored<AccessToken> find(State state, String accessor) {
    return withAccessor(state, accessor)
        .orElseThrow(() -> ApiException.notFound("token", accessor));
  }

  private static Optional<Stored<AccessToken>> withAccessor(State state, String accessor) {
    return state.all(Table.TOKENS).stream()
        .filter(token -> token.value().accessor().equals(accessor))
        .findFirst();
  }

  /** Returns the store's revision. */
  long revoke(String accessor) {
    store.write(
        transaction -> {
          transaction.delete(Table.TOKENS, find(transaction.state(), accessor).value().hash());
          return true;
        });
    return store.state().revision();
  }

  private static String hash(String secret) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(secret.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java has SHA-256", e);
    }
  }
}
