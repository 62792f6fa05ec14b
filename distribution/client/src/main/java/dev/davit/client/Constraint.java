package dev.davit.client;

/** A condition that a node must meet. */
public final class Constraint extends Document {
  /** A view of this JSON. */
  public Constraint(Json json) {
    super(json);
  }

  /** For example {@code of("${attr.kernel.name}", "=", "linux")}, with a job file's operators. */
  public static Constraint of(String attribute, String operator, String value) {
    return new Constraint(
        Json.object().with("LTarget", attribute).with("Operand", operator).with("RTarget", value));
  }

  /** No two allocations on one node. */
  public static Constraint distinctHosts() {
    return of("", "distinct_hosts", "true");
  }
}
