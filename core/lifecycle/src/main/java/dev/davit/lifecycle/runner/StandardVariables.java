package dev.davit.lifecycle.runner;

import dev.davit.api.AssignedPort;
import dev.davit.api.Node;
import dev.davit.api.driver.GroupNetwork;
import dev.davit.api.job.Job;
import dev.davit.api.job.Resources;
import dev.davit.api.job.Task;
import dev.davit.lifecycle.machine.Assignment;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** The {@code NOMAD_*} variables that follow from the job and its placement. */
final class StandardVariables {
  private StandardVariables() {}

  static Map<String, String> of(Assignment allocation, Task task, GroupNetwork network, Node node) {
    Map<String, String> variables = new LinkedHashMap<>();
    BiConsumer<String, Object> set = setterOf(variables);
    common(allocation, node, set);
    set.accept("TASK_NAME", task.name());
    resources(task.resources(), allocation.cores().getOrDefault(task.name(), List.of()), node, set);
    allocation.ports().forEach(port -> port(port, task.name(), network, set));
    meta(task.meta(), set);
    return variables;
  }

  /** Those that belong to no one task. */
  static Map<String, String> ofGroup(Assignment allocation, GroupNetwork network, Node node) {
    Map<String, String> variables = new LinkedHashMap<>();
    BiConsumer<String, Object> set = setterOf(variables);
    common(allocation, node, set);
    allocation.ports().forEach(port -> port(port, "", network, set));
    return variables;
  }

  private static BiConsumer<String, Object> setterOf(Map<String, String> variables) {
    return (name, value) -> variables.put("NOMAD_" + name, value.toString());
  }

  private static void common(Assignment allocation, Node node, BiConsumer<String, Object> set) {
    Job job = allocation.job();
    set.accept("ALLOC_ID", allocation.id());
    set.accept("SHORT_ALLOC_ID", allocation.id().substring(0, 8));
    set.accept("ALLOC_NAME", allocation.name());
    set.accept("ALLOC_INDEX", allocation.index());
    set.accept("GROUP_NAME", allocation.groupName());
    set.accept("JOB_ID", job.id());
    set.accept("JOB_NAME", job.name());
    if (!job.parentId().isEmpty()) {
      set.accept("JOB_PARENT_ID", job.parentId());
    }
    set.accept("NAMESPACE", job.namespace());
    set.accept("DC", node.datacenter());
    set.accept("REGION", node.region());
    Map<String, String> optional = new LinkedHashMap<>();
    job.data().block("parameterized").texts("meta_optional").forEach(key -> optional.put(key, ""));
    meta(optional, set);
    meta(job.meta(), set);
    meta(allocation.group().meta(), set);
  }

  private static void meta(Map<String, String> meta, BiConsumer<String, Object> set) {
    meta.forEach((key, value) -> set.accept("META_" + key.toUpperCase(Locale.ROOT), value));
    meta.forEach((key, value) -> set.accept("META_" + key, value));
  }

  private static void resources(
      Resources resources, List<Integer> cores, Node node, BiConsumer<String, Object> set) {
    set.accept("CPU_LIMIT", resources.cpuMhz());
    if (!cores.isEmpty()) {
      long mhzPerCore = Long.parseLong(node.attributes().getOrDefault("cpu.frequency", "0"));
      set.accept("CPU_LIMIT", cores.size() * mhzPerCore);
      set.accept("CPU_CORES", cores.stream().map(String::valueOf).collect(Collectors.joining(",")));
    }
    set.accept("MEMORY_LIMIT", resources.memoryMb());
    if (resources.memoryMaxMb() > 0) {
      set.accept("MEMORY_MAX_LIMIT", resources.memoryMaxMb());
    }
  }

  private static void port(
      AssignedPort port, String task, GroupNetwork network, BiConsumer<String, Object> set) {
    // Another task's own port is known by that task's name too.
    String label =
        port.task().filter(owner -> !owner.equals(task)).map(owner -> owner + "_").orElse("")
            + port.name();
    boolean v6 = port.address().contains(":");
    String address = joined(port.address(), port.port());
    set.accept("IP_" + label, port.address());
    set.accept("PORT_" + label, port.to());
    set.accept("ADDR_" + label, address);
    set.accept("HOST_PORT_" + label, port.port());
    if (port.task().isPresent()) {
      set.accept((v6 ? "IPv6_" : "IPv4_") + label, port.address());
    } else {
      set.accept("HOST_IP_" + label, port.address());
      set.accept("HOST_ADDR_" + label, address);
      set.accept("ALLOC_PORT_" + label, port.to());
      network.interfaceName().ifPresent(name -> set.accept("ALLOC_INTERFACE_" + label, name));
      network.address().ifPresent(own -> set.accept("ALLOC_IP_" + label, own));
      network.address().ifPresent(own -> set.accept("ALLOC_ADDR_" + label, joined(own, port.to())));
    }
  }

  private static String joined(String address, int port) {
    return (address.contains(":") ? "[" + address + "]" : address) + ":" + port;
  }
}
