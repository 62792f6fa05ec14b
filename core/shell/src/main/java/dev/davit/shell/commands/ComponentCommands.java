package dev.davit.shell.commands;

import dev.davit.lifecycle.RefusedException;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import org.apache.felix.service.command.Descriptor;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.osgi.service.component.runtime.dto.ComponentDescriptionDTO;

/** Stands in for the one command of Declarative Services that could take the core apart. */
public final class ComponentCommands {
  private final ServiceComponentRuntime components;
  private final Bundles bundles;

  ComponentCommands(ServiceComponentRuntime components, Bundles bundles) {
    this.components = components;
    this.bundles = bundles;
  }

  @Descriptor("disable a plugin's component")
  public void disable(@Descriptor("the component's name") String name)
      throws RefusedException, InterruptedException, InvocationTargetException {
    List<ComponentDescriptionDTO> found =
        components.getComponentDescriptionDTOs().stream()
            .filter(it -> it.name.equalsIgnoreCase(name))
            .toList();
    if (found.isEmpty()) {
      throw new RefusedException("there is no component \"" + name + "\"; 'scr:list' lists them");
    }
    for (ComponentDescriptionDTO component : found) {
      bundles.requirePlugin(
          bundles.named(Long.toString(component.bundle.id)), "disable a component of");
    }
    for (ComponentDescriptionDTO component : found) {
      var _ = components.disableComponent(component).getValue();
    }
  }
}
