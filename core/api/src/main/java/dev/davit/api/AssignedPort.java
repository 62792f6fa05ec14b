package dev.davit.api;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import java.util.Optional;

/** A host port that an allocation holds. A {@linkplain View plain value}. */
public final class AssignedPort extends View {
  public AssignedPort(Data data) {
    super(data);
  }

  public static AssignedPort of(String name, String address, int port) {
    return new AssignedPort(
        Data.builder().put("name", name).put("address", address).put("port", port).build());
  }

  public AssignedPort mappedTo(int inside) {
    return new AssignedPort(data().with("to", inside));
  }

  public AssignedPort ownedBy(String task) {
    return new AssignedPort(data().with("task", task));
  }

  public String name() {
    return data().text("name");
  }

  public String address() {
    return data().text("address");
  }

  public int port() {
    return (int) data().number("port");
  }

  /** The port that the task should listen on: {@link #port} unless it is mapped. */
  public int to() {
    int to = (int) data().number("to");
    return to > 0 ? to : port();
  }

  /** The task whose {@code resources.network} asked for it; empty for a group's port. */
  public Optional<String> task() {
    return Optional.of(data().text("task")).filter(task -> !task.isEmpty());
  }
}
