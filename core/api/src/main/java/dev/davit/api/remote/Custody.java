package dev.davit.api.remote;

import dev.davit.api.Allocation;
import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import dev.davit.api.job.Task;

/**
 * One start attempt of a remote task, in the hands of one allocation. A {@linkplain View plain
 * value}.
 */
public final class Custody extends View {
  public Custody(Data data) {
    super(data);
  }

  public static Custody of(Allocation allocation, Task task, String attemptId) {
    return new Custody(
        Data.builder()
            .put("namespace", allocation.job().namespace())
            .put("job", allocation.job().id())
            .put("name", allocation.name())
            .put("task", task.name())
            .put("driver", task.driver())
            .put("passes_on", !task.lifecycle().equals(Task.POSTSTOP))
            .put("attempt", attemptId)
            .put("owner", allocation.id())
            .build());
  }

  /** With the driver's handle, and the driver's state format. */
  public Custody withHandle(int format, Data handle) {
    return new Custody(data().with("handle_format", format).with("handle", handle));
  }

  /** In the next epoch, owned by this allocation. */
  public Custody takenBy(String allocationId) {
    return new Custody(
        data()
            .with("epoch", epoch() + 1)
            .with("previous_owner", allocationId.equals(owner()) ? previousOwner() : owner())
            .with("owner", allocationId));
  }

  public String namespace() {
    return data().text("namespace");
  }

  public String jobId() {
    return data().text("job");
  }

  public String allocationName() {
    return data().text("name");
  }

  public String task() {
    return data().text("task");
  }

  public String driver() {
    return data().text("driver");
  }

  /** False for a poststop task, which belongs to the one allocation whose end it follows. */
  public boolean passesOn() {
    return data().flag("passes_on");
  }

  public String attemptId() {
    return data().text("attempt");
  }

  /** An allocation's id. */
  public String owner() {
    return data().text("owner");
  }

  /** Empty unless it has changed hands. */
  public String previousOwner() {
    return data().text("previous_owner");
  }

  /** Grows each time that it is taken. */
  public long epoch() {
    return data().number("epoch");
  }

  /** Empty until a launch has been seen to succeed. */
  public Data handle() {
    return data().block("handle");
  }

  /** Zero while there is no handle. */
  public int handleFormat() {
    return (int) data().number("handle_format");
  }
}
