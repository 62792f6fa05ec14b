package dev.davit.hook.csi;

import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.http.ApiException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** What operators do to volumes. A refusal is an {@link ApiException}. */
record Administration(
    PluginContext context, Settings settings, Catalog catalog, Controllers controllers) {
  /** What only the plugin can say of a volume, and so what outlasts its registering again. */
  private static final List<String> FACTS = List.of("capacity", "context", "topologies");

  private static final int RETRIES = 3;

  /** Makes the volume in the storage system. One that is known already is only updated. */
  void create(CsiVolume asked) throws CallFailure, InterruptedException, PluginException {
    requirePlugin(asked);
    Optional<CsiVolume> known = catalog.volume(asked.id());
    if (known.isPresent()) {
      Map<String, String> merged = new TreeMap<>(known.get().context());
      merged.putAll(asked.context());
      save(asked.with("external_id", known.get().externalId()).with("context", merged));
      return;
    }
    Calls controller = controllerOf(asked.with("external_id", null));
    Data data = asked.data();
    require(controller, "CREATE_DELETE_VOLUME", true);
    require(controller, "CREATE_DELETE_SNAPSHOT", !data.text("snapshot_id").isEmpty());
    require(controller, "CLONE_VOLUME", !data.text("clone_id").isEmpty());
    require(
        controller,
        "VOLUME_ACCESSIBILITY_CONSTRAINTS",
        !data.blocks("required").isEmpty() || !data.blocks("preferred").isEmpty());
    CsiVolume made = controller.create();
    // A plugin answers a name that it knows with that volume, whose claims are counted elsewhere.
    for (CsiVolume other : catalog.volumes()) {
      if (other.plugin().equals(made.plugin())
          && other.externalId().equals(made.externalId())
          && !other.id().equals(made.id())) {
        throw ApiException.conflict(
            "the plugin has the name \"%s\" already, for %s in namespace %s; choose another name"
                .formatted(data.text("name"), other.id(), other.id().namespace()));
      }
    }
    save(made);
  }

  /** An operator is waiting, so a busy or absent plugin is tried again only a few times. */
  private Calls controllerOf(CsiVolume volume) throws PluginException {
    Calls calls = controllers.about(volume);
    Line retrying =
        (method, subject, request) -> {
          for (int failures = 0; true; failures++) {
            try {
              return calls.line().call(method, subject, request);
            } catch (CallFailure failure) {
              if (failures == RETRIES || !failure.isBusyOrAway()) {
                throw failure;
              }
              Thread.sleep(settings.pauseAfter(failures));
            }
          }
        };
    return new Calls(retrying, calls.instance(), volume);
  }

  private static void require(Calls controller, String capability, boolean needed) {
    if (needed && !controller.instance().can(capability)) {
      throw ApiException.badRequest(
          "the CSI plugin \"%s\" lacks the capability %s, which this needs"
              .formatted(controller.instance().plugin(), capability));
    }
  }

  /** Records a volume that exists in the storage system. */
  void register(CsiVolume asked) throws CallFailure, InterruptedException, PluginException {
    List<Instance> instances = requirePlugin(asked);
    String usualId = catalog.volume(asked.id()).map(CsiVolume::externalId).orElse(asked.id().id());
    CsiVolume volume =
        asked
            .with("external_id", asked.externalId().isEmpty() ? usualId : asked.externalId())
            .with("topologies", asked.data().get("required"));
    if (instances.stream().anyMatch(Instance::isController)) {
      try {
        controllerOf(updated(catalog.volume(volume.id()), volume)).validate();
      } catch (CallFailure failure) {
        if (!failure.is(CallFailure.UNIMPLEMENTED)) {
          throw failure;
        }
      }
    }
    save(volume);
  }

  private List<Instance> requirePlugin(CsiVolume volume) throws PluginException {
    if (!catalog.cluster().hasNamespace(volume.id().namespace())) {
      throw ApiException.badRequest("there is no namespace \"" + volume.id().namespace() + "\"");
    }
    List<Instance> instances = catalog.instances(volume.plugin());
    if (instances.isEmpty()) {
      throw ApiException.badRequest(
          "there is no CSI plugin \"%s\"; run it first, and see \"davit plugin status\""
              .formatted(volume.plugin()));
    }
    return instances;
  }

  private void save(CsiVolume volume) throws InterruptedException, PluginException {
    catalog.update(volume.id(), found -> Optional.of(updated(found, volume)));
  }

  private CsiVolume updated(Optional<CsiVolume> found, CsiVolume asked) throws PluginException {
    long now = context.clock().millis();
    CsiVolume next =
        asked
            .with("modified", now)
            .with("needs_controller", catalog.needsController(found.orElse(asked)));
    if (found.isEmpty()) {
      return next.with("created", now);
    }
    CsiVolume old = found.get();
    if (!old.plugin().equals(asked.plugin()) || !old.externalId().equals(asked.externalId())) {
      throw ApiException.conflict(
          "%s exists as \"%s\" of the plugin \"%s\"; deregister it first"
              .formatted(old.id(), old.externalId(), old.plugin()));
    }
    if (old.isBeingDeleted()) {
      throw ApiException.conflict(
          old.id() + " is being deleted; delete it again, or deregister it");
    }
    long capacity = old.data().number("capacity");
    if (capacity > 0 && asked.data().number("capacity_min") > capacity) {
      throw ApiException.badRequest(
          "%s has %d bytes, and Davit cannot expand it".formatted(old.id(), capacity));
    }
    for (Claim claim : old.claims()) {
      if (!asked.uses().contains(claim.use())) {
        throw ApiException.conflict(
            catalog.describe(old, claim) + ", so it must keep the capability " + claim.use());
      }
    }
    for (String fact : FACTS) {
      Object given = next.data().get(fact);
      if (given == null || List.of(Data.EMPTY, List.of()).contains(given)) {
        next = next.with(fact, old.data().get(fact));
      }
    }
    return next.with("created", old.data().get("created")).withClaims(old.claims().stream());
  }

  /** Forgets a volume. With {@code force}, the claims of ended allocations are no obstacle. */
  void deregister(VolumeId id, boolean force) throws InterruptedException, PluginException {
    catalog.update(
        id,
        found -> {
          refuseIfClaimed(existing(id, found), force);
          return Optional.empty();
        });
  }

  /** Removes a volume from the storage system. It is marked first, so that nothing claims it. */
  void delete(VolumeId id, Map<String, String> secrets)
      throws CallFailure, InterruptedException, PluginException {
    CsiVolume volume = existing(id, catalog.volume(id));
    refuseIfClaimed(volume, false);
    Map<String, String> allSecrets = new HashMap<>(volume.secrets());
    allSecrets.putAll(secrets);
    Calls controller = controllerOf(volume.with("secrets", allSecrets));
    require(controller, "CREATE_DELETE_VOLUME", true);
    catalog.update(
        id,
        found -> {
          refuseIfClaimed(existing(id, found), false);
          return found.map(one -> one.with("deleting", true));
        });
    try {
      controller.delete();
    } catch (CallFailure failure) {
      if (!failure.mayPass()) {
        catalog.update(id, found -> found.map(one -> one.with("deleting", null)));
      }
      throw failure;
    }
    catalog.update(id, found -> found.filter(one -> !one.isBeingDeleted()));
  }

  /**
   * Drops a node's claims, which must be those of ended allocations or of a silent node. Unless it
   * is forced, the controller must first confirm that the node has lost the volume.
   */
  void detach(VolumeId id, String nodePrefix, boolean force)
      throws CallFailure, InterruptedException, PluginException {
    CsiVolume volume = existing(id, catalog.volume(id));
    List<String> nodes =
        volume.claims().stream()
            .map(Claim::node)
            .filter(one -> one.startsWith(nodePrefix))
            .distinct()
            .toList();
    if (nodes.isEmpty() && catalog.cluster().node(nodePrefix).isPresent()) {
      return;
    }
    if (nodes.size() != 1) {
      throw ApiException.badRequest(
          "%s is claimed on %s node whose id starts with \"%s\""
              .formatted(id, nodes.isEmpty() ? "no" : "more than one", nodePrefix));
    }
    String node = nodes.getFirst();
    List<Claim> claims = volume.claimsOn(node);
    for (Claim claim : claims) {
      if (!catalog.isSilent(node) && !catalog.hasEnded(claim.allocation())) {
        throw ApiException.conflict(catalog.describe(volume, claim) + "; stop that first");
      }
    }
    if (volume.needsController()) {
      try {
        controllerOf(volume).controllerUnpublish(claims.getFirst().csiNode());
      } catch (CallFailure | PluginException failure) {
        if (!force) {
          throw failure;
        }
      }
    }
    catalog.dropClaims(id, held -> claims.stream().anyMatch(held::is));
  }

  private void refuseIfClaimed(CsiVolume volume, boolean unlessEnded) throws PluginException {
    for (Claim claim : volume.claims()) {
      if (!unlessEnded || !catalog.hasEnded(claim.allocation())) {
        throw ApiException.conflict(catalog.describe(volume, claim));
      }
    }
  }

  private static CsiVolume existing(VolumeId id, Optional<CsiVolume> found) {
    return found.orElseThrow(() -> ApiException.notFound("volume", id.id()));
  }
}
