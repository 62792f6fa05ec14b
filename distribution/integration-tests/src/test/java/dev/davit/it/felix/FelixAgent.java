package dev.davit.it.felix;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.ops4j.pax.exam.CoreOptions.bootDelegationPackages;
import static org.ops4j.pax.exam.CoreOptions.bundle;
import static org.ops4j.pax.exam.CoreOptions.frameworkProperty;
import static org.ops4j.pax.exam.CoreOptions.junitBundles;
import static org.ops4j.pax.exam.CoreOptions.systemPackages;

import dev.davit.api.Plugin;
import dev.davit.api.files.Directory;
import dev.davit.api.files.LogReader;
import dev.davit.api.job.Job;
import dev.davit.config.AgentConfig;
import dev.davit.config.Booted;
import dev.davit.config.Foreground;
import dev.davit.config.Halt;
import dev.davit.config.Retention;
import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.Inputs;
import dev.davit.hcl.Source;
import dev.davit.jobspec.CatalogSource;
import dev.davit.jobspec.Jobs;
import dev.davit.lifecycle.LocalAllocation;
import dev.davit.lifecycle.LocalNode;
import dev.davit.lifecycle.Plugins;
import dev.davit.scheduler.Scheduler;
import dev.davit.store.AllocationStatus;
import dev.davit.store.JobKey;
import dev.davit.store.State;
import dev.davit.store.Store;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import dev.davit.store.TaskEvent;
import dev.davit.store.TaskStatus;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.assertj.core.api.Assertions;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionTimeoutException;
import org.junit.After;
import org.junit.Before;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.Option;
import org.ops4j.pax.exam.spi.reactors.ExamReactorStrategy;
import org.ops4j.pax.exam.spi.reactors.PerClass;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceRegistration;

/**
 * The base of tests that run inside Felix, beside the distribution's bundles. These are JUnit 4
 * tests, as Pax Exam needs. Each has a fresh agent with its own data folder, and no HTTP API.
 */
@RunWith(SkippingExam.class)
@ExamReactorStrategy(PerClass.class)
public abstract class FelixAgent {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  @Inject protected BundleContext context;
  protected Path dataDir;

  private final List<ServiceRegistration<?>> launcherServices = new ArrayList<>();
  private final List<ServiceRegistration<?>> testServices = new CopyOnWriteArrayList<>();
  private final List<String> halts = new CopyOnWriteArrayList<>();

  @Configuration
  public Option[] distribution() throws IOException {
    List<Option> options = new ArrayList<>();
    options.add(junitBundles());
    // The same libraries as the launcher shares, and those that tests assert with.
    options.add(
        systemPackages("dev.davit.config;version=1.0.0", "dev.davit.monitor;version=1.0.0"));
    for (String slf4j : List.of("", ".event", ".helpers", ".spi")) {
      options.add(systemPackages("org.slf4j" + slf4j + ";version=2.0.20"));
    }
    for (String sqlite : List.of("", ".core", ".jdbc3", ".jdbc4")) {
      options.add(systemPackages("org.sqlite" + sqlite + ";version=" + sqliteVersion()));
    }
    options.add(bootDelegationPackages("org.assertj.*", "org.awaitility", "org.awaitility.*"));
    options.add(bootDelegationPackages("dev.davit.testing"));
    options.add(frameworkProperty(Constants.FRAMEWORK_BUNDLE_PARENT).value("framework"));
    options.add(frameworkProperty(Constants.FRAMEWORK_BSNVERSION).value("multiple"));
    for (String shelf : List.of("libraries", "plugins", "core", "foreground")) {
      try (Stream<Path> jars =
          Files.list(Path.of(System.getProperty("davit.home"), "bundles", shelf))) {
        jars.sorted().forEach(jar -> options.add(bundle(jar.toUri().toString())));
      }
    }
    return options.toArray(Option[]::new);
  }

  private static String sqliteVersion() {
    return org.sqlite.SQLiteJDBCLoader.getVersion();
  }

  /** Override to change the node. */
  protected AgentConfig.Client client() {
    return new AgentConfig.Client(
        "test",
        "dc1",
        "default",
        "",
        Map.of(),
        "lo",
        new AgentConfig.Amounts(100_000, 100_000, 100_000),
        new AgentConfig.Amounts(0, 0, 0),
        Set.of(),
        20000,
        32000,
        Duration.ofSeconds(30),
        1000,
        requiredHooks(),
        options(),
        Map.of("PATH", System.getenv("PATH")));
  }

  protected Retention retention() {
    return Retention.DEFAULT.with(Retention.Disk.UNLIMITED);
  }

  protected List<String> requiredHooks() {
    return List.of();
  }

  protected Map<String, String> options() {
    return Map.of();
  }

  @Before
  public void createAgent() throws IOException {
    dataDir = Files.createTempDirectory("davit-felix-");
    Files.setPosixFilePermissions(dataDir, PosixFilePermissions.fromString("rwx--x--x"));
    startAgent();
  }

