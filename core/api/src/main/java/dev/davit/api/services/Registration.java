package dev.davit.api.services;

import dev.davit.api.Allocation;
import dev.davit.api.AssignedPort;
import dev.davit.api.data.Data;
import dev.davit.api.data.SharedKey;
import dev.davit.api.data.View;
import java.util.List;
import java.util.Optional;

/** The services of one task, or those of an allocation's group. A {@linkplain View plain value}. */
public final class Registration extends View {
  /** The group's own, from prerun on. It stays while they are withdrawn for a restart or stop. */
  public static final SharedKey<Registration> OF_GROUP =
      SharedKey.of("group-services", Registration::new);

  public Registration(Data data) {
    super(data);
  }

  /** With no services yet. */
  public static Registration ofGroup(Allocation allocation) {
    return new Registration(
        Data.builder()
            .put("allocation", allocation.id())
            .put("allocation_name", allocation.name())
            .put("namespace", allocation.job().namespace())
            .put("job", allocation.job().id())
            .put("group", allocation.group().name())
            .put("ports", allocation.ports().stream().map(View::data).toList())
            .build());
  }

  /** With no services yet. */
  public static Registration ofTask(Allocation allocation, String task) {
    return new Registration(ofGroup(allocation).data().with("task", task));
  }

  public Registration withServices(List<Service> services) {
    return new Registration(data().with("services", services.stream().map(View::data).toList()));
  }

  public Registration withProvider(String name) {
    return new Registration(data().with("provider", name));
  }

  public Registration withProviderBlock(Data block) {
    return new Registration(data().with("provider_block", block));
  }

  /** The same for all registrations of one task or group: {@code ALLOCATION/TASK}. */
  public String owner() {
    return allocationId() + "/" + task().orElse("");
  }

  public String allocationId() {
    return data().text("allocation");
  }

  /** For example {@code web.servers[2]}. */
  public String allocationName() {
    return data().text("allocation_name");
  }

  public String namespace() {
    return data().text("namespace");
  }

  public String jobId() {
    return data().text("job");
  }

  public String group() {
    return data().text("group");
  }

  /** Empty for a group's services. */
  public Optional<String> task() {
    return Optional.of(data().text("task")).filter(task -> !task.isEmpty());
  }

  /** All that the allocation holds, such as a sidecar proxy's. */
  public List<AssignedPort> ports() {
    return data().blocks("ports").stream().map(AssignedPort::new).toList();
  }

  /** The name of the registry that it is for. */
  public String provider() {
    return data().text("provider");
  }

  /** The task's block with the provider's name, such as {@code consul}, or else the group's. */
  public Data providerBlock() {
    return data().block("provider_block");
  }

  public List<Service> services() {
    return data().blocks("services").stream().map(Service::new).toList();
  }

  /** Those of all its services. */
  public List<Check> checks() {
    return services().stream().flatMap(service -> service.checks().stream()).toList();
  }
}
