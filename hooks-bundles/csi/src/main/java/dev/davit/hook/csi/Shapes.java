package dev.davit.hook.csi;

import dev.davit.api.PluginException;
import dev.davit.api.cluster.AllocationSummary;
import dev.davit.api.data.Data;
import dev.davit.api.http.Caller;
import dev.davit.api.records.Entry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Volumes and plugins in the JSON of Nomad's API. */
record Shapes(Catalog catalog) {
  private static final long NANOS_PER_MILLI = 1_000_000;

  Data volumeStub(Entry entry) throws PluginException {
    CsiVolume volume = new CsiVolume(entry.value());
    Data data = volume.data();
    List<Instance> instances = catalog.instances(volume.plugin());
    Data health = health(instances).with("PluginID", volume.plugin());
    boolean hasController = health.number("ControllersHealthy") > 0 || !volume.needsController();
    Use use = volume.claims().stream().findFirst().map(Claim::use).orElse(new Use("", ""));
    long readers = volume.claims().stream().filter(Claim::isReadOnly).count();
    return health.toBuilder()
        .put("ID", volume.id().id())
        .put("Namespace", volume.id().namespace())
        .put("Name", data.text("name"))
        .put("ExternalID", volume.externalId())
        .put("Topologies", topologies(data.blocks("topologies")))
        .put("AccessMode", use.accessMode())
        .put("AttachmentMode", use.attachmentMode())
        .put("CurrentReaders", readers)
        .put("CurrentWriters", volume.claims().size() - readers)
        .put(
            "Schedulable",
            health.number("NodesHealthy") > 0 && hasController && !volume.isBeingDeleted())
        .put("CreateIndex", entry.createIndex())
        .put("ModifyIndex", entry.modifyIndex())
        .put("CreateTime", data.number("created") * NANOS_PER_MILLI)
        .put("ModifyTime", data.number("modified") * NANOS_PER_MILLI)
        .build();
  }

  Data volume(Entry entry) throws PluginException {
    CsiVolume volume = new CsiVolume(entry.value());
    Data data = volume.data();
    Map<String, @Nullable Object> options = new HashMap<>();
    options.put("FSType", volume.mountOptions().text("fs_type"));
    options.put(
        "MountFlags",
        volume.mountOptions().texts("mount_flags").isEmpty() ? null : List.of(Routes.REDACTED));
    Data stub = volumeStub(entry);
    return stub.toBuilder()
        .put("ProviderVersion", stub.text("Version"))
        .put("Capacity", data.number("capacity"))
        .put("RequestedCapacityMin", data.number("capacity_min"))
        .put("RequestedCapacityMax", data.number("capacity_max"))
        .put(
            "RequestedCapabilities",
            volume.uses().stream()
                .map(
                    use ->
                        Map.of(
                            "AccessMode", use.accessMode(), "AttachmentMode", use.attachmentMode()))
                .toList())
        .put(
            "RequestedTopologies",
            Map.of(
                "Required",
                topologies(data.blocks("required")),
                "Preferred",
                topologies(data.blocks("preferred"))))
        .put("MountOptions", options)
        .put("Parameters", volume.parameters())
        .put("Context", volume.context())
        .put("SnapshotID", data.text("snapshot_id"))
        .put("CloneID", data.text("clone_id"))
        .put("ReadAllocs", holders(volume, true))
        .put("WriteAllocs", holders(volume, false))
        .put("Allocations", allocations(volume.claims().stream().map(Claim::allocation), _ -> true))
        .put("Claims", claims(volume))
        .build();
  }

  private static Map<String, Data> holders(CsiVolume volume, boolean readers) {
    return volume.claims().stream()
        .filter(claim -> claim.isReadOnly() == readers)
        .collect(
            Collectors.toMap(
                Claim::allocation,
                claim -> Data.EMPTY.with("ID", claim.allocation()),
                (one, _) -> one));
  }

  /** Davit's own addition: a claim may outlast the record of its allocation. */
  private List<Data> claims(CsiVolume volume) throws PluginException {
    List<Data> claims = new ArrayList<>();
    for (Claim claim : volume.claims()) {
      String state = catalog.hasEnded(claim.allocation()) ? "releasing" : "held";
      claims.add(
          Data.builder()
              .put("AllocationID", claim.allocation())
              .put("JobID", claim.data().text("job"))
              .put("NodeID", claim.node())
              .put("ReadOnly", claim.isReadOnly())
              .put(
                  "State",
                  claim.isFenced()
                      ? "fencing"
                      : catalog.isSilent(claim.node()) ? "node down" : state)
              .build());
    }
    return claims;
  }

  Data pluginStub(String id) throws PluginException {
    return health(catalog.instances(id)).with("ID", id);
  }

