package dev.davit.hook.identity;

import dev.davit.api.Signal;
import dev.davit.api.data.Data;
import dev.davit.api.extension.IdentityRequest;
import dev.davit.api.job.Task;
import java.util.List;
import java.util.Optional;

/** A task's {@code identity} block. */
record Identity(Data block) {
  private static final String DEFAULT = "default";

  /** Those with a variable or a file. Any other is only for hooks, which ask for their own. */
  static List<Identity> shownTo(Task task) {
    return task.data().blocks("identity").stream()
        .map(Identity::new)
        .filter(identity -> identity.variable().isPresent() || identity.file().isPresent())
        .toList();
  }

  String name() {
    return block.text("name").isEmpty() ? DEFAULT : block.text("name");
  }

  private boolean isDefault() {
    return name().equals(DEFAULT);
  }

  IdentityRequest request() {
    // As in Nomad, no job can make the default token, which never expires, fit another service.
    return isDefault()
        ? IdentityRequest.named(DEFAULT).withAudience(List.of("nomadproject.io"))
        : IdentityRequest.of(block);
  }

  Optional<String> variable() {
    return block.flag("env")
        ? Optional.of(isDefault() ? "NOMAD_TOKEN" : "NOMAD_TOKEN_" + name())
        : Optional.empty();
  }

  /** Relative to the task's folder. */
  Optional<String> file() {
    if (!block.flag("file")) {
      return Optional.empty();
    }
    String chosen = block.text("filepath").replaceFirst("^/+", "");
    String usual = isDefault() ? "secrets/nomad_token" : "secrets/nomad_" + name() + ".jwt";
    return Optional.of(chosen.isEmpty() ? usual : chosen);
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
