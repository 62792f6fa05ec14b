package dev.davit.hook.csi;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.http.ApiException;
import dev.davit.api.http.Reply;
import dev.davit.api.http.Request;
import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import dev.davit.api.http.WhileStarted;
import dev.davit.api.job.Volume;
import dev.davit.api.records.Entry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Nomad's routes for CSI volumes and plugins. */
record Routes(WhileStarted<Csi> csi) {
  static final String REDACTED = "[REDACTED]";
  private static final String ONE = "/v1/volume/csi/{id}";

  private interface Handler {
    Reply handle(Storage storage, Request request) throws Exception;
  }

  private interface Write {
    void apply(CsiVolume volume) throws CallFailure, InterruptedException, PluginException;
  }

  List<Route> all() {
    return List.of(
        Route.get("/v1/volumes", Role.READ, "Lists volumes", with(Routes::volumes))
            .taking("type", "prefix", "plugin_id", "node_id", "node_pool", "filter")
            .blocking()
            .paged(),
        Route.get(
                "/v1/volumes/external",
                Role.ADMIN,
                "Lists the volumes that a CSI plugin has",
                with(Routes::external))
            .taking("plugin_id", "per_page", "next_token"),
        Route.get(ONE, Role.READ, "Reads a volume", with(Routes::volume)).blocking(),
        Route.put(ONE, Role.SUBMIT, "Registers a volume", with(Routes::register)),
        Route.put(ONE + "/create", Role.SUBMIT, "Creates a volume", with(Routes::create)),
        Route.delete(ONE, Role.SUBMIT, "Forgets a volume", with(Routes::deregister))
            .taking("force"),
        Route.delete(ONE + "/delete", Role.SUBMIT, "Deletes a volume", with(Routes::delete)),
        Route.delete(ONE + "/detach", Role.SUBMIT, "Drops a node's claims", with(Routes::detach))
            .taking("node", "force"),
        Route.get("/v1/plugins", Role.READ, "Lists CSI plugins", with(Routes::plugins))
            .taking("type", "prefix")
            .blocking(),
        Route.get("/v1/plugin/csi/{id}", Role.READ, "Reads a CSI plugin", with(Routes::plugin))
            .blocking());
  }

  private Route.Handler with(Handler handler) {
    return request -> {
      try {
        return handler.handle(csi.await().storage(), request);
      } catch (CallFailure failure) {
        throw ApiException.of(
            failure.mayPass() ? 503 : failure.isRefusal() ? 400 : 502, failure.getMessage());
      }
    };
  }

  private static Reply volumes(Storage storage, Request request) throws Exception {
    Predicate<String> visible = request.namespaces();
    await(storage, request);
    String plugin = request.text("plugin_id", "");
    String node = request.text("node_id", "");
    List<Data> found = new ArrayList<>();
    for (Entry entry : isAboutCsi(request) ? storage.catalog.entries() : List.<Entry>of()) {
      CsiVolume volume = new CsiVolume(entry.value());
      if (visible.test(volume.id().namespace())
          && volume.id().id().startsWith(request.text("prefix", ""))
          && (plugin.isEmpty() || plugin.equals(volume.plugin()))
          && (node.isEmpty() || !volume.claimsOn(node).isEmpty())) {
        found.add(new Shapes(storage.catalog).volumeStub(entry));
      }
    }
    return Reply.json(
        request.page(
            request.filter(found, stub -> stub),
            stub -> new VolumeId(stub.text("Namespace"), stub.text("ID")).key()));
  }

  /** Clients also ask for dynamic host volumes, of which there are none. */
  private static boolean isAboutCsi(Request request) {
    String type = request.text("type", Csi.NAME);
    if (!type.equals(Csi.NAME) && !type.equals(Volume.HOST)) {
      throw request.invalid("type", "csi or host");
    }
    if (type.equals(Csi.NAME) && !request.text("node_pool", "").isEmpty()) {
      throw request.invalid("node_pool", "left out for CSI volumes");
    }
    return type.equals(Csi.NAME);
  }

