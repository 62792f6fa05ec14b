package dev.davit.client;

import java.util.List;

/** The calls about namespaces. */
public final class Namespaces {
  private final DavitClient client;

  Namespaces(DavitClient client) {
    this.client = client;
  }

  /** All namespaces that the token may see. */
  public List<Namespace> list() {
    return client.get("namespaces").json().mapItems(Namespace::new);
  }

  /** One namespace. */
  public Namespace get(String name) {
    return new Namespace(client.get("namespace", name).json());
  }

  /** Creates a namespace, or replaces the one of that name. */
  public void put(Namespace namespace) {
    client.put("namespace", namespace.name()).body(namespace.json()).send();
  }

  /** Removes a namespace that no job needs. */
  public void delete(String name) {
    client.delete("namespace", name).send();
  }
}
