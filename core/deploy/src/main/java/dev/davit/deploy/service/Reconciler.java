package dev.davit.deploy.service;

import dev.davit.deploy.swap.Installed;
import dev.davit.deploy.swap.Obstacle;
import dev.davit.deploy.swap.Swapper;
import dev.davit.deploy.swap.Target;
import dev.davit.monitor.Timings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Swaps until the best version that works runs under each name. Used by one thread at a time. */
final class Reconciler {
  private static final Logger LOG = LoggerFactory.getLogger(Reconciler.class);

  /** Why a version does not run. */
  record Problem(Obstacle.Kind kind, String reason) {}

  private final Choices choices;
  private final Installed installed;
  private final Swapper swapper;
  private final Timings swaps = new Timings();
  private final Map<Target, Problem> problems = new HashMap<>();

  Reconciler(Choices choices, Installed installed, Swapper swapper) {
    this.choices = choices;
    this.installed = installed;
    this.swapper = swapper;
  }

  /** Safe from any thread. */
  Timings swaps() {
    return swaps;
  }

  Map<Target, Problem> problems() {
    return Map.copyOf(problems);
  }

  /** Gives every version of a bundle that these pick another try. */
  void forgive(Predicate<Target> which) {
    problems.keySet().removeIf(which);
  }

  /** Before any plugin has started: takes away the built-in bundles that are not to run. */
  void dropReplacedBuiltIns() {
    for (Target target : pending()) {
      swapper.discard(
          installed.named(target.name()).filter(bundle -> !installed.isCore(bundle)).stream()
              .toList());
    }
  }

  void reconcile() {
    retryAfterChange();
    for (List<Target> pending = pending(); !pending.isEmpty(); pending = pending()) {
      if (advance(pending)) {
        retryAfterChange();
      }
    }
    problems.keySet().removeIf(target -> !isAheadOfWhatRuns(target));
  }

  private void retryAfterChange() {
    choices.update();
    problems.values().removeIf(problem -> problem.kind() != Obstacle.Kind.FAULT);
  }

  private boolean isAheadOfWhatRuns(Target target) {
    return choices.candidates(target.name()).stream()
        .takeWhile(candidate -> !runs(candidate))
        .anyMatch(target::equals);
  }

  boolean runs(Target target) {
    return installed.idOf(target.name()).equals(target.id());
  }

  private List<Target> pending() {
    return choices.names().stream()
        .flatMap(
            name ->
                choices.candidates(name).stream()
                    .filter(target -> runs(target) || !problems.containsKey(target))
                    .limit(1))
        .filter(target -> !runs(target))
        .toList();
  }

  /** Makes one change, or else finds a problem with at least one. */
  private boolean advance(List<Target> pending) {
    Map<Target, Problem> blocked = new LinkedHashMap<>();
    for (Target target : pending) {
      try {
        swap(List.of(target));
        return true;
      } catch (Obstacle obstacle) {
        Problem problem = asProblemOf(target, obstacle);
        if (problem.kind() == Obstacle.Kind.FAULT) {
          problems.put(target, problem);
          return false;
        }
        blocked.put(target, problem);
      }
    }
    // They may need each other, or a library and its users may have to change together.
    List<Target> together = new ArrayList<>(blocked.keySet());
    while (together.size() > 1) {
      try {
        swap(together);
        return true;
      } catch (Obstacle obstacle) {
        List<Target> suspects = blame(together, obstacle, blocked);
        for (Target target : suspects) {
          Problem problem = asProblemOf(target, obstacle);
          together.remove(target);
          // Of several, any may be sound, and deserves another try when the others change.
          blocked.put(
              target,
              suspects.size() == 1
                  ? problem
                  : new Problem(Obstacle.Kind.CONFLICT, problem.reason()));
        }
      }
    }
    problems.putAll(blocked);
    return false;
  }

  /** Never empty. One that met the same obstacle alone must not take the others down with it. */
  private List<Target> blame(List<Target> targets, Obstacle obstacle, Map<Target, Problem> alone) {
    return Stream.<Predicate<Target>>of(
            target -> target.name().equals(obstacle.culprit()),
            target -> swapper.usersOf(target.name()).contains(obstacle.culprit()),
            target -> asProblemOf(target, obstacle).equals(alone.get(target)))
        .map(guilty -> targets.stream().filter(guilty).toList())
        .filter(guilty -> !guilty.isEmpty())
        .findFirst()
        .orElse(List.copyOf(targets));
  }

  private static Problem asProblemOf(Target target, Obstacle obstacle) {
    String culprit = obstacle.culprit();
    return new Problem(
        obstacle.kind(),
        culprit.isEmpty() || culprit.equals(target.name())
            ? obstacle.getMessage()
            : "bundle %s, which uses it, could not go on: %s"
                .formatted(culprit, obstacle.getMessage()));
  }

  private void swap(List<Target> targets) throws Obstacle {
    Map<String, Target> all = new LinkedHashMap<>();
    targets.forEach(target -> all.put(target.name(), target));
    // A refresh would stop a library's users first, so each is swapped for a fresh copy instead.
    for (Target target : targets) {
      if (installed.named(target.name()).filter(installed::isCore).isEmpty()) {
        for (String user : swapper.usersOf(target.name())) {
          all.putIfAbsent(user, choices.current(user).orElse(Target.nothing(user)));
        }
      }
    }
    long began = System.nanoTime();
    try {
      swapper.apply(all.values(), !targets.stream().allMatch(this::hasNoWayBack));
      swaps.addSince(began);
    } catch (Obstacle obstacle) {
      // The other kinds only put it off, and are met again at every change.
      if (obstacle.kind() == Obstacle.Kind.FAULT) {
        swaps.addSince(began);
        swaps.countError();
      }
      throw obstacle;
    }
    long millis = Duration.ofNanos(System.nanoTime() - began).toMillis();
    for (Target target : targets) {
      if (target.jar().isPresent()) {
        LOG.info("Now running {} ({} ms)", target, millis);
      } else {
        LOG.info("Uninstalled {}", target.name());
      }
    }
  }

  /** At boot: it is what ran last, or that has failed. */
  private boolean hasNoWayBack(Target target) {
    return installed.named(target.name()).isEmpty()
        && choices
            .current(target.name())
            .filter(last -> last.equals(target) || problems.containsKey(last))
            .isPresent();
  }
}
