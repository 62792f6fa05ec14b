package dev.davit.hook.consul.client;

import dev.davit.api.services.Service;
import java.util.Optional;

/** The ids in Consul of what one node registers. They tell its entries from all others. */
public record Names(String nodeId) {
  private static final int UUID_LENGTH = 36;

  private String prefix() {
    return "_davit-" + nodeId.substring(0, Math.min(8, nodeId.length())) + "-";
  }

  /** An id is a part of Consul's paths, in which a slash would not survive. */
  public String of(Service service) {
    return prefix() + service.id().replace('/', '_');
  }

  public String ofProxy(Service service) {
    return of(service) + "-sidecar-proxy";
  }

  public String ofCheck(String checkId) {
    return "_davit-check-" + checkId;
  }

  /** Empty if the service is not this node's. */
  public Optional<String> allocationOf(String serviceId) {
    int start = prefix().length();
    return serviceId.startsWith(prefix()) && serviceId.length() > start + UUID_LENGTH
        ? Optional.of(serviceId.substring(start, start + UUID_LENGTH))
        : Optional.empty();
  }
}
