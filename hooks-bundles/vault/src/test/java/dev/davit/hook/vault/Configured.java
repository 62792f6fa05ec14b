package dev.davit.hook.vault;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import java.util.Map;

/** Settings as the descriptor's defaults would complete them. */
final class Configured {
  private Configured() {}

  static Settings with(String address, Map<String, Object> more) throws PluginException {
    return Settings.read(block(address, more), Map.of());
  }

  static Data block(String address, Map<String, Object> more) {
    Data.Builder block =
        Data.builder()
            .put("enabled", true)
            .put("address", address)
            .put("check_interval", "100ms")
            .put("task_token_ttl", "72h")
            .put("allow_unauthenticated", true);
    more.forEach(block::put);
    return block.build();
  }
}
