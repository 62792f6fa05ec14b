package dev.davit.hook.identity;

import dev.davit.api.Allocation;
import dev.davit.api.Background;
import dev.davit.api.Environment;
import dev.davit.api.data.Data;
import dev.davit.api.files.Directory;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.job.Group;
import dev.davit.api.job.Job;
import dev.davit.api.job.Task;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/** The task t of the group g, with as much of a context as the identity hook uses. */
final class FakeTask {
  final List<String> requests = new CopyOnWriteArrayList<>();
  final TaskContext context = fake(TaskContext.class);
  volatile Data job = Data.of(Map.of("id", "web", "namespace", "prod"));
  volatile Data state = Data.EMPTY;
  volatile boolean running = true;

  private final List<Thread> threads = new CopyOnWriteArrayList<>();
  private final Directory directory;
  private final Task task;

  FakeTask(Path allocation, List<Map<String, ?>> identities) throws IOException {
    Files.createDirectories(allocation.resolve("t/secrets"));
    directory = Directory.of(allocation).resolve("t");
    task = new Task(Data.of(Map.of("name", "t", "identity", identities)));
  }

  private <T> T fake(Class<T> type) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (_, method, arguments) -> answer(method, arguments)));
  }

  private Object answer(Method method, Object[] arguments) {
    return switch (method.getName()) {
      case "allocation" -> fake(Allocation.class);
      case "environment" -> fake(Environment.class);
      case "interpolate" -> arguments[0];
      case "driverCapabilities" -> Set.of();
      case "id" -> "alloc-1";
      case "job" -> new Job(job);
      case "group" -> new Group(Data.EMPTY.with("name", "g"));
      case "task" -> task;
      case "taskDirectory" -> directory;
      case "isRunning" -> running;
      case "state" -> state;
      case "save" -> state = (Data) arguments[0];
      case "spawn" -> threads.add(Thread.startVirtualThread(() -> run((Background) arguments[1])));
      case "restart", "signal", "emit" ->
          requests.add(method.getName() + " " + Arrays.toString(arguments));
      default -> throw new UnsupportedOperationException(method.getName());
    };
  }

  private void run(Background work) {
    try {
      work.run();
    } catch (InterruptedException _) {
      // Detached.
    } catch (Exception e) {
      requests.add(e.toString());
    }
  }

  void detach() throws InterruptedException {
    for (Thread thread : threads) {
      thread.interrupt();
      thread.join();
    }
  }
}