  private static Reply external(Storage storage, Request request) throws Exception {
    String plugin = request.text("plugin_id", "");
    if (storage.catalog.instances(plugin).isEmpty()) {
      throw request.invalid("plugin_id", "the id of a CSI plugin");
    }
    return Reply.json(
        new Inventory(storage.controllers)
            .list(plugin, request.count("per_page"), request.text("next_token", "")));
  }

  private static Reply volume(Storage storage, Request request) throws Exception {
    VolumeId id = idOf(request);
    await(storage, request);
    return Reply.json(shown(storage, id));
  }

  private static Data shown(Storage storage, VolumeId id) throws PluginException {
    return new Shapes(storage.catalog)
        .volume(
            storage.catalog.entry(id).orElseThrow(() -> ApiException.notFound("volume", id.id())));
  }

  private static Reply register(Storage storage, Request request) throws Exception {
    return write(storage, request, storage.administration::register);
  }

  private static Reply create(Storage storage, Request request) throws Exception {
    return write(storage, request, storage.administration::create);
  }

  private static Reply write(Storage storage, Request request, Write write) throws Exception {
    List<Data> given = request.body().blocks("Volumes");
    if (given.size() != 1 || !given.getFirst().text("ID").equals(request.path("id"))) {
      throw ApiException.badRequest("Volumes must hold one volume, whose ID is that in the path");
    }
    String named = given.getFirst().text("Namespace");
    CsiVolume volume =
        VolumeRequest.read(
            given.getFirst(), named.isEmpty() ? request.namespace() : request.permit(named));
    write.apply(volume);
    return done(storage, Reply.json(Map.of("Volumes", List.of(shown(storage, volume.id())))));
  }

  private static Reply deregister(Storage storage, Request request) throws Exception {
    storage.administration.deregister(idOf(request), request.flag("force", false));
    return done(storage, Reply.empty());
  }

  private static Reply delete(Storage storage, Request request) throws Exception {
    Map<String, String> secrets = new HashMap<>();
    for (String pair : request.header("X-Nomad-CSI-Secrets").orElse("").split(",", -1)) {
      String[] parts = pair.split("=", 2);
      if (parts.length == 2) {
        secrets.put(parts[0], parts[1]);
      } else if (!pair.isEmpty()) {
        throw ApiException.badRequest("secrets must be KEY=VALUE, and cannot hold a comma");
      }
    }
    storage.administration.delete(idOf(request), secrets);
    return done(storage, Reply.empty());
  }

  private static Reply detach(Storage storage, Request request) throws Exception {
    String node = request.text("node", "");
    if (node.isEmpty()) {
      throw request.invalid("node", "a node's id");
    }
    storage.administration.detach(idOf(request), node, request.flag("force", false));
    return done(storage, Reply.empty());
  }

  private static Reply plugins(Storage storage, Request request) throws Exception {
    await(storage, request);
    List<Data> stubs = new ArrayList<>();
    for (String id :
        storage.catalog.recordedInstances().stream().map(Instance::plugin).distinct().toList()) {
      if (isAboutCsi(request) && id.startsWith(request.text("prefix", ""))) {
        stubs.add(new Shapes(storage.catalog).pluginStub(id));
      }
    }
    return Reply.json(stubs);
  }

  private static Reply plugin(Storage storage, Request request) throws Exception {
    await(storage, request);
    String id = request.path("id");
    if (storage.catalog.instances(id).isEmpty()) {
      throw ApiException.notFound("plugin", id);
    }
    return Reply.json(new Shapes(storage.catalog).plugin(id, request.caller()));
  }

  private static VolumeId idOf(Request request) {
    return new VolumeId(request.namespace(), request.path("id"));
  }

  private static Reply done(Storage storage, Reply reply) throws PluginException {
    return reply.withIndex(storage.catalog.records().revision());
  }

  private static void await(Storage storage, Request request) throws InterruptedException {
    request.await(
        (seen, longest) -> {
          try {
            return storage.catalog.records().awaitBeyond(seen, longest);
          } catch (PluginException failure) {
            throw ApiException.unavailable(String.valueOf(failure.getMessage()));
          }
        });
  }
}
