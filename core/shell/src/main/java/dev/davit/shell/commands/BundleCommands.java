package dev.davit.shell.commands;

import dev.davit.lifecycle.RefusedException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.apache.felix.service.command.Descriptor;
import org.apache.felix.service.command.Parameter;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.osgi.framework.FrameworkEvent;
import org.osgi.framework.startlevel.BundleStartLevel;
import org.osgi.framework.startlevel.FrameworkStartLevel;

/**
 * Stands in for the stock commands that change a bundle's state. Those would stop the core or the
 * framework, would install whatever {@code start} is given, and report a failure as a success.
 */
public final class BundleCommands {
  static final String BUNDLES = "ids or symbolic names";
  private static final String TRANSIENT = "makes no difference: a restart starts every bundle";

  private final Bundles bundles;

  BundleCommands(Bundles bundles) {
    this.bundles = bundles;
  }

  @Descriptor("start installed bundles")
  public void start(
      @Descriptor(TRANSIENT)
          @Parameter(
              names = {"-t", "--transient"},
              presentValue = "true",
              absentValue = "false")
          boolean unusedTransient,
      @Descriptor(BUNDLES) String[] names)
      throws RefusedException, InterruptedException, ExecutionException {
    for (Bundle bundle : atLeastOne(names)) {
      undisturbed(() -> bundle.start(Bundle.START_TRANSIENT));
    }
  }

  @Descriptor("stop plugins' bundles; their tasks keep running, and new ones wait")
  public void stop(
      @Descriptor(TRANSIENT)
          @Parameter(
              names = {"-t", "--transient"},
              presentValue = "true",
              absentValue = "false")
          boolean unusedTransient,
      @Descriptor(BUNDLES) String[] names)
      throws RefusedException, InterruptedException, ExecutionException {
    List<Bundle> chosen = atLeastOne(names);
    for (Bundle bundle : chosen) {
      bundles.requirePlugin(bundle, "stop");
    }
    for (Bundle bundle : chosen) {
      undisturbed(() -> bundle.stop(Bundle.STOP_TRANSIENT));
    }
  }

  @Descriptor("load plugins' bundles afresh; without any, let go of uninstalled ones")
  public void refresh(@Descriptor(BUNDLES) String[] names)
      throws RefusedException, InterruptedException, ExecutionException {
    Collection<Bundle> chosen =
        names.length == 0 ? bundles.wiring().getRemovalPendingBundles() : atLeastOne(names);
    Collection<Bundle> affected = bundles.wiring().getDependencyClosure(chosen);
    for (Bundle bundle : Stream.concat(chosen.stream(), affected.stream()).toList()) {
      if (bundle.getState() != Bundle.UNINSTALLED) {
        bundles.requirePlugin(bundle, "refresh");
      }
    }
    CompletableFuture<FrameworkEvent> refreshed = new CompletableFuture<>();
    bundles.wiring().refreshBundles(chosen, refreshed::complete);
    refreshed.get();
  }

  @Descriptor("resolve bundles; without any, all")
  public void resolve(@Descriptor(BUNDLES) String[] names) throws RefusedException {
    if (!bundles.wiring().resolveBundles(names.length == 0 ? bundles.all() : atLeastOne(names))) {
      throw new RefusedException("not every bundle could be resolved; 'start' says why");
    }
  }

  @Descriptor("show the framework's start level, which cannot be changed")
  public String frameworklevel() {
    return "Level is " + bundles.system().adapt(FrameworkStartLevel.class).getStartLevel();
  }

  @Descriptor("show a bundle's start level, which cannot be changed")
  public String bundlelevel(@Descriptor("an id or a symbolic name") String name)
      throws RefusedException {
    Bundle bundle = bundles.named(name);
    return bundle + " is level " + bundle.adapt(BundleStartLevel.class).getStartLevel();
  }

  @Descriptor("give a bundle as an object")
  public Bundle bundle(@Descriptor("an id or a symbolic name") String name)
      throws RefusedException {
    return bundles.named(name);
  }

  @Descriptor("give every bundle as an object")
  public List<Bundle> bundles() {
    return bundles.all();
  }

  private List<Bundle> atLeastOne(String[] names) throws RefusedException {
    if (names.length == 0) {
      throw new RefusedException("name a bundle; 'lb -s' lists them");
    }
    return bundles.named(Arrays.asList(names));
  }

  private interface Change {
    void make() throws BundleException;
  }

  /** Ctrl-C ends the wait, and leaves no bundle half started or half stopped. */
  private static void undisturbed(Change change) throws InterruptedException, ExecutionException {
    FutureTask<Boolean> task =
        new FutureTask<>(
            () -> {
              change.make();
              return true;
            });
    Thread.ofPlatform()
        .name("shell-change")
        .daemon()
        .inheritInheritableThreadLocals(false)
        .start(task);
    task.get();
  }
}
