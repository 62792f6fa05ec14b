package dev.davit.http;

import dev.davit.api.Allocation;
import dev.davit.api.AssignedDevice;
import dev.davit.api.AssignedPort;
import dev.davit.api.Signal;
import dev.davit.api.driver.Command;
import dev.davit.api.driver.Execution;
import dev.davit.api.driver.LogTarget;
import dev.davit.api.driver.Usage;
import dev.davit.api.extension.Peer;
import dev.davit.api.files.Directory;
import dev.davit.api.job.Group;
import dev.davit.api.job.Job;
import dev.davit.lifecycle.LocalAllocation;
import dev.davit.lifecycle.LocalNode;
import dev.davit.lifecycle.RefusedException;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationStatus;
import dev.davit.store.Store;
import dev.davit.store.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * A node that has the allocations that the store gives it, runs none, and notes what it is asked.
 */
final class FakeNode implements LocalNode {
  final List<String> requests = new CopyOnWriteArrayList<>();
  final CompletableFuture<Void> removed = new CompletableFuture<>();
  final Map<String, Peer> plugins = new ConcurrentHashMap<>();
  volatile boolean running = true;
  volatile Optional<String> trouble = Optional.empty();
  private final String id;
  private final Store store;
  private final Path folder;

  FakeNode(String id, Store store, Path folder) {
    this.id = id;
    this.store = store;
    this.folder = folder;
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public Optional<LocalAllocation> allocation(String id) {
    return store
        .state()
        .get(Table.ALLOCATIONS, id)
        .filter(found -> found.value().nodeId().equals(this.id))
        .map(found -> new Local(found.value()));
  }

  @Override
  public List<LocalAllocation> allocations() {
    return store.state().all(Table.ALLOCATIONS).stream()
        .<LocalAllocation>map(found -> new Local(found.value()))
        .toList();
  }

  @Override
  public Optional<String> trouble() {
    return trouble;
  }

  @Override
  public String address() {
    return "127.0.0.1";
  }

  @Override
  public Peer peer(String plugin) {
    return plugins.get(plugin);
  }

  private record Placed(
      String id, String name, int index, Job job, Group group, List<AssignedPort> ports)
      implements Allocation {
    @Override
    public List<AssignedDevice> devices() {
      return List.of();
    }

    @Override
    public boolean isCanary() {
      return false;
    }
  }

  private final class Local implements LocalAllocation {
    private final AllocationRecord record;

    Local(AllocationRecord record) {
      this.record = record;
    }

    @Override
    public Allocation allocation() {
      Job job = store.state().latestVersion(record.job()).orElseThrow().value().job();
      Group group = job.group(record.group()).orElseThrow();
      return new Placed(record.id(), record.name(), record.index(), job, group, record.ports());
    }

    @Override
    public Directory directory() {
      return Directory.of(folder);
    }

    @Override
    public Optional<LogTarget> logs(String task) {
      return Optional.of(LogTarget.of("logs", task, 9, 9)).filter(_ -> running);
    }

    @Override
    public void signal(String task, Signal signal) throws RefusedException {
      note(signal + " " + task);
    }

    @Override
    public Execution exec(String task, Command command) throws RefusedException {
      note("exec " + task + " " + command.words() + " " + command.hasTerminal());
      return new Echo(requests);
    }

    @Override
    public void restart(String task) throws RefusedException {
      note("restart " + task);
    }

    private void note(String request) throws RefusedException {
      if (!running) {
        throw new RefusedException("the task is not running");
      }
      requests.add(request);
    }

    @Override
    public Map<String, Usage> usage() {
      return Map.of(
          "t",
          Usage.NONE.with(Usage.RSS, 3e10).with(Usage.CPU_PERCENT, 1.5).with(Usage.CPU_MHZ, 36));
    }

    @Override
    public AllocationStatus status() {
      return store.state().get(Table.STATUSES, record.id()).orElseThrow().value();
    }

    @Override
    public List<Activity> activities() {
      return List.of();
    }

    @Override
    public void remove() {
      throw new UnsupportedOperationException();
    }

    @Override
    public void hurry() {
      throw new UnsupportedOperationException();
    }

    @Override
    public CompletableFuture<Void> removed() {
      return removed;
    }
  }
}
