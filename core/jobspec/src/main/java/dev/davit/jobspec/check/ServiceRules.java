package dev.davit.jobspec.check;

import dev.davit.jobspec.codec.Node;
import dev.davit.jobspec.schema.ServiceSchema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The rules for a group's services and their checks, its tasks' included. */
final class ServiceRules {
  private static final Pattern NAME =
      Pattern.compile("[A-Za-z0-9]([A-Za-z0-9-]{0,61}[A-Za-z0-9])?");
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{[^${}]*+}");

  private final Node group;
  private final Node owner;
  private final Report report;

  private ServiceRules(Node group, Node owner, Report report) {
    this.group = group;
    this.owner = owner;
    this.report = report;
  }

  static void check(Node group, Report report) {
    List<Node> owners = new ArrayList<>(List.of(group));
    owners.addAll(group.blocks("task"));
    Set<String> providers = new HashSet<>();
    for (Node owner : owners) {
      Report here = owner.equals(group) ? report : report.inside(owner);
      Set<List<String>> seen = new HashSet<>();
      for (Node service : owner.blocks("service")) {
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
        new ServiceRules(group, owner, here).service(service);
      }
    }
  }

  private void service(Node service) {
    report.errorIf(
        !NAME.matcher(REFERENCE.matcher(service.name()).replaceAll("x")).matches(),
        service,
        "name",
        "The service name "
            + Report.quote(service.name())
            + " must be at most 63 letters, digits and inner dashes.");
    report.errorIf(
        service.has("address") && !service.text("address_mode").equals("auto"),
        service,
        "address_mode",
        "A service with an address needs address_mode = \"auto\".");
    for (Node identity : service.blocks("identity")) {
      report.errorIf(!identity.has("aud"), identity, "aud", "service.identity.aud must be set.");
    }
    if (!ofGroup()) {
      report.errorIf(
          service.has("connect"), service, "connect", "Only a group's service can have connect.");
      report.errorIf(
          service.has("task") && !service.text("task").equals(owner.name()),
          service,
          "task",
          "A task's service cannot name another task.");
    }
    address(service);
    service.blocks("check").forEach(check -> healthCheck(service, check));
  }

  private void healthCheck(Node service, Node check) {
    List<String> types =
        service.text("provider").equals("nomad")
            ? List.of("http", "tcp", "script")
            : List.of("http", "tcp", "grpc", "script");
    String type = check.text("type").toLowerCase(Locale.ROOT);
    if (!types.contains(type)) {
      FieldRules.oneOf(check, "service.check.", "type", types, report);
    } else if (type.equals("script")) {
      report.errorIf(!check.has("command"), check, "command", "A script check needs a command.");
      report.errorIf(
          ofGroup() && !check.has("task") && !service.has("task"),
          check,
          "task",
          "A script check of a group's service needs a task.");
    } else {
      report.errorIf(
          !check.has("port") && !service.has("port") && !service.isDoubtful("port"),
          check,
          "port",
          "This check needs a port, of its own or of its service.");
      report.errorIf(
          type.equals("http")
              && (!check.has("path") || check.text("path").matches("(?s)\\w+://.*")),
          check,
          "path",
          "An http check needs a path, such as \"/health\".");
      address(check);
    }
    report.errorIf(
        check.text("on_update").equals("ignore") && check.has("check_restart"),
        check,
        "on_update",
        "A check with check_restart cannot have on_update = \"ignore\".");
    if (ofGroup() && check.has("task")) {
      refersTo(check, "task", group.blocks("task").stream());
    }
  }

  private void address(Node node) {
    String mode = node.text("address_mode");
    report.errorIf(
        ofGroup()
            ? mode.equals("driver") && node.shape().equals(ServiceSchema.SERVICE)
            : mode.startsWith("alloc"),
        node,
        "address_mode",
        "address_mode cannot be "
            + Report.quote(mode)
            + " in a "
            + (ofGroup() ? "group" : "task")
            + "'s service.");
    if (node.has("port") && needsDeclaredPort(node) && !group.isDoubtful("network")) {
      refersTo(
          node,
          "port",
          (ofGroup() ? Stream.of(group) : Stream.of(group, owner.block("resources")))
              .flatMap(holder -> holder.blocks("network").stream())
              .flatMap(network -> network.blocks("port").stream()));
    }
  }

  /** A group's service may also give a number, or the port that Connect adds for its proxy. */
  private boolean needsDeclaredPort(Node node) {
    String port = node.text("port");
    if (REFERENCE.matcher(port).find()) {
      return false;
    }
    return ofGroup()
        ? !port.matches("\\d+|connect-.+")
        : !node.text("address_mode").equals("driver");
  }

  private void refersTo(Node node, String key, Stream<Node> declared) {
    List<String> names = declared.map(Node::name).toList();
    String name = node.text(key);
    if (!names.contains(name)) {
      report.error(
          node,
          key,
          "There is no "
              + key
              + " named "
              + Report.quote(name)
              + "."
              + report.didYouMean(name, names));
    }
  }

  private boolean ofGroup() {
    return owner.equals(group);
  }
}
