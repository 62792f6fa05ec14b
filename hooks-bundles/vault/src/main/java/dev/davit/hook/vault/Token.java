package dev.davit.hook.vault;

import dev.davit.api.data.Data;
import java.util.Map;

/** A task's token. */
record Token(Access access, Lease lease) {
  static Token of(Data data) {
    return new Token(new Access(data.block("access")), Lease.of(data.block("lease")));
  }

  Data toData() {
    return Data.of(Map.of("access", access.data(), "lease", lease.toData()));
  }

  Token with(Lease next) {
    return new Token(access, next);
  }
}
