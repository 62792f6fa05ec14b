package dev.davit.hook.vault;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.hook.TaskContext;
import java.util.List;

/** What Vault is asked to do with tasks' tokens. */
record Tokens(VaultClient client, Login login, Leases leases) {
  Token issue(TaskContext task) throws VaultException, PluginException, InterruptedException {
    VaultBlock block = VaultBlock.of(task.task());
    Data auth = login.forTask(task);
    if (auth.text("client_token").isEmpty()) {
      throw VaultException.noAnswer("Vault's answer holds no token");
    }
    Lease lease =
        leases.granted(Leases.durationIn(auth), auth.flag("renewable") && !block.letsTokenExpire());
    return new Token(Access.of(auth.text("client_token"), login.namespaceOf(block)), lease);
  }

  /**
   * Finds out whether a new token may renew itself. Later on, a refusal could not be told from a
   * revocation, and the task would get token after token.
   */
  Token tryOut(Token token) throws InterruptedException {
    try {
      if (token.lease().renewable()) {
        client.renewToken(token.access(), token.lease().term());
      }
      return token;
    } catch (VaultException failure) {
      return failure.isRefusal() ? token.with(leases.lastTerm(token.lease())) : token;
    }
  }

  /** A refusal shows in the lease. */
  Token renew(Token token) throws VaultException, InterruptedException {
    try {
      return token.with(
          leases.renewed(token.lease(), client.renewToken(token.access(), token.lease().term())));
    } catch (VaultException failure) {
      if (failure.is(VaultException.FORBIDDEN)) {
        return token.with(leases.ended());
      } else if (failure.is(VaultException.BAD_REQUEST)) {
        return token.with(leases.lastTerm(token.lease()));
      }
      throw failure;
    }
  }

  /** Also ends the leases that were made with it. Done if it has ended in any other way. */
  void revoke(Token token) throws VaultException, InterruptedException {
    try {
      client.write(token.access(), "auth/token/revoke-self", Data.EMPTY, List.of());
    } catch (VaultException failure) {
      if (!failure.isRefusal() && leases.timeLeft(token.lease()).isPositive()) {
        throw failure;
      }
    }
  }
}
