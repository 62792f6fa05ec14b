package dev.davit.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.files.Directory;
import dev.davit.client.Allocation;
import dev.davit.client.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Gatherers;

/** A real etcd of one member, and nodes that are no more than their records in it. */
final class SimulatedNodes {
  private static final String RECORDS = "davit/records/";
  private static final int PUTS_PER_WRITE = 100;

  private final Path folder = Files.createTempDirectory("davit-etcd");
  private final String address = "http://127.0.0.1:" + MeasuredAgent.freePort();
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Process etcd;

  SimulatedNodes() throws IOException {
    String peer = "http://127.0.0.1:" + MeasuredAgent.freePort();
    etcd =
        new ProcessBuilder(
                Objects.requireNonNullElse(System.getenv("ETCD"), "etcd"),
                "--data-dir=" + folder,
                "--listen-client-urls=" + address,
                "--advertise-client-urls=" + address,
                "--listen-peer-urls=" + peer,
                "--initial-advertise-peer-urls=" + peer,
                "--initial-cluster=default=" + peer)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
  }

  /** What an agent needs to use this etcd, which is ready by then. */
  String configuration() throws Exception {
    MeasuredAgent.await(
        "etcd",
        () -> {
          try {
            return !call("range", Map.of("key", encode("any"))).isNull();
          } catch (IOException _) {
            return false;
          }
        });
    return "store \"etcd\" { endpoints = [\"" + address + "\"] }\n";
  }

  ProcessHandle etcd() {
    return etcd.toHandle();
  }

  /** Adds copies of a real node, with a capacity of their own. */
  void add(int count, String modelId, long cpuMhz, long memoryMb) throws Exception {
    Json node =
        read("nodes/" + modelId)
            .with("capacity", Map.of("cpuMhz", cpuMhz, "memoryMb", memoryMb, "diskMb", 1_000_000));
    Json member = read("members/" + modelId);
    Map<String, Json> records = new LinkedHashMap<>();
    for (int i = 0; i < count; i++) {
      String id = UUID.randomUUID().toString();
      records.put("members/" + id, member.with("nodeId", id).with("session", id));
      records.put("nodes/" + id, node.with("id", id).with("name", "simulated-" + i));
    }
    write(records);
  }

  /** Reports allocations as running and healthy. */
  void start(List<Allocation> allocations) throws Exception {
    String now = Instant.now().toString();
    Map<String, Json> records = new LinkedHashMap<>();
    for (Allocation one : allocations) {
      Json status =
          Json.object()
              .with("format", 1)
              .with("allocationId", one.id())
              .with("phase", "RUNNING")
              .with("modified", now)
              .with(
                  "health",
                  Map.of("deploymentId", one.deploymentId(), "healthy", true, "time", now));
      records.put("statuses/" + one.id(), status);
    }
    write(records);
  }

  /** As etcd itself counts them. */
  long allocations() throws Exception {
    Map<String, Object> range =
        Map.of(
            "key", encode(RECORDS + "allocations/"),
            "range_end", encode(RECORDS + "allocations0"),
            "count_only", true);
    return Long.parseLong("0" + call("range", range).get("count").asText());
  }

  private Json read(String key) throws Exception {
    Json found = call("range", Map.of("key", encode(RECORDS + key))).get("kvs").items().getFirst();
    return Json.parse(new String(found.get("value").asBytes(), UTF_8));
  }

  private void write(Map<String, Json> records) throws Exception {
    for (var some :
        records.entrySet().stream().gather(Gatherers.windowFixed(PUTS_PER_WRITE)).toList()) {
      List<Object> puts = new ArrayList<>();
      some.forEach(
          record -> puts.add(put(RECORDS + record.getKey(), record.getValue().toString())));
      // As each of an agent's commits does.
      puts.add(put("davit/meta/head", UUID.randomUUID().toString()));
      call("txn", Map.of("success", puts));
    }
  }

  private static Object put(String key, String value) {
    return Map.of("request_put", Map.of("key", encode(key), "value", encode(value)));
  }

  private Json call(String method, Map<String, Object> body)
      throws IOException, InterruptedException {
    HttpResponse<String> reply =
        http.send(
            HttpRequest.newBuilder(URI.create(address + "/v3/kv/" + method))
                .POST(HttpRequest.BodyPublishers.ofString(Json.of(body).toString()))
                .build(),
            HttpResponse.BodyHandlers.ofString());
    if (reply.statusCode() != 200) {
      throw new IOException("etcd answered " + reply.body());
    }
    return Json.parse(reply.body());
  }

  private static String encode(String text) {
    return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
  }

  void remove() throws Exception {
    http.close();
    etcd.destroyForcibly().waitFor();
    Directory.of(folder.resolve("..").normalize()).delete(folder.getFileName().toString());
  }
}
