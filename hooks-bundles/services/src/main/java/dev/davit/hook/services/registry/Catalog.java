package dev.davit.hook.services.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.cluster.AllocationSummary;
import dev.davit.api.cluster.Cluster;
import dev.davit.api.records.Changes;
import dev.davit.api.records.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Reads what all nodes have listed. A node that is down cannot withdraw anything, so an instance
 * counts only while the cluster takes its allocation to be alive.
 */
final class Catalog {
  private final PluginContext context;
  private final Set<String> beingRemoved = ConcurrentHashMap.newKeySet();

  Catalog(PluginContext context) {
    this.context = context;
  }

  /** Those of one namespace, or for {@code *} of all, by namespace, name and id. */
  List<Instance> in(String namespace) throws PluginException {
    return alive(namespace.equals("*") ? Instance.KEYS : Instance.keysOf(namespace));
  }

  List<Instance> named(String namespace, String name) throws PluginException {
    return alive(Instance.keysOf(namespace) + name + "/").stream()
        .filter(instance -> instance.name().equals(name))
        .toList();
  }

  List<Instance> usable(String namespace, String name) throws PluginException {
    return usable(named(namespace, name));
  }

  /** Those that a client should be sent to. */
  List<Instance> usable(List<Instance> instances) {
    boolean any = context.settings().flag("list_unhealthy");
    return instances.stream().filter(one -> any || one.isHealthy()).toList();
  }

  /** The tags of each service, all its instances' together. */
  static Map<String, Set<String>> tagsByName(List<Instance> instances) {
    Map<String, Set<String>> tags = new TreeMap<>();
    instances.forEach(
        one -> tags.computeIfAbsent(one.name(), _ -> new TreeSet<>()).addAll(one.tags()));
    return tags;
  }

  /** Rendezvous hashing: a key keeps its instances while others come and go. */
  static List<Instance> choose(List<Instance> instances, int count, String key) {
    Map<UUID, Instance> byRank = new TreeMap<>();
    instances.forEach(
        one -> byRank.put(UUID.nameUUIDFromBytes((key + "\0" + one.id()).getBytes(UTF_8)), one));
    return byRank.values().stream().limit(count).toList();
  }

  void remove(Instance instance) throws PluginException {
    context.records().commit(Changes.NONE.delete(instance.key()));
  }

  Cluster cluster() {
    return context.cluster();
  }

  private List<Instance> alive(String prefix) throws PluginException {
    List<Instance> alive = new ArrayList<>();
    for (Entry entry : context.records().withPrefix(prefix)) {
      Instance instance = Instance.read(entry);
      Optional<AllocationSummary> allocation = cluster().allocation(instance.allocationId());
      if (allocation.isEmpty() || allocation.get().hasEnded()) {
        sweep(instance);
      } else if (!allocation.get().status().equals("unknown")) {
        alive.add(instance);
      }
    }
    return alive;
  }

  /** Whoever comes across a leftover removes it, since its node may never return. */
  private void sweep(Instance leftover) {
    if (beingRemoved.add(leftover.key())) {
      context.spawn(
          "sweep a service",
          () -> {
            try {
              context
                  .records()
                  .commit(Changes.NONE.delete(leftover.key()).delete(leftover.ownerKey()));
            } finally {
              beingRemoved.remove(leftover.key());
            }
          });
    }
  }
}
