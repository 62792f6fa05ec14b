package dev.davit.deploy.swap;

import dev.davit.api.driver.Driver;
import dev.davit.api.hook.AllocationHookFactory;
import dev.davit.api.hook.TaskHookFactory;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.osgi.framework.Bundle;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.osgi.service.component.runtime.dto.ComponentConfigurationDTO;
import org.osgi.service.component.runtime.dto.ComponentDescriptionDTO;

/** Asks Declarative Services about a bundle, which starts even if its components do not. */
final class Components {
  private static final String CAUSE = "Caused by: ";
  private static final Set<String> PLUGINS =
      Set.of(
          Driver.class.getName(),
          TaskHookFactory.class.getName(),
          AllocationHookFactory.class.getName());

  private Components() {}

  static void check(ServiceComponentRuntime runtime, Bundle bundle) throws Obstacle {
    for (ComponentDescriptionDTO component : runtime.getComponentDescriptionDTOs(bundle)) {
      for (ComponentConfigurationDTO instance : runtime.getComponentConfigurationDTOs(component)) {
        String cause = rootCause(String.valueOf(instance.failure));
        // An interrupt is the core's own doing, after a deadline that it reports in better words.
        if (instance.state == ComponentConfigurationDTO.FAILED_ACTIVATION
            && !cause.startsWith(InterruptedException.class.getName())) {
          throw new Obstacle(
              Obstacle.Kind.FAULT,
              bundle.getSymbolicName(),
              "its component %s failed to activate: %s".formatted(component.name, cause));
        }
        if (instance.state == ComponentConfigurationDTO.UNSATISFIED_REFERENCE
            && Arrays.stream(component.serviceInterfaces).anyMatch(PLUGINS::contains)) {
          throw new Obstacle(
              Obstacle.Kind.MISSING,
              bundle.getSymbolicName(),
              "its component %s needs the service %s, which no bundle provides"
                  .formatted(component.name, missingServices(component, instance)));
        }
      }
    }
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
