package dev.davit.deploy.service;

import dev.davit.config.AgentConfig;
import dev.davit.config.Booted;
import dev.davit.config.BuiltIns;
import dev.davit.deploy.BundleStatus;
import dev.davit.deploy.Deployer;
import dev.davit.deploy.files.FolderWatch;
import dev.davit.deploy.files.PrivateFiles;
import dev.davit.jobspec.CatalogGate;
import dev.davit.lifecycle.Plugins;
import dev.davit.lifecycle.RefusedException;
import dev.davit.monitor.MetricSource;
import dev.davit.monitor.Metrics;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.runtime.ServiceComponentRuntime;

/** Deploys the folder's bundles as it is activated, which at boot is before any task starts. */
@Component(immediate = true)
public final class DeployComponent implements Deployer, SecondChance, MetricSource {
  private final FolderWatch watch;
  private final Deployment deployment;

  @Activate
  public DeployComponent(
      BundleContext context,
      @Reference AgentConfig config,
      @Reference BuiltIns builtIns,
      @Reference Plugins plugins,
      @Reference CatalogGate catalog,
      @Reference ServiceComponentRuntime components)
      throws IOException {
    watch = new FolderWatch(Deployment.folderIn(config.dataDir()));
    try {
      deployment =
          new Deployment(context, config.dataDir(), builtIns.jars(), plugins, catalog, components);
      deployment.open(context.getServiceReference(Booted.class) == null);
    } catch (IOException | RuntimeException failure) {
      watch.close();
      throw failure;
    }
    watch.start(deployment::follow);
  }

  @Deactivate
  void close() throws IOException {
    watch.close();
    deployment.close();
  }

  @Override
  public List<BundleStatus> list() {
    return deployment.list();
  }

  @Override
  public void report(Metrics metrics) {
    metrics.timings(
        "davit_bundle_swap", "Installations, swaps and removals of bundles", deployment.swaps());
    List<BundleStatus> bundles = list();
    for (BundleStatus.State state : BundleStatus.State.values()) {
      metrics.gauge(
          "davit_bundles",
          "Bundles, and deployed files that do not run.",
          (double) bundles.stream().filter(bundle -> bundle.state() == state).count(),
          "state",
          state.name().toLowerCase(Locale.ROOT));
    }
    for (BundleStatus bundle : bundles) {
      if (!bundle.core() && bundle.state() == BundleStatus.State.ACTIVE) {
        metrics.gauge(
            "davit_bundle_tasks",
            "Unfinished tasks that use an active bundle.",
            bundle.tasks(),
            "bundle",
            bundle.symbolicName(),
            "version",
            bundle.version());
      }
    }
  }

  @Override
  public BundleStatus install(InputStream jar) throws RefusedException {
    return install(jar, Optional.empty());
  }

  @Override
  public BundleStatus update(String symbolicName, InputStream jar) throws RefusedException {
    return install(jar, Optional.of(symbolicName));
  }

  private BundleStatus install(InputStream jar, Optional<String> name) throws RefusedException {
    Path draft;
    try {
      draft = deployment.receive(jar);
    } catch (IOException failure) {
      throw new RefusedException("cannot store the jar: " + PrivateFiles.describe(failure));
    }
    return undisturbed(
        "the file is rejected",
        () -> {
          try {
            return deployment.install(draft, name);
          } finally {
            Files.deleteIfExists(draft);
          }
        });
  }

  @Override
  public void remove(String symbolicNameOrFile) throws RefusedException {
    undisturbed(
        "cannot remove " + symbolicNameOrFile,
        () -> {
          deployment.remove(symbolicNameOrFile);
          return true;
        });
  }

  @Override
  public BundleStatus rollback(String symbolicName) throws RefusedException {
    return undisturbed("cannot roll back " + symbolicName, () -> deployment.rollback(symbolicName));
  }

  @Override
  public void retryRejected() {
    deployment.retry();
  }

  private interface Change<T> {
    T make() throws IOException, RefusedException;
  }

  /** On a thread of its own, since a caller that hangs up must not leave a change half made. */
  private static <T> T undisturbed(String failure, Change<T> change) throws RefusedException {
    CompletableFuture<T> result = new CompletableFuture<>();
    Thread.ofPlatform()
        .daemon()
        .name("deploy-request")
        .start(
            () -> {
              try {
                result.complete(change.make());
              } catch (Throwable error) {
                result.completeExceptionally(error);
              }
            });
    try {
      return result.join();
    } catch (CompletionException failed) {
      switch (failed.getCause()) {
        case RefusedException refused -> throw refused;
        case IOException error ->
            throw new RefusedException(failure + ": " + PrivateFiles.describe(error));
        case null, default -> throw failed;
      }
    }
  }
}
