package dev.davit.hook.standard;

import dev.davit.api.Background;
import dev.davit.api.Node;
import dev.davit.api.PluginContext;
import dev.davit.api.data.Data;
import dev.davit.api.extension.Extension;
import dev.davit.api.records.Records;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** A node whose options, allocations and time a test sets. */
final class FakeNode implements PluginContext {
  final Map<String, String> options = new HashMap<>();
  final Set<String> allocations = new HashSet<>();
  Instant now = Instant.EPOCH;
  private final Path dataDir;

  private record Machine(
      String id,
      String name,
      String region,
      String datacenter,
      Map<String, String> attributes,
      Map<String, String> meta)
      implements Node {}

  FakeNode(Path dataDir) {
    this.dataDir = dataDir;
  }

  @Override
  public Node node() {
    return new Machine("id", "node", "global", "dc1", Map.of("cpu.frequency", "2000"), Map.of());
  }

  @Override
  public Data settings() {
    return Data.EMPTY;
  }

  @Override
  public Map<String, String> nodeOptions() {
    return options;
  }

  @Override
  public Path stateDirectory() {
    return dataDir.resolve("plugins/hook");
  }

  @Override
  public InstantSource clock() {
    return () -> now;
  }

  @Override
  public boolean knowsAllocation(String allocationId) {
    return allocations.contains(allocationId);
  }

  @Override
  public Records records() {
    throw new UnsupportedOperationException();
  }

  @Override
  public <E extends Extension> E extension(Class<E> type, String name) {
    throw new UnsupportedOperationException();
  }

  @Override
  public <E extends Extension> Map<String, E> extensions(Class<E> type) {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean knowsAttempt(String attemptId) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void spawn(String name, Background work) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void reportUnavailable(String reason) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void reportAvailable() {
    throw new UnsupportedOperationException();
  }

  @Override
  public void reportAttributes(Map<String, String> attributes) {
    throw new UnsupportedOperationException();
  }
}
