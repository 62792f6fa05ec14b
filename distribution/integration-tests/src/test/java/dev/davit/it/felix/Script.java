package dev.davit.it.felix;

import dev.davit.api.Plugin;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;

/** A plugin that notes each call as {@code NAME.PHASE}, and does what its test asks. */
abstract class Script<S extends Script<S, C>, C> implements Plugin {
  /** What to do in one phase. */
  interface Step<C> {
    void run(C context) throws Exception;
  }

  private final String name;
  private final List<String> calls;
  private final Map<String, Step<C>> steps = new ConcurrentHashMap<>();

  Script(String name, List<String> calls) {
    this.name = name;
    this.calls = calls;
  }

  @Override
  public String name() {
    return name;
  }

  @SuppressWarnings("unchecked")
  S on(String phase, Step<C> step) {
    steps.put(phase, step);
    return (S) this;
  }

  void perform(String phase, C context) throws Exception {
    calls.add(name + "." + phase);
    steps.getOrDefault(phase, _ -> {}).run(context);
  }

  static void blockUntilInterrupted() throws InterruptedException {
    new CountDownLatch(1).await();
  }
}
