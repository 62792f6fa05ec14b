package dev.davit.deploy.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.data.Data;
import dev.davit.store.Codec;
import java.util.Dictionary;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.osgi.framework.FrameworkUtil;

/**
 * A plugin's settings as Configuration Admin holds them. It knows no nesting, so a list or a block
 * is JSON text, under its name with {@code :json} added.
 */
final class ConfigurationForm {
  private static final String JSON = ":json";

  /** What Configuration Admin adds. */
  private static final Set<String> AUTOMATIC =
      Set.of("service.pid", "service.factoryPid", "service.bundleLocation");

  private ConfigurationForm() {}

  static Dictionary<String, Object> of(Data settings) {
    Map<String, Object> properties = new HashMap<>();
    for (String key : settings.keys()) {
      Object value = Objects.requireNonNull(settings.get(key));
      if (value instanceof Data || value instanceof List) {
        properties.put(key + JSON, new String(Codec.encode(value), UTF_8));
      } else {
        properties.put(key, value);
      }
    }
    return FrameworkUtil.asDictionary(properties);
  }

  /** Throws {@link IllegalArgumentException} or {@link dev.davit.store.StoreException}. */
  static Data read(Dictionary<String, Object> properties) {
    Data.Builder settings = Data.builder();
    FrameworkUtil.asMap(properties)
        .forEach(
            (key, value) -> {
              if (key.endsWith(JSON) && value instanceof String json) {
                settings.put(
                    key.substring(0, key.length() - JSON.length()),
                    Codec.decode(json.getBytes(UTF_8), Object.class));
              } else if (!AUTOMATIC.contains(key)) {
                settings.put(key, value instanceof Object[] items ? List.of(items) : value);
              }
            });
    return settings.build();
  }
}
