package dev.davit.api.job;

import dev.davit.api.data.Data;
import java.util.Map;
import java.util.Optional;

/** Finds a hook's configuration in a group or task. */
final class HookBlocks {
  private HookBlocks() {}

  static Optional<Data> config(Data owner, String hook) {
    return owner.blocks("hook").stream()
        .filter(block -> block.text("name").equals(hook))
        .map(block -> block.block("config"))
        .findFirst()
        .or(() -> fromMeta(owner.textMap("meta"), "davit.hook." + hook + "."));
  }

  private static Optional<Data> fromMeta(Map<String, String> meta, String prefix) {
    Data.Builder config = Data.builder();
    meta.forEach(
        (key, value) -> {
          if (key.startsWith(prefix)) {
            config.put(key.substring(prefix.length()), value);
          }
        });
    return Optional.of(config.build()).filter(found -> !found.isEmpty());
  }
}
