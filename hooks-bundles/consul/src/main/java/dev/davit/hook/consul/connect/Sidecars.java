package dev.davit.hook.consul.connect;

import dev.davit.api.data.Data;
import dev.davit.api.job.Group;
import dev.davit.api.job.Task;
import java.util.Optional;

/** How a job ties tasks to the services of the mesh. */
public final class Sidecars {
  /** These start a task's {@code kind}, which ends with its service's name. */
  static final String PROXY = "connect-proxy:";

  static final String NATIVE = "connect-native:";

  private Sidecars() {}

  /** Of the proxy's task, and of its port. */
  public static String nameFor(String service) {
    return "connect-proxy-" + service.replaceAll("[^\\w-]", "_");
  }

  public static boolean anyIn(Group group) {
    return group.data().blocks("service").stream()
        .anyMatch(service -> service.block("connect").has("sidecar_service"));
  }

  /** The group's {@code service} block that the task is the proxy or the native member of. */
  static Optional<Data> serviceOf(Group group, Task task) {
    String kind = task.data().text("kind");
    return group.data().blocks("service").stream()
        .filter(service -> service.has("connect") && kind.equals(kindFor(service)))
        .findFirst();
  }

  static String kindFor(Data service) {
    return (service.block("connect").flag("native") ? NATIVE : PROXY) + service.text("name");
  }

  static boolean isProxy(Group group, Task task) {
    return task.data().text("kind").startsWith(PROXY) && serviceOf(group, task).isPresent();
  }

  /** A native task does, and so may a proxy that is started in the job's own way. */
  static boolean callsConsul(Data service) {
    Data connect = service.block("connect");
    return connect.flag("native") || connect.block("sidecar_task").has("config");
  }

  static boolean hasOwnNetwork(Group group) {
    return group.networks().stream()
        .anyMatch(network -> network.mode().equals("bridge") || network.mode().startsWith("cni/"));
  }
}
