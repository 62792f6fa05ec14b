package dev.davit.client;

import java.util.List;

/** The calls about deployments. Ids are whole. */
public final class Deployments {
  private final DavitClient client;

  Deployments(DavitClient client) {
    this.client = client;
  }

  /** All deployments in the client's namespace. */
  public List<Deployment> list() {
    return list("");
  }

  /** The deployments whose ids start with this. */
  public List<Deployment> list(String prefix) {
    return client.get("deployments").query("prefix", prefix).json().mapItems(Deployment::new);
  }

  /** One deployment. */
  public Deployment get(String id) {
    return watch(id).next();
  }

  /** Follows a deployment. */
  public Watch<Deployment> watch(String id) {
    return new Watch<>(() -> client.get("deployment", id), Deployment::new);
  }

  /** Accepts the healthy canaries of these groups or, if none is named, of all. */
  public Receipt promote(String id, List<String> groups) {
    return write("promote", id, Json.object().with("All", groups.isEmpty()).with("Groups", groups));
  }

  /** Ends a deployment as failed, which reverts the job if it asks for that. */
  public Receipt fail(String id) {
    return write("fail", id, Json.object());
  }

  /** Has a deployment replace no more allocations for now. */
  public Receipt pause(String id) {
    return write("pause", id, Json.object().with("Pause", true));
  }

  /** Has a paused deployment go on. */
  public Receipt resume(String id) {
    return write("pause", id, Json.object().with("Pause", false));
  }

  private Receipt write(String verb, String id, Json body) {
    return new Receipt(
        client.put("deployment", verb, id).body(body.with("DeploymentID", id)).json());
  }
}
