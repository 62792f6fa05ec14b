package dev.davit.it.felix;

import dev.davit.api.driver.Driver;
import dev.davit.api.hook.AllocationHookFactory;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.store.AllocationStatus;
import dev.davit.store.AllocationStatus.Phase;
import dev.davit.store.JobKey;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import org.osgi.framework.ServiceRegistration;

/** The base of tests that watch the core through scripted plugins. */
public abstract class ScriptedAgent extends FelixAgent {
  static final String NO_SECOND_TRY =
      "restart { attempts = 0 }\nreschedule {\n attempts = 0\n unlimited = false\n}\n";
  static final String QUICK_RESTARTS = "restart {\n attempts = 5\n delay = \"1ms\"\n}\n";

  final List<String> calls = new CopyOnWriteArrayList<>();

  ScriptedHook hook(String name) {
    return new ScriptedHook(name, calls);
  }

  ScriptedAllocationHook allocationHook(String name) {
    return new ScriptedAllocationHook(name, calls);
  }

  ScriptedDriver driver() {
    return new ScriptedDriver("fake", calls);
  }

  ServiceRegistration<?> publish(ScriptedHook hook) {
    return register(TaskHookFactory.class, hook);
  }

  ServiceRegistration<?> publish(ScriptedAllocationHook hook) {
    return register(AllocationHookFactory.class, hook);
  }

  ScriptedDriver publish(ScriptedDriver driver) {
    register(Driver.class, driver);
    return driver;
  }

  /** A service job whose tasks the scripted driver runs. */
  static String job(String id, String moreOfTheGroup, String... tasks) {
    StringBuilder text = new StringBuilder();
    for (String task : tasks) {
      text.append("task \"%s\" {\n driver = \"fake\"\n config {}\n}\n".formatted(task));
    }
    return "job \"%s\" {\ngroup \"g\" {\n%s\n%s}\n}\n".formatted(id, moreOfTheGroup, text);
  }

  AllocationStatus run(String hcl) {
    return awaitPhase(submit(hcl), Phase.RUNNING);
  }

  void awaitCall(String call) {
    awaitCalls(call, 1);
  }

  void awaitCalls(String call, int times) {
    awaitTrue(call + " among " + calls, () -> Collections.frequency(calls, call) >= times);
  }

  static void awaitTrue(String what, Callable<Boolean> condition) {
    await(what, () -> Optional.of(condition.call()).filter(holds -> holds));
  }

  List<String> callsEndingIn(String phase) {
    return calls.stream().filter(call -> call.endsWith("." + phase)).toList();
  }

  /** Waits for an event of this type in the job's task "t", and gives its message. */
  String awaitEvent(JobKey job, String type) {
    return awaitTask(job, "t", task -> eventTypes(task).contains(type)).events().stream()
        .filter(event -> event.type().equals(type))
        .findFirst()
        .orElseThrow()
        .message();
  }

  void restartAgent() {
    stopAgent();
    startAgent();
  }
}
