package dev.davit.deploy.service;

import dev.davit.deploy.BundleStatus;
import dev.davit.deploy.files.Archive;
import dev.davit.deploy.files.DeployFolder;
import dev.davit.deploy.files.Jar;
import dev.davit.deploy.swap.Installed;
import dev.davit.deploy.swap.Obstacle;
import dev.davit.deploy.swap.Swapper;
import dev.davit.deploy.swap.Target;
import dev.davit.jobspec.CatalogGate;
import dev.davit.lifecycle.Plugins;
import dev.davit.lifecycle.RefusedException;
import dev.davit.monitor.Timings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The deploy folder and the bundles that follow it. One change happens at a time. */
final class Deployment {
  private static final Logger LOG = LoggerFactory.getLogger(Deployment.class);

  private final Plugins plugins;
  private final Archive archive;
  private final DeployFolder folder;
  private final Installed installed;
  private final Choices choices;
  private final Reconciler reconciler;
  private volatile Report report = new Report(List.of(), Map.of(), Map.of());
  private Set<String> logged = Set.of();
  private boolean closed;

  Deployment(
      BundleContext context,
      Path dataDir,
      List<Path> builtInJars,
      Plugins plugins,
      CatalogGate catalog,
      ServiceComponentRuntime components)
      throws IOException {
    Map<String, Jar> builtIns = new TreeMap<>();
    for (Path path : builtInJars) {
      Jar jar = Jar.builtIn(path);
      builtIns.put(jar.name(), jar);
    }
    Path copies = dataDir.resolve("bundles");
    this.plugins = plugins;
    this.archive = new Archive(copies);
    this.folder = new DeployFolder(folderIn(dataDir), archive);
    this.installed = new Installed(context, catalog, builtIns.keySet());
    this.choices =
        new Choices(folder, archive, installed, builtIns, copies.resolve("history.json"));
    this.reconciler =
        new Reconciler(choices, installed, new Swapper(installed, plugins, components));
  }

  static Path folderIn(Path dataDir) {
    return dataDir.resolve("deploy");
  }

  synchronized void open(boolean booting) {
    if (booting) {
      reconciler.dropReplacedBuiltIns();
    }
    reconcile();
    logComplaints();
  }

  /** Waits for the change that is under way. */
  synchronized void close() {
    closed = true;
  }

  List<BundleStatus> list() {
    return report.list(installed, plugins.list());
  }

  Timings swaps() {
    return reconciler.swaps();
  }

  synchronized void follow(boolean settled) {
    if (closed) {
      return;
    }
    List<DeployFolder.Entry> before = folder.entries();
    String trouble = folder.trouble();
    if (scan(settled) || !before.equals(folder.entries()) || !trouble.equals(folder.trouble())) {
      reconcile();
    }
    if (settled) {
      logComplaints(); // Any sooner, and every jar that is copied in would be called half-written.
    }
  }

  /** The settings have changed, and may have been all that was wrong. */
  synchronized void retry() {
    if (!closed && !reconciler.problems().isEmpty()) {
      reconciler.forgive(_ -> true);
      reconcile();
      logComplaints();
    }
  }

  private boolean scan(boolean settled) {
    List<DeployFolder.Entry> arrived = folder.scan(settled);
    reconciler.forgive(
        target ->
            arrived.stream().anyMatch(it -> it.jar().isPresent() && it.jar().equals(target.jar())));
    return !arrived.isEmpty();
  }

  private void reconcile() {
    reconciler.reconcile();
    report = Report.of(folder, choices, reconciler, installed);
    try {
      choices.save();
    } catch (IOException failure) {
      LOG.error("Could not record which bundles run: {}", failure.toString());
    }
  }

  private void logComplaints() {
    Set<String> complaints = report.complaints();
    complaints.stream().filter(line -> !logged.contains(line)).forEach(LOG::error);
    logged = complaints;
  }

  /** An upload can be slow, so it holds up no other change. */
  Path receive(InputStream upload) throws IOException {
    return folder.receive(upload);
  }

