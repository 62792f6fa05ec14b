package dev.davit.hook.vault;

import dev.davit.api.Backoff;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.extension.TemplateAnswer;
import dev.davit.api.extension.TemplateQuery;
import dev.davit.wire.Json;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds a template's next answer. An answer's state holds all that is needed to go on after a swap
 * or a restart: its lease, what to renew that by, and a digest of its content.
 */
final class SecretWatch {
  /** Each write may well give something new, and so restart the task. */
  private static final Duration REPEAT_WRITES_AFTER = Duration.ofMinutes(5);

  private static final String LEASE = "lease";
  private static final String LEASE_ID = "lease_id";
  private static final String TOKEN = "client_token";
  private static final String DIGEST = "digest";

  private final VaultClient client;
  private final Leases leases;
  private final Access access;
  private final SecretCall call;
  private final Optional<TemplateAnswer> previous;

  SecretWatch(VaultClient client, Leases leases, TemplateQuery query) throws PluginException {
    this.client = client;
    this.leases = leases;
    this.access = new Access(query.credentials());
    this.call = SecretCall.of(query);
    this.previous = query.previous();
  }

  TemplateAnswer next() throws PluginException, InterruptedException {
    if (access.token().isEmpty()) {
      throw PluginException.fatal("it needs a token, so the task needs a vault block");
    }
    if (previous.isEmpty()) {
      return read();
    }
    Backoff backoff = new Backoff();
    TemplateAnswer last = previous.get();
    while (true) {
      if (last.whatIsMissing().isPresent()) {
        Thread.sleep(Collections.min(List.of(backoff.next(), leases.checkInterval())));
      } else {
        useUp(last.state());
      }
      TemplateAnswer fresh = read();
      if (!fresh.whatIsMissing().equals(last.whatIsMissing())
          || !fresh.state().text(DIGEST).equals(last.state().text(DIGEST))) {
        return fresh;
      }
      last = fresh;
    }
  }

  /**
   * Renews for as long as Vault allows. Renewals are not saved: the saved lease is then overdue, so
   * a successor renews it at once, and learns from Vault whether it holds.
   */
  private void useUp(Data state) throws InterruptedException {
    Lease lease = Lease.of(state.block(LEASE));
    Backoff backoff = new Backoff();
    Thread.sleep(leases.timeUntilDue(lease));
    while (lease.renewable()) {
      try {
        lease = leases.renewed(lease, renew(state, lease.term()));
        backoff.reset();
      } catch (VaultException failure) {
        if (!failure.isRefusal()) {
          Thread.sleep(backoff.nextWithin(leases.timeLeft(lease)));
          continue;
        }
        // Being forbidden to renew a lease, unlike a token, does not say that it has ended.
        boolean mayHold = failure.is(VaultException.FORBIDDEN) && state.has(LEASE_ID);
        lease = mayHold ? leases.lastTerm(lease) : leases.ended();
      }
      Thread.sleep(leases.timeUntilDue(lease));
    }
  }

  private Duration renew(Data state, Duration term) throws VaultException, InterruptedException {
    if (!state.has(LEASE_ID)) {
      return client.renewToken(Access.of(state.text(TOKEN), access.namespace()), term);
    }
    Data request = Data.of(Map.of(LEASE_ID, state.text(LEASE_ID), "increment", term.toSeconds()));
    return Leases.durationIn(client.write(access, "sys/leases/renew", request, List.of()));
  }

  private TemplateAnswer read() throws PluginException, InterruptedException {
    if (call.path().isEmpty()) {
      return TemplateAnswer.of(call.lists() ? List.of() : null).withState(stateOf(Data.EMPTY));
    }
    String what =
        (call.lists() ? "the list of Vault secrets in " : "the Vault secret ") + call.path();
    try {
      Data reply = new SecretReader(client, access, call).read();
      return TemplateAnswer.of(GoValues.of(call, reply)).withState(stateOf(reply));
    } catch (VaultException failure) {
      if (failure.is(VaultException.NOT_FOUND)) {
        return TemplateAnswer.missing(what);
      } else if (failure.is(VaultException.FORBIDDEN)) {
        return TemplateAnswer.missing(what + ", which Vault denies to the task's token");
      }
      throw PluginException.recoverable(what + ": " + failure.reason());
    }
  }

  private Data stateOf(Data reply) {
    Data data = Replies.objectAt(reply, "data");
    Data auth = Replies.objectAt(reply, "auth");
    String leaseId = reply.text(LEASE_ID);
    // A rotated password's ttl counts down, which is no change.
    Data content =
        Data.of(
            Map.of(
                "data",
                isRotated(data) ? data.with("ttl", null) : data,
                "auth",
                auth,
                LEASE_ID,
                leaseId));
    return Data.builder()
        .put(LEASE, leaseOf(reply, data, auth).toData())
        .put(LEASE_ID, leaseId.isEmpty() ? null : leaseId)
        .put(TOKEN, auth.get(TOKEN))
        .put(DIGEST, digest(content))
        .build();
  }

  private Lease leaseOf(Data reply, Data data, Data auth) {
    Duration term = Leases.durationIn(reply);
    if (!reply.text(LEASE_ID).isEmpty()) {
      return leases.granted(term, reply.flag("renewable"));
    } else if (!auth.isEmpty()) {
      return leases.granted(Leases.durationIn(auth), auth.flag("renewable"));
    } else if (call.writes()
        && data.has("certificate")
        && data.get("expiration") instanceof Long end) {
      return leases.granted(
          Duration.ofSeconds(Math.max(1, end - leases.clock().instant().getEpochSecond())), false);
    } else if (call.writes() && data.get("secret_id_ttl") instanceof Long seconds) {
      return leases.granted(Duration.ofSeconds(seconds), false);
    }
    Duration usual = call.writes() ? REPEAT_WRITES_AFTER : leases.checkInterval();
    // Version 1 of the KV engine gives a secret's ttl key as a term with no lease.
    Duration hint =
        isRotated(data) && data.get("ttl") instanceof Long left
            ? Duration.ofSeconds(left + 1)
            : term;
    return leases.freshFor(hint.isPositive() ? Collections.min(List.of(hint, usual)) : usual);
  }

  private static boolean isRotated(Data data) {
    return data.has("last_vault_rotation");
  }

  private static String digest(Data content) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(Json.write(content)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
