package dev.davit.jobspec.check;

import dev.davit.jobspec.codec.Node;
import java.util.HashSet;
import java.util.Set;

/** The rules for a group's ports, its tasks' included. */
final class NetworkRules {
  private NetworkRules() {}

  static void ports(Node group, Report report) {
    Set<String> staticPorts = new HashSet<>();
    Set<String> labels = ports(group, Set.of(), staticPorts, report);
    for (Node task : group.blocks("task")) {
      // Two tasks may each have a port of one label, since each sees its own.
      ports(task.block("resources"), labels, staticPorts, report.inside(task));
    }
  }

  private static Set<String> ports(
      Node owner, Set<String> groupLabels, Set<String> staticPorts, Report report) {
    Set<String> labels = new HashSet<>();
    for (Node network : owner.blocks("network")) {
      for (Node port : network.blocks("port")) {
        if (!labels.add(port.name()) || groupLabels.contains(port.name())) {
          report.error(
              port, "name", "There is already a port named " + Report.quote(port.name()) + ".");
        }
        report.errorIf(
            port.name().chars().anyMatch(c -> c == '=' || Character.isISOControl(c)),
            port,
            "name",
            "A port's name becomes part of a variable's, so it cannot have \"=\" or a control character.");
        String host = port.has("host_network") ? port.text("host_network") : "default";
        if (port.has("static")
            && !port.flag("ignore_collision")
            && !staticPorts.add(host + ":" + port.number("static"))) {
          report.error(
              port, "static", "The static port " + port.number("static") + " is asked for twice.");
        }
      }
    }
    return labels;
  }
}
