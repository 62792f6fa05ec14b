package dev.davit.jobspec.check;

import dev.davit.jobspec.codec.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The rules for a group's ports and services, its tasks' included. */
final class NetworkRules {
  private static final Pattern SERVICE_NAME =
      Pattern.compile("[A-Za-z0-9]([A-Za-z0-9-]{0,61}[A-Za-z0-9])?");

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
        if (port.has("static") && !staticPorts.add(host + ":" + port.number("static"))) {
          report.error(
              port, "static", "The static port " + port.number("static") + " is asked for twice.");
        }
      }
    }
    return labels;
  }

  static void services(Node group, Report report) {
    List<Node> owners = new ArrayList<>(List.of(group));
    owners.addAll(group.blocks("task"));
    Set<String> providers = new HashSet<>();
    for (Node owner : owners) {
      Set<List<String>> seen = new HashSet<>();
      for (Node service : owner.blocks("service")) {
        Report here = owner.equals(group) ? report : report.inside(owner);
        here.errorIf(
            providers.add(service.text("provider")) && providers.size() > 1,
            service,
            "provider",
            "All services of a group must have one provider.");
        here.errorIf(
            !seen.add(List.of(service.name(), service.text("port"), service.text("task"))),
            service,
            "name",
            "There is already a service with this name and port.");
        if (!service.name().contains("${") && !SERVICE_NAME.matcher(service.name()).matches()) {
          here.error(
              service,
              "name",
              "The service name "
                  + Report.quote(service.name())
                  + " must be at most 63 letters, digits and inner dashes.");
        }
        service.blocks("check").forEach(check -> check(service, check, owner.equals(group), here));
      }
    }
  }

  private static void check(Node service, Node check, boolean ofGroup, Report report) {
    FieldRules.oneOf(
        check, "service.check.", "type", List.of("http", "tcp", "grpc", "script"), report);
    String type = check.text("type");
    if (type.equals("script")) {
      report.errorIf(!check.has("command"), check, "command", "A script check needs a command.");
      report.errorIf(
          ofGroup && !check.has("task") && !service.has("task"),
          check,
          "task",
          "A script check of a group's service needs a task.");
    } else if (type.equals("http") || type.equals("tcp")) {
      report.errorIf(
          !check.has("port") && !service.has("port") && !service.isDoubtful("port"),
          check,
          "port",
          "This check needs a port, of its own or of its service.");
      report.errorIf(
          type.equals("http") && !check.has("path"), check, "path", "An http check needs a path.");
    }
  }
}
