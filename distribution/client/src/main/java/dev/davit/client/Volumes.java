package dev.davit.client;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The calls about CSI volumes. Those that change one wait for its plugin. */
public final class Volumes {
  /** Longer than the agent waits for a plugin. */
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  private final DavitClient client;

  Volumes(DavitClient client) {
    this.client = client;
  }

  /** Those whose ids start with the prefix. */
  public List<Volume> list(String prefix) {
    return client
        .get("volumes")
        .query("type", "csi")
        .query("prefix", prefix)
        .json()
        .mapItems(Volume::new);
  }

  /** One volume. */
  public Volume get(String id) {
    return new Volume(client.get("volume", "csi", id).json());
  }

  /** Has its plugin make a volume, and registers that. */
  public Volume create(Volume volume) {
    return write(client.put("volume", "csi", volume.id(), "create"), volume);
  }

  /** Records a volume that exists in the storage system, or changes the record. */
  public Volume register(Volume volume) {
    return write(client.put("volume", "csi", volume.id()), volume);
  }

  private static Volume write(Request request, Volume volume) {
    Json answer = request.body(Map.of("Volumes", List.of(volume.json()))).timeout(PATIENCE).json();
    return new Volume(answer.get("Volumes").items().get(0));
  }

  /** Forgets a volume, and leaves its data. Force passes over the claims of ended allocations. */
  public void deregister(String id, boolean force) {
    client.delete("volume", "csi", id).query("force", force).send();
  }

  /** Removes a volume with its data. The secrets are added to those that it has. */
  public void delete(String id, Map<String, String> secrets) {
    Request request = client.delete("volume", "csi", id, "delete").timeout(PATIENCE);
    if (!secrets.isEmpty()) {
      request =
          request.header(
              "X-Nomad-CSI-Secrets",
              secrets.entrySet().stream()
                  .map(one -> one.getKey() + "=" + one.getValue())
                  .collect(Collectors.joining(",")));
    }
    request.send();
  }

  /** Drops a node's claims. Force does so even if the controller cannot unpublish the volume. */
  public void detach(String id, String nodeId, boolean force) {
    client
        .delete("volume", "csi", id, "detach")
        .query("node", nodeId)
        .query("force", force)
        .timeout(PATIENCE)
        .send();
  }
}
