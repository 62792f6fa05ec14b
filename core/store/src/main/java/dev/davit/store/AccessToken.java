package dev.davit.store;

import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A token of the API. Its secret is not kept.
 *
 * @param hash the SHA-256 of its secret, in hex
 * @param accessor its public id
 * @param namespaces those that it is limited to; empty if it is not
 * @param maker for a session, the hash of the token with which it ends, or empty for the agent's
 *     own; null for any other
 */
public record AccessToken(
    String hash,
    String accessor,
    String name,
    String role,
    Set<String> namespaces,
    Instant created,
    @Nullable Instant expires,
    @Nullable String maker) {}
