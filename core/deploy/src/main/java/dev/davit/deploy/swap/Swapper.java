package dev.davit.deploy.swap;

import dev.davit.deploy.files.Jar;
import dev.davit.deploy.files.PrivateFiles;
import dev.davit.lifecycle.Plugins;
import dev.davit.lifecycle.RefusedException;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Installs new bundles beside the old, moves the tasks, and only then uninstalls the old. */
public final class Swapper {
  private static final Logger LOG = LoggerFactory.getLogger(Swapper.class);

  private final Installed installed;
  private final Plugins plugins;
  private final ServiceComponentRuntime components;

  public Swapper(Installed installed, Plugins plugins, ServiceComponentRuntime components) {
    this.installed = installed;
    this.plugins = plugins;
    this.components = components;
  }

  /** The names of the bundles that are wired to this one, directly or not, and its own. */
  public Set<String> usersOf(String name) {
    return installed.wiring().getDependencyClosure(installed.named(name).stream().toList()).stream()
        .filter(bundle -> !installed.isAside(bundle) && bundle.getState() != Bundle.UNINSTALLED)
        .map(Bundle::getSymbolicName)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /**
   * Makes all of these changes, or none. They must cover {@link #usersOf} each.
   *
   * @param onTrial false if there is nothing to go back to, so a failed resume is best retried
   */
  public void apply(Collection<Target> targets, boolean onTrial) throws Obstacle {
    Set<Bundle> leaving = new HashSet<>();
    Set<Bundle> replaced = new HashSet<>();
    for (Target target : targets) {
      Optional<Bundle> old = installed.named(target.name());
      if (old.filter(installed::isCore).isPresent()) {
        throw new Obstacle(
            Obstacle.Kind.FAULT,
            target.name(),
            "%s is a core bundle, and replacing it needs a restart with a new distribution"
                .formatted(target.name()));
      }
      old.ifPresent(leaving::add);
      old.filter(_ -> target.jar().isPresent()).ifPresent(replaced::add);
    }
    Set<Bundle> arriving = new LinkedHashSet<>();
    try {
      for (Jar jar : targets.stream().flatMap(target -> target.jar().stream()).toList()) {
        arriving.add(install(jar));
      }
      if (!arriving.isEmpty()) {
        new Resolution(installed, arriving, leaving).resolve();
        start(arriving);
        handOver(arriving, replaced, onTrial);
      }
    } catch (Obstacle obstacle) {
      discard(arriving);
      throw obstacle;
    } catch (RuntimeException unforeseen) {
      discard(arriving);
      LOG.error("Could not deploy {}", targets, unforeseen);
      throw new Obstacle(Obstacle.Kind.FAULT, "", "it could not be deployed: " + unforeseen);
    }
    installed.exchange(leaving, arriving);
    discard(leaving);
  }

  private Bundle install(Jar jar) throws Obstacle {
    try {
      Bundle bundle = installed.installAside(jar);
      plugins.standBy(bundle);
      return bundle;
    } catch (IOException unreadable) {
      throw new Obstacle(Obstacle.Kind.FAULT, jar.name(), PrivateFiles.describe(unreadable));
    } catch (BundleException invalid) {
      throw new Obstacle(
          Obstacle.Kind.FAULT, jar.name(), "it is not a valid bundle: " + rootCause(invalid));
    }
  }

  private void start(Set<Bundle> arriving) throws Obstacle {
    for (Bundle bundle : arriving) {
      Optional<String> failure = withinDeadline(bundle, () -> bundle.start(Bundle.START_TRANSIENT));
      if (failure.isPresent()) {
        throw new Obstacle(
            Obstacle.Kind.FAULT,
            bundle.getSymbolicName(),
            "it failed to activate: " + failure.get());
      }
    }
    checkComponents(arriving);
  }

  private void checkComponents(Set<Bundle> arriving) throws Obstacle {
    for (Bundle bundle : arriving) {
      Components.check(components, bundle);
    }
  }

  private void handOver(Set<Bundle> arriving, Set<Bundle> replaced, boolean onTrial)
      throws Obstacle {
    try {
      Optional<String> conflict = plugins.conflictOf(arriving, replaced);
      if (conflict.isPresent()) {
        throw new Obstacle(Obstacle.Kind.CONFLICT, "", conflict.get());
      }
      if (onTrial) {
        plugins.takeOver(arriving, replaced);
      } else {
        plugins.restore(arriving);
      }
    } catch (RefusedException refused) {
      checkComponents(arriving); // Most are activated only now, and this knows why one failed.
      throw new Obstacle(Obstacle.Kind.FAULT, "", String.valueOf(refused.getMessage()));
    }
  }

  /** Uninstalls bundles that no other is wired to. */
  public void discard(Collection<Bundle> bundles) {
    installed.exchange(bundles, List.of());
    for (Bundle bundle : bundles) {
      withinDeadline(bundle, () -> installed.uninstall(bundle))
          .ifPresent(why -> LOG.warn("Bundle {} did not stop: {}", bundle.getSymbolicName(), why));
    }
    // Felix lets go of a bundle by itself, unless some were wired to each other.
    List<Bundle> pending =
        installed.wiring().getRemovalPendingBundles().stream().filter(bundles::contains).toList();
    if (!pending.isEmpty()
        && installed.wiring().getDependencyClosure(pending).stream()
            .allMatch(bundle -> bundle.getState() == Bundle.UNINSTALLED)) {
      installed.wiring().refreshBundles(pending);
    }
  }

  private interface Step {
    void run() throws BundleException;
  }

  /** Runs what calls a bundle's own code, which may never return. Gives the failure, if any. */
  private Optional<String> withinDeadline(Bundle bundle, Step step) {
    FutureTask<Boolean> task =
        new FutureTask<>(
            () -> {
              step.run();
              return true;
            });
    Thread.ofPlatform().daemon().name("deploy-" + bundle.getSymbolicName()).start(task);
    Duration deadline = plugins.callDeadline();
    try {
      task.get(deadline.toNanos(), TimeUnit.NANOSECONDS);
      return Optional.empty();
    } catch (ExecutionException failed) {
      return Optional.of(rootCause(failed));
    } catch (TimeoutException _) {
      task.cancel(true);
      return Optional.of("no answer within " + deadline.toSeconds() + "s");
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      return Optional.of("the agent is stopping");
    }
  }

  private static String rootCause(Throwable error) {
    Throwable root =
        Stream.iterate(error, Objects::nonNull, Throwable::getCause).limit(20).toList().getLast();
    return root instanceof BundleException ? String.valueOf(root.getMessage()) : root.toString();
  }
}
