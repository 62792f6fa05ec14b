package dev.davit.shell.commands;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.felix.gogo.command.Basic;
import org.apache.felix.gogo.command.Files;
import org.apache.felix.gogo.command.Inspect;
import org.apache.felix.gogo.shell.Builtin;
import org.apache.felix.gogo.shell.Converters;
import org.apache.felix.gogo.shell.Posix;
import org.apache.felix.gogo.shell.Procedural;
import org.apache.felix.gogo.shell.Shell;
import org.apache.felix.service.command.CommandProcessor;
import org.apache.felix.service.command.Converter;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;

/**
 * Which commands there are. Of the stock ones, {@code telnetd} is left out, as it would open the
 * shell to every user, and {@code gosh}, as it stops the framework when it ends.
 */
public final class Commands {
  private Commands() {}

  private record Group(String scope, Object target, String functions) {}

  public static List<ServiceRegistration<?>> register(Agent agent, CommandProcessor processor) {
    BundleContext context = agent.context();
    BundleContext system = context.getBundle(Constants.SYSTEM_BUNDLE_ID).getBundleContext();
    Bundles bundles = new Bundles(agent);
    List<Group> groups =
        List.of(
            new Group("gogo", new Builtin(), "format getopt new set tac type"),
            new Group("gogo", new Procedural(), "each if not throw try until while"),
            new Group("gogo", new Posix(), "cat echo grep"),
            new Group("gogo", new Shell(context, processor), "source"),
            new Group("felix", new Basic(system), "headers help lb which"),
            new Group("felix", new Inspect(system), "inspect"),
            new Group("felix", new Files(context), "cd ls"),
            new Group(
                "felix",
                new BundleCommands(bundles),
                "bundle bundles bundlelevel frameworklevel refresh resolve start stop"),
            new Group(
                "felix",
                new DeployCommands(agent.deployer(), bundles),
                "install rollback uninstall update"),
            new Group("scr", new ComponentCommands(agent.components(), bundles), "disable"),
            new Group("davit", new JobCommands(agent), "allocs events jobs tasks why"),
            new Group("davit", new TaskCommands(agent), "logs restart signal"),
            new Group("davit", new PluginCommands(agent.plugins()), "drivers hooks"));
    List<ServiceRegistration<?>> registrations = new ArrayList<>();
    registrations.add(context.registerService(Converter.class, new Converters(system), null));
    for (Group group : groups) {
      // Of two commands with one scope and name, Gogo runs the one that ranks higher.
      Map<String, Object> properties =
          Map.of(
              CommandProcessor.COMMAND_SCOPE, group.scope(),
              CommandProcessor.COMMAND_FUNCTION, group.functions().split(" ", -1),
              Constants.SERVICE_RANKING, Integer.MAX_VALUE);
      registrations.add(
          context.registerService(
              Object.class, group.target(), FrameworkUtil.asDictionary(properties)));
    }
    return registrations;
  }
}
