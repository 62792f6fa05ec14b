package dev.davit.cli.service;

import dev.davit.cli.console.Style;
import dev.davit.cli.console.Table;
import dev.davit.cli.remote.CommandException;
import dev.davit.cli.remote.WorkloadCommand;
import dev.davit.client.Json;
import dev.davit.client.ServiceInstance;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "List a service's instances, the unhealthy ones too.")
public final class ServiceInfoCommand extends WorkloadCommand {
  @Parameters(index = "0", paramLabel = "SERVICE", description = "The service's name.")
  String name = "";

  @Option(names = "-json", description = "Print JSON.")
  boolean json;

  @Override
  protected int run() {
    List<ServiceInstance> instances = client().services().allInstances(name);
    if (instances.isEmpty()) {
      throw new CommandException(
          "The built-in registry has no service \"" + name + "\"; see: davit service list");
    }
    if (json) {
      out().json(Json.of(instances.stream().map(ServiceInstance::json).toList()));
      return OK;
    }
    Table table = Table.of("Job ID", "Address", "Tags", "Health", "Node ID", "Alloc ID", "ID");
    for (ServiceInstance one : instances) {
      table.row(
          one.jobId(),
          one.authority(),
          String.join(",", one.tags()),
          Style.status(one.isHealthy() ? "healthy" : "unhealthy"),
          tables().id(one.nodeId()),
          tables().id(one.allocationId()),
          one.id());
    }
    out().table(table.keepColumn("ID", verbose()));
    return OK;
  }
}
