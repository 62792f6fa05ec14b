package dev.davit.hook.template;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.data.SharedKey;
import dev.davit.api.driver.Capability;
import dev.davit.api.extension.Requester;
import dev.davit.api.extension.TemplateAnswer;
import dev.davit.api.extension.TemplateQuery;
import dev.davit.api.extension.TemplateSource;
import dev.davit.api.hook.Contribution;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import dev.davit.testkit.FakeHookContext;
import dev.davit.testkit.FakePluginContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.awaitility.Awaitility;

/** The plugin on a fake node, whose source of data has the function {@code key}. */
final class Rig implements TemplateSource {
  static final SharedKey<TemplateAnswer> TOKEN = SharedKey.of("token", TemplateAnswer::new);

  final FakePluginContext node;
  final List<TemplateQuery> queries = new CopyOnWriteArrayList<>();
  final AtomicInteger blocked = new AtomicInteger();

  private final Path root;
  private final TemplatePlugin plugin = new TemplatePlugin();
  private final Map<String, Object> values = new ConcurrentHashMap<>();
  private final List<Work> tasks = new ArrayList<>();

  Rig(Path root) throws Exception {
    this(root, 1);
  }

  Rig(Path root, int outputMegabytes) throws Exception {
    this.root = root;
    node = new FakePluginContext(root.resolve("state"));
    node.settings(Data.EMPTY.with("max_output_mb", outputMegabytes));
    node.offer("keys", this);
    plugin.start(node);
  }

  /** A template that is rendered again without delay. */
  static Data template(String destination, String text, String changeMode) {
    return Data.of(
        Map.of(
            "destination",
            destination,
            "data",
            text,
            "change_mode",
            changeMode,
            "change_signal",
            "SIGHUP",
            "change_script",
            Map.of("command", "reload", "args", List.of("now")),
            "wait",
            Map.of("min", 0)));
  }

  static void await(Callable<Boolean> condition) {
    Awaitility.await()
        .pollInterval(Duration.ofMillis(5))
        .ignoreExceptions()
        .atMost(Duration.ofSeconds(60))
        .until(condition);
  }

  /** The value may be an exception to throw. Null deletes it. */
  synchronized void set(String key, Object value) {
    values.compute(key, (_, _) -> value);
    notifyAll();
  }

  @Override
  public Set<String> functions() {
    return Set.of("key");
  }

  @Override
  public Data credentials(Requester task) {
    return task.shared(TOKEN).map(TemplateAnswer::data).orElse(Data.EMPTY);
  }

  @Override
  public synchronized TemplateAnswer fetch(TemplateQuery query) throws Exception {
    queries.add(query);
    String key = query.arguments().getFirst();
    while (true) {
      Object value = values.get(key);
      if (value instanceof PluginException failure) {
        throw failure;
      }
      TemplateAnswer answer =
          value == null ? TemplateAnswer.missing("the key " + key) : TemplateAnswer.of(value);
      if (!query.previous().equals(Optional.of(answer))) {
        return answer;
      }
      blocked.incrementAndGet();
      try {
        wait();
      } finally {
        blocked.decrementAndGet();
      }
    }
  }

  Work task(Data... templates) throws IOException {
    Work task = new Work(root.resolve("allocation-" + tasks.size()), List.of(templates));
    tasks.add(task);
    return task;
  }

  TaskHook hookFor(TaskContext context) {
    return plugin.create(context);
  }

  void close() throws Exception {
    for (Work task : tasks) {
      task.detach();
    }
    plugin.detach();
    node.endThreads();
  }

  /** A task, and the calls that the core would make into its hook. */
  final class Work {
    final FakeHookContext context;
    final Path folder;
    TaskHook hook;

    private Work(Path allocation, List<Data> templates) throws IOException {
      context = new FakeHookContext(allocation).with("template", templates);
      folder = allocation.resolve("web");
      Files.createDirectories(folder.resolve("local"));
      Files.createDirectories(allocation.resolve("alloc"));
      hook = hookFor(context);
    }

    Contribution start() throws Exception {
      Contribution given = hook.prestart();
      context.variables().putAll(given.variables());
      context.driverCapabilities().add(Capability.EXEC);
      context.run();
      hook.poststart();
      return given;
    }

    Callable<Contribution> startLater() {
      FutureTask<Contribution> start = new FutureTask<>(this::start);
      Thread.startVirtualThread(start);
      return () -> start.get(60, TimeUnit.SECONDS);
    }

    void detach() throws Exception {
      hook.detach();
      context.endThreads();
    }

    void resume() throws Exception {
      hook = hookFor(context);
      hook.resume();
    }

    String read(String path) throws IOException {
      return Files.readString(folder.resolve(path));
    }

    void awaitFile(String path, String content) {
      await(() -> read(path).equals(content));
    }

    void awaitRequests(String... requests) {
      await(() -> context.requests().size() >= requests.length);
      assertThat(context.requests()).containsExactly(requests);
    }

    void awaitEvent(String event) {
      await(() -> context.events().contains(event));
    }
  }
}
