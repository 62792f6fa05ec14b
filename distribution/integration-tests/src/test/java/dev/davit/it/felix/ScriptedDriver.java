package dev.davit.it.felix;

import dev.davit.api.Signal;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Attempt;
import dev.davit.api.driver.Capability;
import dev.davit.api.driver.Driver;
import dev.davit.api.driver.Exit;
import dev.davit.api.driver.Launch;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A driver whose tasks are entries in a map, which outlive an agent as processes would. */
final class ScriptedDriver extends Script<ScriptedDriver, String> implements Driver {
  private final Map<String, CompletableFuture<Exit>> exits = new ConcurrentHashMap<>();
  private final List<Launch> launches = new CopyOnWriteArrayList<>();

  ScriptedDriver(String name, List<String> calls) {
    super(name, calls);
  }

  List<Launch> launches() {
    return launches;
  }

  void end(Launch launch, int code) {
    exits.get(launch.attemptId()).complete(Exit.withCode(code));
  }

  @Override
  public Set<Capability> capabilities() {
    return Set.of(Capability.MOUNTS);
  }

  @Override
  public Data launch(Launch launch) throws Exception {
    perform("launch", launch.attemptId());
    exits.put(launch.attemptId(), new CompletableFuture<>());
    launches.add(launch);
    return Data.EMPTY;
  }

  @Override
  public Optional<Data> recover(Attempt attempt) throws Exception {
    perform("recover", attempt.id());
    return Optional.ofNullable(exits.get(attempt.id())).map(_ -> Data.EMPTY);
  }

  @Override
  public Exit await(Attempt attempt) throws Exception {
    perform("await", attempt.id());
    return exits.get(attempt.id()).get();
  }

  @Override
  public void stop(Attempt attempt, Signal signal, Duration timeout) throws Exception {
    perform("stop", attempt.id());
    exits.get(attempt.id()).complete(Exit.bySignal(signal.number()));
  }

  @Override
  public void destroy(Attempt attempt) throws Exception {
    perform("destroy", attempt.id());
    exits.remove(attempt.id());
  }
}
