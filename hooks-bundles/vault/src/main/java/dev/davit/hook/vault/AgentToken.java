package dev.davit.hook.vault;

import dev.davit.api.Backoff;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the agent's own token alive, since its children would end with it. */
record AgentToken(VaultClient client, Settings settings) {
  private static final Logger LOG = LoggerFactory.getLogger(AgentToken.class);
  private static final Duration SHORTEST_PAUSE = Duration.ofMillis(500);

  void keepRenewed() throws InterruptedException {
    Backoff backoff = new Backoff();
    while (true) {
      try {
        Duration grant = client.renewToken(settings.ownAccess(), Duration.ZERO);
        backoff.reset();
        Duration pause = Collections.min(List.of(grant.dividedBy(2), settings.checkInterval()));
        Thread.sleep(Collections.max(List.of(pause, SHORTEST_PAUSE)));
      } catch (VaultException failure) {
        if (failure.is(VaultException.BAD_REQUEST)) {
          LOG.info("The agent's Vault token is not renewed: {}", failure.reason());
          return;
        }
        if (!backoff.hasBegun()) {
          LOG.warn("Renewing the agent's Vault token will be tried again: {}", failure.reason());
        }
        backoff.pause();
      }
    }
  }
}
