package dev.davit.hook.services.registry;

import dev.davit.api.PluginException;
import dev.davit.api.http.EventTopic;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The instances for clients, as the event stream sees them.
 *
 * @param started does not wait for the plugin, which would hold up the stream's other topics
 */
record ServiceTopic(Supplier<Optional<Catalog>> started) implements EventTopic {
  @Override
  public String name() {
    return "Service";
  }

  @Override
  public long revision() throws PluginException {
    return catalog().cluster().revision();
  }

  @Override
  public List<Item> items() throws PluginException {
    Catalog catalog = catalog();
    return catalog.usable(catalog.in("*")).stream()
        .map(
            one ->
                Item.of(one.id(), one.namespace(), one.json())
                    .withFilterKeys(List.of(one.jobId(), one.name())))
        .toList();
  }

  private Catalog catalog() throws PluginException {
    return started.get().orElseThrow(() -> PluginException.recoverable("it has not started"));
  }
}
