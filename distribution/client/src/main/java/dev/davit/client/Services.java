package dev.davit.client;

import java.util.List;

/** The calls about the built-in service registry. */
public final class Services {
  private final DavitClient client;

  Services(DavitClient client) {
    this.client = client;
  }

  /** The names of the services that have an instance, healthy or not. */
  public List<String> names() {
    return client.get("services").json().items().stream()
        .flatMap(namespace -> namespace.get("Services").items().stream())
        .map(service -> service.get("ServiceName").asText())
        .toList();
  }

  /** The instances that clients should use. */
  public List<ServiceInstance> instances(String name) {
    return read(client.get("service", name).json());
  }

  /** Follows {@link #instances}. */
  public Watch<List<ServiceInstance>> watch(String name) {
    return new Watch<>(() -> client.get("service", name), Services::read);
  }

  /** With the unhealthy ones too. */
  public List<ServiceInstance> allInstances(String name) {
    return read(client.get("service", name).query("all", true).json());
  }

  /** Unlists an instance. */
  public void delete(String name, String id) {
    client.delete("service", name, id).send();
  }

  private static List<ServiceInstance> read(Json json) {
    return json.mapItems(ServiceInstance::new);
  }
}
