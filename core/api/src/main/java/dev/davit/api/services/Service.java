package dev.davit.api.services;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import java.util.List;
import java.util.Map;

/** One instance of a service, as it is to be listed. A {@linkplain View plain value}. */
public final class Service extends View {
  public Service(Data data) {
    super(data);
  }

  public static Service of(String id, Data block, String address, int port, List<Check> checks) {
    return new Service(
        Data.builder()
            .put("id", id)
            .put("block", block)
            .put("address", address)
            .put("port", port)
            .put("checks", checks.stream().map(View::data).toList())
            .build());
  }

  /**
   * {@code ALLOCATION-TASK-NAME-PORTLABEL}, with {@code group-GROUP} for the task of a group's
   * service. A promotion does not change it. A registry adds its own prefix.
   */
  public String id() {
    return data().text("id");
  }

  /**
   * The job's {@code service} block with its references filled in, less its checks. For a canary,
   * {@code tags} and {@code meta} hold the canary's.
   */
  public Data block() {
    return data().block("block");
  }

  public String name() {
    return block().text("name");
  }

  public List<String> tags() {
    return block().texts("tags");
  }

  public Map<String, String> meta() {
    return block().textMap("meta");
  }

  /** As {@code address} and {@code address_mode} chose it. Empty if there is none. */
  public String address() {
    return data().text("address");
  }

  /** Zero if there is none. */
  public int port() {
    return (int) data().number("port");
  }

  public List<Check> checks() {
    return data().blocks("checks").stream().map(Check::new).toList();
  }
}
