package dev.davit.testkit;

import dev.davit.api.Allocation;
import dev.davit.api.AssignedDevice;
import dev.davit.api.AssignedPort;
import dev.davit.api.Background;
import dev.davit.api.Environment;
import dev.davit.api.PluginException;
import dev.davit.api.Signal;
import dev.davit.api.data.Data;
import dev.davit.api.data.SharedKey;
import dev.davit.api.data.View;
import dev.davit.api.driver.Capability;
import dev.davit.api.driver.Exit;
import dev.davit.api.driver.TaskAddress;
import dev.davit.api.files.Directory;
import dev.davit.api.hook.AllocationContext;
import dev.davit.api.hook.CommandResult;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.job.Task;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The context of a task named "web", and of its allocation. It records what a hook asks of it. */
public final class FakeHookContext implements TaskContext, AllocationContext {
  private record Result(Optional<Exit> exit, String output) implements CommandResult {}

  private final Path allocation;
  private final List<String> events = new CopyOnWriteArrayList<>();
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private final Set<Capability> capabilities = ConcurrentHashMap.newKeySet();
  private final Map<String, String> variables = new ConcurrentHashMap<>();
  private final Map<String, Data> shared = new HashMap<>();
  private final List<Data> volumes = new CopyOnWriteArrayList<>();
  private final List<AssignedDevice> devices = new CopyOnWriteArrayList<>();
  private final List<AssignedPort> ports = new CopyOnWriteArrayList<>();
  private final FakeThreads threads = new FakeThreads();
  private long sharings = 1;
  private volatile Data task = Data.of(Map.of("name", "web", "driver", "raw_exec"));
  private volatile String trouble = "";
  private volatile String previousId = "";
  private volatile String previousNodeId = "";
  private volatile Data group = Data.EMPTY;
  private volatile Data config = Data.EMPTY;
  private volatile Data state = Data.EMPTY;
  private volatile boolean running;
  private volatile Optional<TaskAddress> address = Optional.empty();
  private volatile CommandResult commandResult = new Result(Optional.of(Exit.withCode(0)), "");

  /** The allocation's folder, which need not exist. Its name is taken as the allocation's id. */
  public FakeHookContext(Path allocation) {
    this.allocation = allocation;
  }

  /** Sets a key of the task's block. */
  public synchronized FakeHookContext with(String key, @Nullable Object value) {
    task = task.with(key, value);
    return this;
  }

  /** Sets a key of the group's block. */
  public synchronized FakeHookContext withGroup(String key, @Nullable Object value) {
    group = group.with(key, value);
    return this;
  }

  /** Gives the task and its group a {@code hook} block. No schema adds its defaults to it. */
  public synchronized FakeHookContext withHook(String name, Data body) {
    config = body;
    Data block = Data.EMPTY.with("name", name).with("config", body);
    return with("hook", List.of(block)).withGroup("hook", List.of(block));
  }

  /** Makes the allocation the replacement of one that has ended on a node. */
  public FakeHookContext replacing(String allocationId, String nodeId) {
    previousId = allocationId;
    previousNodeId = nodeId;
    return this;
  }

  /** The allocation's ports, as a list to change. */
  public List<AssignedPort> ports() {
    return ports;
  }

  /** The task's variables, as a map to change. */
  public Map<String, String> variables() {
    return variables;
  }

  /** The group's {@code volume} blocks, as a list to change. */
  public List<Data> volumes() {
    return volumes;
  }

  /** The allocation's devices, as a list to change. */
  public List<AssignedDevice> devices() {
    return devices;
  }

  /** From now on the task runs. */
  public void run() {
    running = true;
  }

  /** From now on the task does not run. */
  public void halt() {
    running = false;
  }

  /** What the driver says of the task while it runs. */
  public void giveAddress(TaskAddress given) {
    address = Optional.of(given);
  }

  /** What commands in the task give from now on. No exit stands for a timeout. */
  public void answerCommands(Optional<Exit> exit, String output) {
    commandResult = new Result(exit, output);
  }

  /** Each as {@code TYPE: MESSAGE}. */
  public List<String> events() {
    return List.copyOf(events);
  }

  /** Each as {@code METHOD: DETAILS}, such as {@code signal: SIGHUP new file}. */
  public List<String> requests() {
    return List.copyOf(requests);
  }

  /** Ends the hook's threads, as a detach does. Fails if one has failed, or does not end. */
  public void endThreads() throws InterruptedException {
    threads.end();
  }

  boolean hasThreads() {
    return !threads.isEmpty();
  }

  @Override
  public Allocation allocation() {
    return new FakeAllocation(
        String.valueOf(allocation.getFileName()),
        task,
        group.has("volume") ? group : group.with("volume", volumes),
        List.copyOf(ports),
        List.copyOf(devices),
        previousId,
        previousNodeId);
  }

  @Override
  public Task task() {
    return new Task(task);
  }

  @Override
  public Directory allocationDirectory() {
    return Directory.of(allocation);
  }

  @Override
  public Directory taskDirectory() {
    return allocationDirectory().resolve(task().name());
  }

  @Override
  public Environment environment() {
    return new FakeEnvironment(variables);
  }

  /** A set to change. */
  @Override
  public Set<Capability> driverCapabilities() {
    return capabilities;
  }

  @Override
  public Data config() {
    return config.mapTexts(environment()::interpolate);
  }

  @Override
  public Data state() {
    return state;
  }

  @Override
  public void save(Data next) {
    state = next;
  }

  @Override
  public synchronized <T extends View> void share(SharedKey<T> key, T value) {
    shared.put(key.name(), value.data());
    sharings++;
    notifyAll();
  }

  @Override
  public synchronized <T extends View> Optional<T> shared(SharedKey<T> key) {
    return Optional.ofNullable(shared.get(key.name())).map(key::read);
  }

  @Override
  public synchronized <T extends View> T awaitShared(SharedKey<T> key) throws InterruptedException {
    while (!shared.containsKey(key.name())) {
      wait();
    }
    return shared(key).orElseThrow();
  }

  @Override
  public synchronized long awaitSharing(long seen) throws InterruptedException {
    while (sharings <= seen) {
      wait();
    }
    return sharings;
  }

  @Override
  public void requestUpdate() {
    requests.add("requestUpdate: ");
  }

  @Override
  public void emit(String type, String message) {
    events.add(type + ": " + message);
  }

  @Override
  public void reportCheck(String name, boolean passing) {
    requests.add("reportCheck: " + name + " " + passing);
  }

  @Override
  public void reportTrouble(String text) {
    trouble = text;
  }

  /** What the hook last reported as wrong; empty if nothing is. */
  public String trouble() {
    return trouble;
  }

  @Override
  public void spawn(String name, Background work) {
    threads.spawn(name, work);
  }

  @Override
  public boolean isRunning() {
    return running;
  }

  @Override
  public Optional<TaskAddress> address() {
    return running ? address : Optional.empty();
  }

  @Override
  public CommandResult exec(List<String> command, Duration timeout) throws PluginException {
    if (!isRunning()) {
      throw PluginException.recoverable("task \"" + task().name() + "\" is not running");
    }
    requests.add("exec: " + String.join(" ", command));
    return commandResult;
  }

  @Override
  public void restart(String reason) {
    requests.add("restart: " + reason);
  }

  @Override
  public void restartAsFailure(String reason) {
    requests.add("restartAsFailure: " + reason);
  }

  @Override
  public void signal(Signal signal, String reason) {
    requests.add("signal: " + signal + " " + reason);
  }

  @Override
  public void fail(String reason) {
    requests.add("fail: " + reason);
  }
}