  synchronized BundleStatus install(Path draft, Optional<String> expectedName)
      throws IOException, RefusedException {
    catchUp();
    Jar jar = archive.add(draft);
    if (!expectedName.orElse(jar.name()).equals(jar.name())) {
      throw new RefusedException("the jar holds " + jar.name() + ", not " + expectedName.get());
    }
    String file = folder.publish(draft, jar);
    scan(false);
    reconcile();
    Target target = Target.of(jar);
    if (!reconciler.runs(target)) {
      throw refusal(target, file);
    }
    for (DeployFolder.Entry entry : folder.entries()) {
      if (entry.holds(jar.name()) && !entry.file().equals(file)) {
        folder.delete(entry.file());
      }
    }
    reconcile();
    return statusOf(jar.name());
  }

  private RefusedException refusal(Target target, String file) throws IOException {
    Reconciler.Problem problem = reconciler.problems().get(target);
    if (problem != null && problem.kind() == Obstacle.Kind.MISSING) {
      return new RefusedException(
          "%s does not run yet: %s. It waits in the deploy folder, as %s"
              .formatted(target, problem.reason(), file));
    }
    String reason = problem == null ? whyUnread(file) : problem.reason();
    folder.delete(file);
    reconcile();
    LOG.error("{} is rejected: {}", target, reason);
    return new RefusedException(target + " is rejected: " + reason);
  }

  /** The scan copies the file again, and the disk may have filled since. */
  private String whyUnread(String file) {
    return folder.entries().stream()
        .filter(entry -> entry.file().equals(file) && entry.jar().isEmpty())
        .map(DeployFolder.Entry::problem)
        .findFirst()
        .orElse("the deploy folder changed meanwhile");
  }

  synchronized void remove(String nameOrFile) throws IOException, RefusedException {
    catchUp();
    Set<String> files = new HashSet<>();
    Set<String> names = new HashSet<>(Set.of(nameOrFile));
    for (DeployFolder.Entry entry : folder.entries()) {
      boolean spoiled =
          entry.jar().isEmpty() && entry.file().equals(choices.versionsOf(nameOrFile).file());
      if (entry.holds(nameOrFile) || entry.file().equals(nameOrFile) || spoiled) {
        files.add(entry.file());
        entry.jar().ifPresent(jar -> names.add(jar.name()));
      }
    }
    if (files.isEmpty() && reconciler.runs(choices.fallback(nameOrFile))) {
      throw new RefusedException(whyNotRemovable(nameOrFile));
    }
    // The files stay until the tasks have moved, so that a refusal changes nothing.
    choices.ignore(files);
    try {
      reconciler.forgive(target -> names.contains(target.name()));
      reconciler.reconcile();
      for (String name : names) {
        Reconciler.Problem problem = reconciler.problems().get(choices.fallback(name));
        if (problem != null) {
          throw new RefusedException(
              "%s runs on, since %s failed: %s"
                  .formatted(name, choices.fallback(name), problem.reason()));
        }
      }
      for (String file : files) {
        folder.delete(file);
      }
    } finally {
      choices.ignore(Set.of());
      reconcile();
    }
  }

  private String whyNotRemovable(String name) {
    return installed
        .named(name)
        .map(
            bundle ->
                installed.isCore(bundle)
                    ? name
                        + " is a core bundle, and changing those needs a restart with a new distribution"
                    : name + " is built in, and only a deployed bundle can be removed")
        .orElse("no bundle or deployed file is named " + name);
  }

  synchronized BundleStatus rollback(String name) throws IOException, RefusedException {
    catchUp();
    Jar jar =
        choices
            .previous(name)
            .flatMap(Target::jar)
            .orElseThrow(() -> new RefusedException("no earlier version of " + name + " is known"));
    if (jar.isBuiltIn()) {
      remove(name);
      return statusOf(name);
    }
    try (InputStream content = Files.newInputStream(jar.path())) {
      Path draft = receive(content);
      try {
        return install(draft, Optional.of(name));
      } finally {
        Files.deleteIfExists(draft);
      }
    }
  }

  private void catchUp() throws RefusedException {
    follow(false);
    if (closed) {
      throw new RefusedException("the agent is stopping");
    }
    if (!folder.trouble().isEmpty()) {
      throw new RefusedException(folder.path() + ": " + folder.trouble());
    }
  }

  private BundleStatus statusOf(String name) {
    return list().stream().filter(it -> it.symbolicName().equals(name)).findFirst().orElseThrow();
  }
}
