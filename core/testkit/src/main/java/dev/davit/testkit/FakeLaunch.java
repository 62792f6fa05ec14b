package dev.davit.testkit;

import dev.davit.api.Allocation;
import dev.davit.api.AssignedPort;
import dev.davit.api.Environment;
import dev.davit.api.data.Data;
import dev.davit.api.data.SharedKey;
import dev.davit.api.data.View;
import dev.davit.api.driver.Attempt;
import dev.davit.api.driver.Launch;
import dev.davit.api.driver.LogTarget;
import dev.davit.api.driver.Mount;
import dev.davit.api.files.Directory;
import dev.davit.api.job.Task;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** One attempt of a task named "t", as the core presents it to a driver. */
public final class FakeLaunch implements Launch, Attempt {
  private static final String TASK = "t";
  private static final String LOGS = "alloc/logs";

  private final String id = UUID.randomUUID().toString();
  private final Path allocation;
  private final Map<String, String> variables =
      new LinkedHashMap<>(Map.of("PATH", "/usr/bin:/bin"));
  private final Map<String, Data> shared = new HashMap<>();
  private final List<Mount> mounts = new ArrayList<>();
  private final List<Mount> devices = new ArrayList<>();
  private final List<AssignedPort> ports = new ArrayList<>();
  private final List<String> reports = new CopyOnWriteArrayList<>();
  private List<Integer> cores = List.of();
  private Data config = Data.EMPTY;
  private final List<Data> others = new ArrayList<>();
  private Data task = Data.of(Map.of("name", TASK, "resources", Map.of("cpu", 100, "memory", 300)));
  private volatile Data handle = Data.EMPTY;

  /** The allocation's folder, whose name is taken as its id. */
  public FakeLaunch(Path allocation) {
    this.allocation = allocation;
    logs(10, 10 << 20);
  }

  /** Makes the folders that the standard hooks would. */
  public static void createFolders(Path allocation) throws IOException {
    Directory folder = Directory.of(Files.createDirectories(allocation));
    folder.createFolder("", 0755);
    folder.createFolder(TASK, 0755);
    for (String open : List.of("alloc", LOGS, "t/local", "t/secrets", "t/tmp")) {
      folder.createFolder(open, 0777);
    }
  }

  /** Sets a key of the driver's config. No schema adds its defaults. */
  public FakeLaunch with(String key, @Nullable Object value) {
    config = config.with(key, value);
    return this;
  }

  public FakeLaunch variable(String name, String value) {
    variables.put(name, value);
    return this;
  }

  public FakeLaunch user(String name) {
    task = task.with("user", name);
    return this;
  }

  /** Sets a key of the task's {@code resources} block. */
  public FakeLaunch resource(String key, long value) {
    task = task.with("resources", task.block("resources").with(key, value));
    return this;
  }

  /** Gives the group another task. */
  public FakeLaunch beside(String name) {
    others.add(Data.EMPTY.with("name", name));
    return this;
  }

  public FakeLaunch onCores(Integer... numbers) {
    cores = List.of(numbers);
    return resource("cores", numbers.length);
  }

  public FakeLaunch mount(Mount mount) {
    mounts.add(mount);
    return this;
  }

  public FakeLaunch port(AssignedPort port) {
    ports.add(port);
    return this;
  }

  public FakeLaunch device(Mount device) {
    devices.add(device);
    return this;
  }

  public <T extends View> FakeLaunch share(SharedKey<T> key, T value) {
    shared.put(key.name(), value.data());
    return this;
  }

  public FakeLaunch logs(int files, long bytes) {
    return share(LogTarget.KEY, LogTarget.of(LOGS, TASK, files, bytes));
  }

  public FakeLaunch withoutLogs() {
    shared.remove(LogTarget.KEY.name());
    return this;
  }

  /** What the driver has told the user. */
  public List<String> reports() {
    return List.copyOf(reports);
  }

  /** Keeps what the driver gave, as the journal does. */
  public void handle(Data given) {
    handle = given;
  }

  @Override
  public Data handle() {
    return handle;
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public String attemptId() {
    return id;
  }

  @Override
  public Allocation allocation() {
    String allocationId = String.valueOf(allocation.getFileName());
    List<Data> tasks = new ArrayList<>(others);
    tasks.addFirst(task().data());
    Data group = Data.EMPTY.with("task", tasks);
    return new FakeAllocation(allocationId, task().data(), group, ports, List.of(), "", "");
  }

  @Override
  public Task task() {
    return new Task(task.with("config", config));
  }

  @Override
  public Data config() {
    return config;
  }

  @Override
  public Environment environment() {
    return new FakeEnvironment(variables);
  }

  @Override
  public Directory allocationDirectory() {
    return Directory.of(allocation);
  }

  @Override
  public Directory taskDirectory() {
    return allocationDirectory().resolve(TASK);
  }

  @Override
  public List<Integer> cores() {
    return cores;
  }

  @Override
  public List<Mount> mounts() {
    return List.copyOf(mounts);
  }

  @Override
  public List<Mount> devices() {
    return List.copyOf(devices);
  }

  @Override
  public <T extends View> Optional<T> shared(SharedKey<T> key) {
    return Optional.ofNullable(shared.get(key.name())).map(key::read);
  }

  @Override
  public void report(String message) {
    reports.add(message);
  }
}
