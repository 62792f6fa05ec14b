package dev.davit.why;

import dev.davit.deploy.BundleStatus;
import dev.davit.deploy.Deployer;
import dev.davit.lifecycle.Plugins;
import java.util.Comparator;
import java.util.Optional;

/** Traces a driver or hook that does no work to its bundle. */
record MissingPlugins(Plugins plugins, Deployer deployer) {
  /** What is wrong and how to mend it; empty if the plugin is at work. */
  Optional<String> describe(String name) {
    return plugins.list().stream()
        .filter(plugin -> plugin.name().equals(name))
        .max(Comparator.comparing(Plugins.Listing::running))
        .map(MissingPlugins::problemOf)
        .orElseGet(() -> Optional.of(whereabouts(name)));
  }

  private static Optional<String> problemOf(Plugins.Listing plugin) {
    if (plugin.problem().isEmpty()) {
      return Optional.empty();
    }
    String bundle = plugin.bundle().getSymbolicName();
    return Optional.of(
        plugin.running()
            ? plugin.problem()
            : "that of bundle " + bundle + " was refused: " + plugin.problem());
  }

  private String whereabouts(String name) {
    return deployer.list().stream()
        .filter(bundle -> bundle.provides().contains(name))
        .findFirst()
        .map(MissingPlugins::trouble)
        .orElse("no bundle on this node provides it; add one with 'davit bundle install'");
  }

  private static String trouble(BundleStatus bundle) {
    String subject = "its bundle " + bundle.symbolicName() + " " + bundle.version();
    String error = bundle.error().isEmpty() ? "" : ": " + bundle.error();
    return switch (bundle.state()) {
      case STOPPED ->
          subject + " is stopped; start it with davit shell -c 'start " + bundle.id() + "'";
      case ACTIVE ->
          subject + " is active but does not offer it" + error + "; see davit shell -c scr:list";
      case WAITING, REJECTED, SUPERSEDED -> subject + " is " + Words.lower(bundle.state()) + error;
    };
  }
}
