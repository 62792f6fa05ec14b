package dev.davit.hook.vault;

import dev.davit.api.Signal;
import dev.davit.api.data.Data;
import dev.davit.api.job.Task;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A task's {@code vault} block. */
record VaultBlock(Data block) {
  static VaultBlock of(Task task) {
    return new VaultBlock(task.data().block("vault"));
  }

  /** Spelled as Vault would store them, so that the allow-list sees what Vault sees. */
  List<String> policies() {
    return block.texts("policies").stream()
        .map(name -> name.strip().toLowerCase(Locale.ROOT))
        .toList();
  }

  String role() {
    return block.text("role");
  }

  String namespace() {
    return block.text("namespace");
  }

  String cluster() {
    return block.text("cluster").isEmpty() ? Settings.CLUSTER : block.text("cluster");
  }

  boolean setsVariable() {
    return block.flag("env");
  }

  boolean writesFile() {
    return !block.flag("disable_file");
  }

  boolean letsTokenExpire() {
    return block.flag("allow_token_expiration");
  }

  boolean restartsTask() {
    return block.text("change_mode").equals("restart");
  }

  Optional<Signal> signal() {
    return block.text("change_mode").equals("signal")
        ? Signal.named(block.text("change_signal"))
        : Optional.empty();
  }
}