  /** Does the launcher's part. A new agent finds what the last one left in the data folder. */
  protected void startAgent() {
    AgentConfig config =
        new AgentConfig(
            dataDir,
            "global",
            "consul",
            client(),
            Optional.empty(),
            retention(),
            Map.of("raw_exec", Map.of("enabled", true)));
    launcherServices.add(context.registerService(Halt.class, halts::add, null));
    launcherServices.add(context.registerService(AgentConfig.class, config, null));
    launcherServices.add(context.registerService(Booted.class, new Booted() {}, null));
    service(LocalNode.class);
  }

  /** Deactivates the core, as SIGTERM does. Tasks keep running. */
  protected void stopAgent() {
    launcherServices.reversed().forEach(ServiceRegistration::unregister);
    launcherServices.clear();
  }

  @After
  public void removeAgent() throws Exception {
    try {
      for (Bundle bundle : context.getBundles()) {
        if (bundle.getSymbolicName().startsWith("dev.davit.")) {
          bundle.start();
        }
      }
      if (launcherServices.isEmpty()) {
        startAgent();
      }
      service(Foreground.class).clear().get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
    } finally {
      stopAgent();
      List.copyOf(testServices).forEach(this::unregister);
    }
    Directory.of(dataDir.getParent()).delete(dataDir.getFileName().toString());
    Assertions.assertThat(halts).as("reasons to halt the agent").isEmpty();
  }

  /** Publishes a hook factory or a driver, until the test ends or unregisters it. */
  protected <T extends Plugin> ServiceRegistration<T> register(Class<T> type, T plugin) {
    ServiceRegistration<T> registration = context.registerService(type, plugin, null);
    testServices.add(registration);
    await(
        "the start of " + plugin.name(),
        () ->
            service(Plugins.class).list().stream()
                .filter(listing -> listing.name().equals(plugin.name()))
                .findFirst());
    return registration;
  }

  protected void unregister(ServiceRegistration<?> registration) {
    testServices.remove(registration);
    registration.unregister();
  }

  protected Bundle bundleNamed(String symbolicName) {
    return Arrays.stream(context.getBundles())
        .filter(bundle -> bundle.getSymbolicName().equals(symbolicName))
        .findFirst()
        .orElseThrow();
  }

  /** Waits for the service to be there. */
  protected <T> T service(Class<T> type) {
    return await(
        "the service " + type.getName(),
        () -> Optional.ofNullable(context.getServiceReference(type)).map(context::getService));
  }

  protected JobKey submit(String hcl) {
    Diagnostics diagnostics = new Diagnostics();
    Job job =
        Jobs.check(
                Source.of("test.hcl", hcl),
                Inputs.NONE,
                service(CatalogSource.class).current(),
                diagnostics)
            .orElseThrow(() -> new AssertionError(diagnostics.render()));
    service(Scheduler.class).register(job);
    return JobKey.of(job);
  }

  /** What the store holds of the job's allocations, oldest first. */
  protected List<AllocationStatus> statuses(JobKey job) {
    State state = service(Store.class).state();
    return state.allocationsOf(job).stream()
        .flatMap(allocation -> state.get(Table.STATUSES, allocation.value().id()).stream())
        .map(Stored::value)
        .toList();
  }

  /** Waits until some allocation of the job is so, and gives it. */
  protected AllocationStatus awaitAllocation(JobKey job, Predicate<AllocationStatus> wanted) {
    try {
      return await("an allocation", () -> statuses(job).stream().filter(wanted).findFirst());
    } catch (ConditionTimeoutException e) {
      throw new AssertionError(
          "no allocation of %s became as wanted: %s; unplaced: %s"
              .formatted(job, statuses(job), service(Store.class).state().unplaced(job)),
          e);
    }
  }

  protected AllocationStatus awaitPhase(JobKey job, AllocationStatus.Phase phase) {
    return awaitAllocation(job, status -> status.phase() == phase);
  }

  protected TaskStatus awaitTask(JobKey job, String task, Predicate<TaskStatus> wanted) {
    return awaitAllocation(
            job, it -> it.tasks().containsKey(task) && wanted.test(it.tasks().get(task)))
        .tasks()
        .get(task);
  }

  protected static List<String> eventTypes(TaskStatus task) {
    return task.events().stream().map(TaskEvent::type).toList();
  }

  protected LocalAllocation local(AllocationStatus status) {
    return service(LocalNode.class).allocation(status.allocationId()).orElseThrow();
  }

  protected String stdout(AllocationStatus status, String task) throws IOException {
    LocalAllocation allocation = local(status);
    LogReader reader =
        LogReader.of(allocation.directory(), allocation.logs(task).orElseThrow(), LogReader.STDOUT);
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    ByteBuffer buffer = ByteBuffer.allocate(8192);
    while (reader.read(buffer.clear()) > 0) {
      text.write(buffer.array(), 0, buffer.position());
    }
    return text.toString(UTF_8);
  }

  protected static <T> T await(String what, Callable<Optional<T>> look) {
    return Awaitility.await(what)
        .dontCatchUncaughtExceptions()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(10))
        .atMost(PATIENCE)
        .until(look, Optional::isPresent)
        .orElseThrow();
  }
}
