package dev.davit.launcher;

import dev.davit.config.AgentConfig;
import dev.davit.config.AgentConfig.Http;
import dev.davit.config.Booted;
import dev.davit.config.BuiltIns;
import dev.davit.config.Halt;
import dev.davit.config.Restorer;
import dev.davit.launcher.Distribution.Shelf;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.felix.framework.Felix;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkEvent;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.launch.Framework;
import org.osgi.framework.wiring.FrameworkWiring;
import org.osgi.util.tracker.ServiceTracker;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running framework with the distribution's bundles. Closing it leaves tasks running. */
public final class Agent implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Agent.class);
  private static final Duration STOP_LIMIT = Duration.ofSeconds(20);

  private final Failures failures = new Failures();
  private final Framework framework;

  private Agent(Path dataDir) throws AgentException {
    this.framework = new Felix(frameworkProperties(dataDir));
  }

  /**
   * Starts every bundle. No task starts until {@link #releaseTasks}.
   *
   * @param config names a data folder that the caller holds
   * @param front the bundles through which this agent takes jobs
   */
  public static Agent start(Distribution distribution, Shelf front, AgentConfig config)
      throws AgentException {
    distribution.offerSqliteLibrary();
    Agent agent = new Agent(config.dataDir());
    try {
      agent.startFramework(config.dataDir());
      agent.configure(config, new BuiltIns(distribution.bundles(Shelf.PLUGINS)));
      // Felix stops bundles in the reverse order, so the core lets go of plugins before they go.
      List<Shelf> shelves = new ArrayList<>(List.of(Shelf.LIBRARIES, Shelf.PLUGINS, Shelf.CORE));
      config.etcd().ifPresent(_ -> shelves.add(Shelf.CLUSTER));
      shelves.add(front);
      if (front == Shelf.AGENT && config.http().filter(Http::servesConsole).isPresent()) {
        shelves.add(Shelf.CONSOLE);
      }
      agent.startBundles(agent.install(distribution, shelves));
      return agent;
    } catch (AgentException | RuntimeException e) {
      agent.close();
      throw e;
    }
  }

  /**
   * Fills the configured store from a snapshot, and gives the number of records. The bundles get no
   * configuration, so nothing is scheduled and no task is touched.
   *
   * @param config names a data folder that the caller holds
   */
  public static int restore(Distribution distribution, AgentConfig config, Path snapshot)
      throws AgentException {
    distribution.offerSqliteLibrary();
    try (Agent agent = new Agent(config.dataDir())) {
      agent.startFramework(config.dataDir());
      List<Shelf> shelves = new ArrayList<>(List.of(Shelf.LIBRARIES, Shelf.CORE));
      config.etcd().ifPresent(_ -> shelves.add(Shelf.CLUSTER));
      agent.startBundles(agent.install(distribution, shelves));
      return agent.findService(Restorer.class).orElseThrow().restore(snapshot, config);
    } catch (RuntimeException e) {
      throw new AgentException(Objects.requireNonNullElse(e.getMessage(), e.toString()));
    }
  }

  private Map<String, Object> frameworkProperties(Path dataDir) throws AgentException {
    Map<String, Object> properties = new HashMap<>();
    properties.put(Constants.FRAMEWORK_STORAGE, cacheIn(dataDir).toString());
    properties.put(
        Constants.FRAMEWORK_STORAGE_CLEAN, Constants.FRAMEWORK_STORAGE_CLEAN_ONFIRSTINIT);
    // A rebuilt bundle of the same version has to stand beside the one that it replaces.
    properties.put(Constants.FRAMEWORK_BSNVERSION, Constants.FRAMEWORK_BSNVERSION_MULTIPLE);
    properties.put(Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA, SystemPackages.exports());
    properties.put("felix.log.logger", failures.asFelixLogger());
    properties.put("felix.cache.locking", "false"); // The whole data folder is locked.
    properties.put("felix.bootdelegation.implicit", "false");
    properties.put("felix.service.urlhandlers", "false");
    properties.put("felix.resolver.parallelism", "1"); // Its threads cost more than they save.
    properties.put("felix.cm.pm", "memory"); // Plugins' settings may hold secrets.
    return properties;
  }

  /** Deployed bundles run from copies in it, whose own modes only the umask decides. */
  private static Path cacheIn(Path dataDir) throws AgentException {
    Path folder = dataDir.resolve("felix");
    try {
      Files.createDirectories(folder);
      Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
      return folder.resolve("cache");
    } catch (IOException e) {
      throw new AgentException("cannot use " + folder, e);
    }
  }

  private void startFramework(Path dataDir) throws AgentException {
    try {
      framework.start();
    } catch (BundleException e) {
      throw new AgentException("Felix could not start in " + dataDir, e);
    }
    BundleContext context = framework.getBundleContext();
    context.registerService(Halt.class, failures, null);
    context.registerService(
        org.osgi.service.log.LoggerFactory.class, new ComponentLog(failures), null);
  }

  private void configure(AgentConfig config, BuiltIns builtIns) {
    BundleContext context = framework.getBundleContext();
    Map<String, String> store = Map.of("store", config.etcd().isPresent() ? "etcd" : "sqlite");
    context.registerService(AgentConfig.class, config, FrameworkUtil.asDictionary(store));
    context.registerService(BuiltIns.class, builtIns, null);
  }

  private List<Bundle> install(Distribution distribution, List<Shelf> shelves)
      throws AgentException {
    List<Bundle> bundles = new ArrayList<>();
    for (Shelf shelf : shelves) {
      for (Path jar : distribution.bundles(shelf)) {
        try {
          Bundle bundle = framework.getBundleContext().installBundle("reference:" + jar.toUri());
          bundles.add(bundle);
          if (shelf != Shelf.PLUGINS) {
            failures.markEssential(bundle);
          }
        } catch (BundleException e) {
          throw new AgentException("cannot install " + jar, e);
        }
      }
    }
    return bundles;
  }

  private void startBundles(List<Bundle> bundles) throws AgentException {
    // Quicker than one by one. A bundle that does not resolve says why when it is started.
    var _ = framework.adapt(FrameworkWiring.class).resolveBundles(bundles);
    for (Bundle bundle : bundles) {
      try {
        bundle.start(Bundle.START_TRANSIENT);
      } catch (BundleException e) {
        failures.couldNotStart(bundle, e);
      }
      failures.throwIfFatal();
    }
  }

  /** Tells the core that every plugin has arrived. */
  public void releaseTasks() throws AgentException {
    framework.getBundleContext().registerService(Booted.class, new Booted() {}, null);
    failures.throwIfFatal();
  }

  /** Completes once a bundle has registered such a service. */
  public <T> CompletableFuture<T> service(Class<T> type) {
    CompletableFuture<T> found = new CompletableFuture<>();
    new ServiceTracker<T, T>(framework.getBundleContext(), type, null) {
      @Override
      public T addingService(ServiceReference<T> reference) {
        T service = super.addingService(reference);
        if (service != null) {
          found.complete(service);
        }
        return service;
      }
    }.open();
    return found;
  }

  /** The service that is registered right now, if any. */
  <T> Optional<T> findService(Class<T> type) {
    return Optional.ofNullable(framework.getBundleContext())
        .flatMap(
            context ->
                Optional.ofNullable(context.getServiceReference(type)).map(context::getService));
  }

  /** Waits for a result, for as long as the agent can go on. */
  public <T> T await(CompletableFuture<T> result) throws AgentException {
    return failures.await(result);
  }

  @Override
  public void close() {
    try {
      framework.stop();
      if (framework.waitForStop(STOP_LIMIT.toMillis()).getType() == FrameworkEvent.WAIT_TIMEDOUT) {
        LOG.warn("Some bundles have not stopped after {} s", STOP_LIMIT.toSeconds());
      }
    } catch (BundleException e) {
      LOG.warn("Felix did not stop cleanly", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
