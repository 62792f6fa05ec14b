package dev.davit.hook.vault;

import dev.davit.api.data.Data;
import dev.davit.api.data.SharedKey;
import dev.davit.api.data.View;
import java.util.Map;

/** A token, and the namespace in which to use it. */
final class Access extends View {
  /** The task's, for its templates. */
  static final SharedKey<Access> KEY = SharedKey.of("vault.access", Access::new);

  Access(Data data) {
    super(data);
  }

  static Access of(String token, String namespace) {
    return new Access(Data.of(Map.of("token", token, "namespace", namespace)));
  }

  String token() {
    return data().text("token");
  }

  String namespace() {
    return data().text("namespace");
  }
}
