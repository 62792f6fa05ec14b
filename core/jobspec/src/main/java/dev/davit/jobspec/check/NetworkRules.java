package dev.davit.jobspec.check;

import dev.davit.api.job.Network;
import dev.davit.hcl.Diagnostic;
import dev.davit.jobspec.codec.Node;
import java.util.HashSet;
import java.util.Set;

/** The rules for a group's network and its ports, its tasks' included. */
final class NetworkRules {
  private NetworkRules() {}

  /** Nomad accepts all of these, so none is an error. */
  static void mode(Node group, Report report) {
    for (Node network : group.blocks("network")) {
      String mode = network.text("mode");
      boolean onHost = mode.isEmpty() || mode.equals(Network.HOST);
      if (!onHost && !mode.matches("bridge|none|cni/.+")) {
        report.add(
            Diagnostic.warning(
                network.range("mode"),
                "The usual modes are host, bridge, none and cni/NAME, so the group will wait for a node that offers "
                    + Report.quote(mode)
                    + "."));
      }
      if (onHost && !network.text("hostname").isEmpty()) {
        report.add(
            Diagnostic.warning(
                network.range("hostname"), "A hostname has no effect on the host's network."));
      }
    }
  }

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
