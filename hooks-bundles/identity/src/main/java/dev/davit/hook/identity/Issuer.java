package dev.davit.hook.identity;

import dev.davit.api.Allocation;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.extension.IdentityRequest;
import dev.davit.api.extension.IdentityToken;
import dev.davit.api.extension.Requester;
import dev.davit.api.job.Job;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * Makes tokens with Nomad's claims.
 *
 * @param url the {@code iss} claim
 */
record Issuer(Keyring keyring, InstantSource clock, String region, Optional<String> url) {
  private static final Set<String> OWN_CLAIMS =
      Set.of(
          "aud",
          "exp",
          "iat",
          "iss",
          "jti",
          "nbf",
          "sub",
          "nomad_allocation_id",
          "nomad_job_id",
          "nomad_namespace",
          "nomad_task");

  IdentityToken issue(Requester task, IdentityRequest request) throws PluginException {
    for (String claim : request.claims().keys()) {
      if (OWN_CLAIMS.contains(claim)) {
        throw PluginException.fatal("only the issuer sets the claim \"" + claim + "\"");
      }
    }
    SigningKey key = keyring.active();
    Instant now = clock.instant();
    Optional<Instant> expiry = expiry(now, request.lifetime());
    List<String> audience = request.audience();
    Data.Builder claims =
        about(task, request)
            .put("jti", UUID.randomUUID().toString())
            .put("iss", url.orElse(null))
            .put("iat", now.getEpochSecond())
            .put("nbf", now.getEpochSecond())
            .put("exp", expiry.map(Instant::getEpochSecond).orElse(null));
    if (!audience.isEmpty()) {
      claims.put("aud", audience.size() == 1 ? audience.getFirst() : audience);
    }
    return IdentityToken.of(Jwt.sign(claims.build(), key), key.id(), expiry);
  }

  private Data.Builder about(Requester task, IdentityRequest request) {
    Allocation allocation = task.allocation();
    Job job = allocation.job();
    // A launched job has a new id each time, which no role could name.
    String jobId = job.parentId().isEmpty() ? job.id() : job.parentId();
    String subject =
        String.join(
            ":",
            region,
            job.namespace(),
            jobId,
            allocation.group().name(),
            task.task().name(),
            request.name());
    return request.claims().toBuilder()
        .put("sub", subject)
        .put("nomad_namespace", job.namespace())
        .put("nomad_job_id", jobId)
        .put("nomad_allocation_id", allocation.id())
        .put("nomad_task", task.task().name());
  }

  /** Claims count whole seconds. A token of one second could be over as soon as it is made. */
  private static Optional<Instant> expiry(Instant now, Duration lifetime) {
    return lifetime.isPositive()
        ? Optional.of(
            Instant.ofEpochSecond(now.getEpochSecond() + Math.max(2, lifetime.toSeconds())))
        : Optional.empty();
  }
}
