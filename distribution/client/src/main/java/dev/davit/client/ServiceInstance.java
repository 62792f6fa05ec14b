package dev.davit.client;

import java.util.List;
import java.util.Map;

/** One instance of a service in the built-in registry. */
public final class ServiceInstance extends Document {
  /** A view of this JSON. */
  public ServiceInstance(Json json) {
    super(json);
  }

  /** Unique in the cluster. */
  public String id() {
    return json().get("ID").asText();
  }

  /** Its service's name. */
  public String name() {
    return json().get("ServiceName").asText();
  }

  /** Its job. */
  public String jobId() {
    return json().get("JobID").asText();
  }

  /** Its allocation. */
  public String allocationId() {
    return json().get("AllocID").asText();
  }

  /** The node that listed it. */
  public String nodeId() {
    return json().get("NodeID").asText();
  }

  /** A host name or an IP address; empty if it has none. */
  public String address() {
    return json().get("Address").asText();
  }

  /** Zero if it has none. */
  public int port() {
    return json().get("Port").asInt();
  }

  /** For a canary, the canary's. */
  public List<String> tags() {
    return json().get("Tags").asTexts();
  }

  /** For a canary, the canary's. */
  public Map<String, String> meta() {
    return json().get("Meta").asTextMap();
  }

  /** Whether none of its checks is pending or critical. */
  public boolean isHealthy() {
    return json().get("Healthy").asBoolean();
  }

  /** As in a URL: {@code ADDRESS:PORT}, with an IPv6 address in brackets. */
  public String authority() {
    String host = address().contains(":") ? "[" + address() + "]" : address();
    return port() == 0 ? host : host + ":" + port();
  }
}
