package dev.davit.driver.docker;

import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.Signal;
import dev.davit.api.data.Data;
import dev.davit.api.driver.GroupNetwork;
import dev.davit.wire.Http;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;

/**
 * The containers that do nothing but hold a group's network namespace, since the engine lets a
 * container join no namespace but another container's.
 */
final class NetworkHolders {
  private static final String REPOSITORY = "localhost/davit-pause";
  private static final String TAG = "1";

  private final PluginContext context;
  private final Settings settings;
  private final Engine engine;
  private final Labels labels;
  private final Images images;
  private final StateFolder records;
  private final ReentrantLock importing = new ReentrantLock();

  /** A group's tasks may ask at the same time. */
  private final Map<String, ReentrantLock> turns = new ConcurrentHashMap<>();

  NetworkHolders(
      PluginContext context, Settings settings, Engine engine, Labels labels, Images images) {
    this.context = context;
    this.settings = settings;
    this.engine = engine;
    this.labels = labels;
    this.images = images;
    this.records = new StateFolder(context, StateFolder.NETWORKS);
  }

  GroupNetwork hold(String allocationId, String hostname)
      throws PluginException, InterruptedException {
    ReentrantLock turn = turns.computeIfAbsent(allocationId, _ -> new ReentrantLock());
    turn.lockInterruptibly();
    try {
      Optional<Data> running =
          engine.inspect(name(allocationId)).filter(found -> found.block("State").flag("Running"));
      Data holder = running.isPresent() ? running.get() : make(allocationId, hostname);
      return GroupNetwork.HOST
          .withContainer(holder.text("Id"))
          .withNamespace(Path.of(holder.block("NetworkSettings").text("SandboxKey")));
    } catch (IOException e) {
      String message = "cannot start the container for the group's network: " + e.getMessage();
      throw e instanceof EngineException refusal && refusal.status() == 400
          ? PluginException.fatal(message)
          : PluginException.recoverable(message);
    } finally {
      turn.unlock();
    }
  }

  void release(String allocationId) throws IOException, InterruptedException {
    if (records.has(allocationId)) {
      engine.remove(name(allocationId));
      records.delete(allocationId);
    }
    turns.remove(allocationId);
  }

  void releaseUnknown() throws IOException, InterruptedException {
    for (String allocationId : records.ids()) {
      if (!context.knowsAllocation(allocationId)) {
        release(allocationId);
      }
    }
  }

  private Data make(String allocationId, String hostname)
      throws IOException, InterruptedException, PluginException {
    Data host =
        Data.builder()
            .put("NetworkMode", "none")
            .put("ReadonlyRootfs", true)
            .put("CapDrop", List.of("ALL"))
            .put("LogConfig", Map.of("Type", "none"))
            .build();
    Data body =
        Data.builder()
            .put("Image", image())
            .put("Hostname", hostname)
            .put("StopSignal", Signal.KILL.name())
            .put("Labels", labels.of(allocationId, ""))
            .put("HostConfig", host)
            .build();
    records.write(allocationId, Data.EMPTY);
    String name = name(allocationId);
    engine.remove(name);
    String id = engine.post("/containers/create?name=" + Http.encode(name), body).text("Id");
    engine.post("/containers/" + id + "/start", Data.EMPTY);
    Data holder = engine.get("/containers/" + id + "/json");
    if (!holder.block("State").flag("Running")) {
      throw new IOException("the program of " + body.text("Image") + " has ended at once");
    }
    return holder;
  }

  private String image() throws IOException, InterruptedException, PluginException {
    String chosen = settings.written().text("infra_image");
    if (!chosen.isEmpty()) {
      return images.obtainForGood(ImageName.parse(chosen), settings.infraPullTimeout());
    }
    String own = REPOSITORY + ":" + TAG;
    importing.lockInterruptibly();
    try {
      if (engine.find("/images/" + own + "/json").isEmpty()) {
        importOwnImage();
      }
      return own;
    } finally {
      importing.unlock();
    }
  }

  private void importOwnImage() throws IOException, InterruptedException {
    byte[] archive;
    try (InputStream resource = NetworkHolders.class.getResourceAsStream("pause.tar")) {
      archive = Objects.requireNonNull(resource).readAllBytes();
    }
    String path =
        "/images/create?fromSrc=-&repo=%s&tag=%s&changes=%s&changes=%s"
            .formatted(REPOSITORY, TAG, Http.encode("CMD [\"/pause\"]"), Http.encode("USER 65535"));
    Engine.readProgress(
        engine.upload(path, new ByteArrayInputStream(archive), archive.length), _ -> {});
  }

  private static String name(String allocationId) {
    return "davit_network-" + allocationId;
  }
}
