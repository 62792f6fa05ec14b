package dev.davit.driver.exec;

import dev.davit.api.Background;
import dev.davit.api.Node;
import dev.davit.api.PluginContext;
import dev.davit.api.data.Data;
import dev.davit.api.extension.Extension;
import dev.davit.api.records.Records;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

final class FakeContext implements PluginContext {
  final Set<String> journal = ConcurrentHashMap.newKeySet();
  Data settings = Data.EMPTY.with("enabled", true);
  Path state;
  String unavailable = "";

  @Override
  public Data settings() {
    return settings;
  }

  @Override
  public Map<String, String> nodeOptions() {
    return Map.of();
  }

  @Override
  public Path stateDirectory() {
    return state;
  }

  @Override
  public void reportUnavailable(String reason) {
    unavailable = reason;
  }

  @Override
  public void reportAvailable() {
    unavailable = "";
  }

  @Override
  public void reportAttributes(Map<String, String> attributes) {}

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
    return journal.contains(attemptId);
  }

  @Override
  public InstantSource clock() {
    return InstantSource.system();
  }

  @Override
  public boolean knowsAllocation(String allocationId) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Node node() {
    throw new UnsupportedOperationException();
  }

  @Override
  public void spawn(String name, Background work) {
    throw new UnsupportedOperationException();
  }
}
