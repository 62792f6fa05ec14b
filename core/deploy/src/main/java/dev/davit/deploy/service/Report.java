package dev.davit.deploy.service;

import dev.davit.deploy.BundleStatus;
import dev.davit.deploy.BundleStatus.Origin;
import dev.davit.deploy.BundleStatus.State;
import dev.davit.deploy.files.DeployFolder;
import dev.davit.deploy.files.History;
import dev.davit.deploy.files.Jar;
import dev.davit.deploy.swap.Installed;
import dev.davit.deploy.swap.Obstacle;
import dev.davit.deploy.swap.Target;
import dev.davit.jobspec.Catalog;
import dev.davit.jobspec.PluginDescriptor;
import dev.davit.lifecycle.Plugins;
import java.io.IOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;

/**
 * How things stood after the last change, so that a listing need not wait for the next.
 *
 * @param idle the files that do not run
 * @param files the file that each deployed jar came from, by its id
 * @param errors what is amiss with bundles that do run, by symbolic name
 */
record Report(List<BundleStatus> idle, Map<String, String> files, Map<String, String> errors) {
  static Report of(
      DeployFolder folder, Choices choices, Reconciler reconciler, Installed installed) {
    Map<Target, Reconciler.Problem> problems = reconciler.problems();
    List<BundleStatus> idle = new ArrayList<>();
    if (!folder.trouble().isEmpty()) {
      idle.add(noBundle(folder.path().toString(), folder.trouble()));
    }
    for (DeployFolder.Entry entry : folder.entries()) {
      Jar jar = entry.jar().orElse(null);
      if (jar == null) {
        idle.add(noBundle(entry.file(), entry.problem()));
      } else if (!reconciler.runs(Target.of(jar))) {
        idle.add(notRunning(jar, entry.file(), problems.get(Target.of(jar))));
      }
    }
    Map<String, String> files = new HashMap<>();
    Map<String, String> errors = new HashMap<>();
    for (String name : choices.names()) {
      History.Versions versions = choices.versionsOf(name);
      files.put(versions.current(), versions.file());
      Target fallback = choices.fallback(name);
      Reconciler.Problem problem = problems.get(fallback);
      if (problem != null && installed.named(name).isPresent()) {
        errors.put(
            name,
            "it runs on without its file, since %s failed: %s"
                .formatted(fallback, problem.reason()));
      } else if (problem != null) {
        fallback.jar().ifPresent(jar -> idle.add(notRunning(jar, "", problem)));
      }
    }
    return new Report(idle, files, errors);
  }

  private static BundleStatus noBundle(String file, String error) {
    return new BundleStatus(
        -1, file, "", State.REJECTED, Origin.DEPLOYED, file, "", List.of(), 0, error);
  }

  private static BundleStatus notRunning(
      Jar jar, String file, Reconciler.@Nullable Problem problem) {
    State state = State.SUPERSEDED;
    if (problem != null) {
      state = problem.kind() == Obstacle.Kind.MISSING ? State.WAITING : State.REJECTED;
    }
    return new BundleStatus(
        -1,
        jar.name(),
        jar.version().toString(),
        state,
        originOf(jar.id()),
        file,
        jar.isBuiltIn() ? "" : jar.id(),
        jar.pluginNames(),
        0,
        problem == null ? "" : problem.reason());
  }

  /** One line for each thing that is wrong. */
  Set<String> complaints() {
    Set<String> lines = new LinkedHashSet<>();
    for (BundleStatus status : idle) {
      if (!status.error().isEmpty()) {
        lines.add(
            "%s %s: %s"
                .formatted(
                    status.file().isEmpty() ? status.symbolicName() : status.file(),
                    status.state() == State.WAITING ? "waits" : "is rejected",
                    status.error()));
      }
    }
    errors.forEach((name, error) -> lines.add(name + ": " + error));
    return lines;
  }

  List<BundleStatus> list(Installed installed, List<Plugins.Listing> plugins) {
    Stream<BundleStatus> running =
        installed.all().stream()
            .map(
                bundle ->
                    describe(
                        bundle,
                        installed.idOf(bundle),
                        plugins.stream().filter(plugin -> plugin.bundle().equals(bundle)).toList()))
            .sorted(Comparator.comparing(BundleStatus::symbolicName));
    return Stream.concat(running, idle.stream()).toList();
  }

  private BundleStatus describe(Bundle bundle, String id, List<Plugins.Listing> plugins) {
    String name = String.valueOf(bundle.getSymbolicName());
    Origin origin = originOf(id);
    Stream<String> refusals =
        plugins.stream().filter(plugin -> !plugin.running()).map(Plugins.Listing::problem);
    return new BundleStatus(
        bundle.getBundleId(),
        name,
        bundle.getVersion().toString(),
        bundle.getState() == Bundle.ACTIVE ? State.ACTIVE : State.STOPPED,
        origin,
        files.getOrDefault(id, ""),
        origin == Origin.DEPLOYED ? id : "",
        plugins.isEmpty()
            ? describedBy(bundle)
            : plugins.stream().map(Plugins.Listing::name).toList(),
        (int) plugins.stream().flatMap(plugin -> plugin.tasks().stream()).distinct().count(),
        Stream.concat(Stream.ofNullable(errors.get(name)), refusals)
            .collect(Collectors.joining("; ")));
  }

  /** What a stopped bundle would provide. */
  private static List<String> describedBy(Bundle bundle) {
    try {
      URL descriptor = bundle.getEntry(Catalog.DESCRIPTOR);
      Catalog catalog = descriptor == null ? Catalog.EMPTY : Catalog.read(descriptor);
      return catalog.plugins().stream().map(PluginDescriptor::name).toList();
    } catch (IOException | IllegalStateException _) {
      return List.of(); // The latter means that it was uninstalled just now.
    }
  }

  private static Origin originOf(String id) {
    return switch (id) {
      case "" -> Origin.CORE;
      case Jar.BUILT_IN -> Origin.BUILT_IN;
      default -> Origin.DEPLOYED;
    };
  }
}