  Data plugin(String id, Caller caller) throws PluginException {
    List<Instance> instances = catalog.instances(id);
    return pluginStub(id).toBuilder()
        .put(
            "Controllers",
            byNode(instances, Instance::isController, "ControllerInfo", Shapes::controllerInfo))
        .put("Nodes", byNode(instances, Instance::isNode, "NodeInfo", Shapes::nodeInfo))
        .put(
            "Allocations",
            allocations(
                instances.stream().map(one -> one.data().text("allocation")), caller::mayUse))
        .build();
  }

  private static Data health(List<Instance> instances) {
    Data any =
        instances.stream()
            .map(Instance::data)
            .filter(one -> one.has("provider"))
            .findFirst()
            .orElse(Data.EMPTY);
    return Data.builder()
        .put("Provider", any.text("provider"))
        .put("Version", any.text("version"))
        .put("ControllerRequired", instances.stream().anyMatch(Instance::isController))
        .put("ControllersExpected", nodes(instances, Instance::isController))
        .put("ControllersHealthy", nodes(instances, one -> one.isController() && one.isHealthy()))
        .put("NodesExpected", nodes(instances, Instance::isNode))
        .put("NodesHealthy", nodes(instances, one -> one.isNode() && one.isHealthy()))
        .build();
  }

  private static long nodes(List<Instance> instances, Predicate<Instance> counted) {
    return instances.stream().filter(counted).map(Instance::node).distinct().count();
  }

  private static Map<String, Data> byNode(
      List<Instance> instances,
      Predicate<Instance> wanted,
      String field,
      Function<Instance, Data> detail) {
    Map<String, Data> byNode = new TreeMap<>();
    for (Instance instance : instances.stream().filter(wanted).toList()) {
      if (instance.isHealthy() || !byNode.containsKey(instance.node())) {
        byNode.put(
            instance.node(),
            Data.builder()
                .put("PluginID", instance.plugin())
                .put("AllocID", instance.data().text("allocation"))
                .put("Healthy", instance.isHealthy())
                .put("HealthDescription", instance.isHealthy() ? "healthy" : instance.trouble())
                .put("RequiresControllerPlugin", instance.can("CONTROLLER_SERVICE"))
                .put("RequiresTopologies", instance.can("VOLUME_ACCESSIBILITY_CONSTRAINTS"))
                .put(field, detail.apply(instance))
                .build());
      }
    }
    return byNode;
  }

  private static Data controllerInfo(Instance instance) {
    return Data.builder()
        .put("SupportsCreateDelete", instance.can("CREATE_DELETE_VOLUME"))
        .put("SupportsAttachDetach", instance.publishes())
        .put("SupportsCreateDeleteSnapshot", instance.can("CREATE_DELETE_SNAPSHOT"))
        .put("SupportsListVolumes", instance.can("LIST_VOLUMES"))
        .put("SupportsClone", instance.can("CLONE_VOLUME"))
        .put("SupportsReadOnlyAttach", instance.can("PUBLISH_READONLY"))
        .build();
  }

  private static Data nodeInfo(Instance instance) {
    return Data.builder()
        .put("ID", instance.csiNode())
        .put("MaxVolumes", instance.maxVolumes())
        .put(
            "AccessibleTopology",
            instance.topology().isEmpty() ? null : Map.of("Segments", instance.topology()))
        .put("RequiresNodeStageVolume", instance.can("STAGE_UNSTAGE_VOLUME"))
        .build();
  }

  private List<Data> allocations(Stream<String> ids, Predicate<String> namespaces)
      throws PluginException {
    List<Data> stubs = new ArrayList<>();
    for (String id : ids.distinct().toList()) {
      catalog
          .cluster()
          .allocation(id)
          .filter(one -> namespaces.test(one.namespace()))
          .map(Shapes::allocation)
          .ifPresent(stubs::add);
    }
    return stubs;
  }

  private static Data allocation(AllocationSummary allocation) {
    return Data.builder()
        .put("ID", allocation.id())
        .put("Name", allocation.name())
        .put("Namespace", allocation.namespace())
        .put("NodeID", allocation.nodeId())
        .put("JobID", allocation.jobId())
        .put("JobVersion", allocation.jobVersion())
        .put("TaskGroup", allocation.group())
        .put("DesiredStatus", allocation.desiredStatus())
        .put("ClientStatus", allocation.status())
        .put("CreateTime", allocation.created().toEpochMilli() * NANOS_PER_MILLI)
        .put("ModifyTime", allocation.modified().toEpochMilli() * NANOS_PER_MILLI)
        .build();
  }

  private static List<Data> topologies(List<Data> segments) {
    return segments.stream().map(one -> Data.EMPTY.with("Segments", one)).toList();
  }
}
