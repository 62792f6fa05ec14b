package dev.davit.api.http;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A list whose changes the event stream tells of: {@code NAMERegistration} for an item that is new
 * or differs, and {@code NAMEDeregistration} for one that has gone.
 *
 * <p>It is asked on a reader's thread after changes of the store, so it should answer from memory.
 * After a failure it is asked again, and meanwhile counts as unchanged. It leaves with its {@link
 * RouteProvider}, and a successor brings its own.
 */
@ConsumerType
public interface EventTopic {
  /** Such as {@code Service}. */
  String name();

  /** Changes whenever the items do. */
  long revision() throws Exception;

  /** Those of all namespaces, each with a key of its own. */
  List<Item> items() throws Exception;

  /** One thing on the list. */
  final class Item extends View {
    public Item(Data data) {
      super(data);
    }

    /** With an empty namespace, anyone who may read the stream sees it. */
    public static Item of(String key, String namespace, Data payload) {
      return new Item(
          Data.builder()
              .put("key", key)
              .put("namespace", namespace)
              .put("payload", payload)
              .build());
    }

    /** The other keys by which a reader can ask for it. */
    public Item withFilterKeys(List<String> keys) {
      return new Item(data().with("filter_keys", keys));
    }

    public String key() {
      return data().text("key");
    }

    public String namespace() {
      return data().text("namespace");
    }

    public List<String> filterKeys() {
      return data().texts("filter_keys");
    }

    public Data payload() {
      return data().block("payload");
    }
  }
}
