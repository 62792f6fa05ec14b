package dev.davit.client;

import java.util.List;

/** The calls about evaluations. Ids are whole. */
public final class Evaluations {
  private final DavitClient client;

  Evaluations(DavitClient client) {
    this.client = client;
  }

  /** All evaluations in the client's namespace. */
  public List<Evaluation> list() {
    return list("");
  }

  /** The evaluations whose ids start with this. */
  public List<Evaluation> list(String prefix) {
    return client.get("evaluations").query("prefix", prefix).json().mapItems(Evaluation::new);
  }

  /** One evaluation. */
  public Evaluation get(String id) {
    return watch(id).next();
  }

  /** Follows an evaluation. */
  public Watch<Evaluation> watch(String id) {
    return new Watch<>(() -> client.get("evaluation", id), Evaluation::new);
  }

  /** The allocations that an evaluation placed or changed. */
  public List<Allocation> allocations(String id) {
    return client.get("evaluation", id, "allocations").json().mapItems(Allocation::new);
  }
}
