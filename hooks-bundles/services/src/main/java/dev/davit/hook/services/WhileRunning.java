package dev.davit.hook.services;

import dev.davit.api.data.SharedKey;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.services.Registration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * While a task runs, keeps an errand going for each duty that its own services or its group's give
 * it. A duty that an update leaves as it was is not disturbed.
 */
final class WhileRunning<D> {
  static final SharedKey<Registration> OF_TASK = SharedKey.of("task-services", Registration::new);

  /** Does a duty until it is interrupted. */
  interface Doer<D> {
    void perform(D duty) throws InterruptedException;
  }

  private final TaskContext context;
  private final Function<Registration, List<D>> duties;
  private final Doer<D> doer;
  private @Nullable Errand overseer;

  WhileRunning(TaskContext context, Function<Registration, List<D>> duties, Doer<D> doer) {
    this.context = context;
    this.duties = duties;
    this.doer = doer;
  }

  /** Does nothing if it has begun, or if the task does not run. */
  void begin() {
    if (overseer == null && context.isRunning()) {
      overseer = Errand.start(context::spawn, "checks in " + context.task().name(), this::oversee);
    }
  }

  void end() {
    if (overseer != null) {
      overseer.cancel();
      overseer = null;
    }
  }

  List<D> duties() {
    return Stream.of(OF_TASK, Registration.OF_GROUP)
        .flatMap(key -> context.shared(key).stream())
        .flatMap(registration -> duties.apply(registration).stream())
        .toList();
  }

  private void oversee() throws InterruptedException {
    Map<D, Errand> errands = new HashMap<>();
    try {
      for (long seen = context.awaitSharing(0); ; seen = context.awaitSharing(seen)) {
        List<D> wanted = duties();
        for (D duty : List.copyOf(errands.keySet())) {
          if (!wanted.contains(duty)) {
            Objects.requireNonNull(errands.remove(duty)).cancel();
          }
        }
        wanted.forEach(duty -> errands.computeIfAbsent(duty, this::start));
      }
    } finally {
      errands.values().forEach(Errand::cancel);
    }
  }

  private Errand start(D duty) {
    return Errand.start(
        context::spawn, "a check of " + context.task().name(), () -> doer.perform(duty));
  }
}
