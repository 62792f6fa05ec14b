package dev.davit.deploy.swap;

import dev.davit.api.Plugin;
import dev.davit.api.driver.Driver;
import dev.davit.api.hook.AllocationHookFactory;
import dev.davit.api.hook.HookFactory;
import dev.davit.api.hook.TaskHookFactory;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.osgi.framework.Bundle;
import org.osgi.framework.Constants;
import org.osgi.service.component.ComponentConstants;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.osgi.service.component.runtime.dto.ComponentConfigurationDTO;
import org.osgi.service.component.runtime.dto.ComponentDescriptionDTO;

/** Asks Declarative Services about a bundle, which starts even if its components do not. */
final class Components {
  private static final String CAUSE = "Caused by: ";
  private static final Set<String> PLUGINS =
      Set.of(
          Plugin.class.getName(),
          Driver.class.getName(),
          TaskHookFactory.class.getName(),
          AllocationHookFactory.class.getName());

  private Components() {}

  static void check(ServiceComponentRuntime runtime, Bundle bundle) throws Obstacle {
    Collection<ComponentDescriptionDTO> components = runtime.getComponentDescriptionDTOs(bundle);
    requireAllRead(bundle, components.size());
    for (ComponentDescriptionDTO component : components) {
      requireUsable(bundle, component);
      for (ComponentConfigurationDTO instance : runtime.getComponentConfigurationDTOs(component)) {
        String cause = rootCause(String.valueOf(instance.failure));
        // An interrupt is the core's own doing, after a deadline that it reports in better words.
        if (instance.state == ComponentConfigurationDTO.FAILED_ACTIVATION
            && !cause.startsWith(InterruptedException.class.getName())) {
          throw fault(
              bundle, "its component %s failed to activate: %s".formatted(component.name, cause));
        }
        if (instance.state == ComponentConfigurationDTO.UNSATISFIED_REFERENCE
            && isPlugin(component)) {
          throw new Obstacle(
              Obstacle.Kind.MISSING,
              bundle.getSymbolicName(),
              "its component %s needs the service %s, which no bundle provides"
                  .formatted(component.name, missingServices(component, instance)));
        }
      }
    }
  }

  /** Declarative Services passes over what it is not told of or cannot read. */
  private static void requireAllRead(Bundle bundle, int read) throws Obstacle {
    String listed = header(bundle, ComponentConstants.SERVICE_COMPONENT);
    long files =
        Arrays.stream(listed.split(",", -1)).filter(it -> !it.isBlank()).distinct().count();
    if (read < files) {
      throw fault(
          bundle,
          "a file that its Service-Component header names is missing or wrong; the log has more");
    }
    if (files == 0
        && header(bundle, Constants.IMPORT_PACKAGE).contains(Plugin.class.getPackageName())
        && bundle.findEntries("OSGI-INF", "*.xml", false) != null) {
      throw fault(
          bundle, "it has components in OSGI-INF, but no Service-Component header that names them");
    }
  }

  private static void requireUsable(Bundle bundle, ComponentDescriptionDTO component)
      throws Obstacle {
    if (isPlugin(component)) {
      try {
        bundle.loadClass(component.implementationClass);
      } catch (ClassNotFoundException | LinkageError missing) {
        throw fault(
            bundle,
            "its component %s cannot be loaded: %s. A class must be in the jar, or its package in Import-Package"
                .formatted(component.name, missing));
      }
    } else if (List.of(component.serviceInterfaces).contains(HookFactory.class.getName())) {
      throw fault(
          bundle,
          "its component %s should provide TaskHookFactory or AllocationHookFactory, not HookFactory"
              .formatted(component.name));
    }
  }

  private static boolean isPlugin(ComponentDescriptionDTO component) {
    return Arrays.stream(component.serviceInterfaces).anyMatch(PLUGINS::contains);
  }

  private static String header(Bundle bundle, String name) {
    return Objects.requireNonNullElse(bundle.getHeaders("").get(name), "");
  }

  private static Obstacle fault(Bundle bundle, String reason) {
    return new Obstacle(Obstacle.Kind.FAULT, bundle.getSymbolicName(), reason);
  }

  private static String missingServices(
      ComponentDescriptionDTO component, ComponentConfigurationDTO instance) {
    List<String> missing =
        Arrays.stream(instance.unsatisfiedReferences).map(it -> it.name).toList();
    return Arrays.stream(component.references)
        .filter(reference -> missing.contains(reference.name))
        .map(reference -> reference.interfaceName)
        .collect(Collectors.joining(" and "));
  }

  private static String rootCause(String stackTrace) {
    return stackTrace
        .lines()
        .reduce((kept, line) -> line.startsWith(CAUSE) ? line.substring(CAUSE.length()) : kept)
        .orElse("");
  }
}
