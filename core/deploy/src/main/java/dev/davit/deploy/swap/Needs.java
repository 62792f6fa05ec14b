package dev.davit.deploy.swap;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.osgi.framework.Bundle;
import org.osgi.framework.Version;
import org.osgi.framework.namespace.BundleNamespace;
import org.osgi.framework.namespace.ExecutionEnvironmentNamespace;
import org.osgi.framework.namespace.PackageNamespace;
import org.osgi.framework.wiring.BundleCapability;
import org.osgi.framework.wiring.BundleRequirement;
import org.osgi.framework.wiring.BundleRevision;
import org.osgi.resource.Namespace;

/** Puts requirements that no bundle meets into words. */
final class Needs {
  private static final String PACKAGE = PackageNamespace.PACKAGE_NAMESPACE;
  private static final String API = "dev.davit.api";
  private static final Pattern LOWEST = Pattern.compile("version>?=([\\w.]+)");
  private static final Pattern BELOW = Pattern.compile("!\\([\\w-]*version>=([\\w.]+)");

  private Needs() {}

  /** The exported packages that are named like Davit's own, with their versions. */
  static Map<String, Version> davitPackagesOf(List<Bundle> bundles) {
    Map<String, Version> packages = new TreeMap<>();
    for (Bundle bundle : bundles) {
      for (BundleCapability export :
          bundle.adapt(BundleRevision.class).getDeclaredCapabilities(PACKAGE)) {
        if (export.getAttributes().get(PACKAGE) instanceof String name
            && name.startsWith("dev.davit.")
            && export.getAttributes().get("version") instanceof Version version) {
          packages.put(name, version);
        }
      }
    }
    return packages;
  }

  /** Leads with a need that no other bundle could meet, if there is one. */
  static Obstacle explain(String bundle, List<BundleRequirement> unmet, Map<String, Version> core) {
    for (BundleRequirement need : unmet) {
      Optional<String> hopeless = hopeless(need, core);
      if (hopeless.isPresent()) {
        return new Obstacle(Obstacle.Kind.FAULT, bundle, hopeless.get());
      }
    }
    String all = unmet.stream().map(Needs::describe).collect(Collectors.joining(" and "));
    return new Obstacle(
        Obstacle.Kind.MISSING, bundle, "it needs " + all + ", which no bundle provides");
  }

  private static Optional<String> hopeless(BundleRequirement need, Map<String, Version> core) {
    Optional<String> lowest = find(LOWEST, need);
    if (need.getNamespace().equals(ExecutionEnvironmentNamespace.EXECUTION_ENVIRONMENT_NAMESPACE)) {
      return Optional.of(
          "it was built for Java %s, and this agent runs on Java %d"
              .formatted(lowest.orElse(filter(need)), Runtime.version().feature()));
    }
    String name = subject(need).orElse("");
    Version ours = core.get(name);
    if (!need.getNamespace().equals(PACKAGE) || (ours == null && !name.startsWith(API + "."))) {
      return Optional.empty();
    }
    boolean newer = ours == null || Version.parseVersion(lowest.orElse("0")).compareTo(ours) > 0;
    return Optional.of(
        "it was built for %s API of Davit: it needs %s, and this agent has %s"
            .formatted(
                newer ? "a newer" : "an older",
                describe(need),
                ours == null ? "no such package" : "version " + ours));
  }

  private static String describe(BundleRequirement need) {
    String kind =
        switch (need.getNamespace()) {
          case PACKAGE -> "package";
          case BundleNamespace.BUNDLE_NAMESPACE -> "bundle";
          default -> need.getNamespace();
        };
    String versions =
        find(LOWEST, need)
            .map(
                lowest ->
                    " (version %s or later%s)"
                        .formatted(lowest, find(BELOW, need).map(", below "::concat).orElse("")))
            .orElse("");
    return "the " + kind + " " + subject(need).map(name -> name + versions).orElse(filter(need));
  }

  private static Optional<String> subject(BundleRequirement need) {
    return find(Pattern.compile("\\(" + Pattern.quote(need.getNamespace()) + "=([^)]+)"), need);
  }

  private static Optional<String> find(Pattern part, BundleRequirement need) {
    return part.matcher(filter(need)).results().map(match -> match.group(1)).findFirst();
  }

  private static String filter(BundleRequirement need) {
    return need.getDirectives().getOrDefault(Namespace.REQUIREMENT_FILTER_DIRECTIVE, "");
  }
}
