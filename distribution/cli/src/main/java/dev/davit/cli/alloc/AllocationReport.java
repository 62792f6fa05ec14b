package dev.davit.cli.alloc;

import dev.davit.cli.console.Formats;
import dev.davit.cli.console.Output;
import dev.davit.cli.console.Style;
import dev.davit.cli.console.Table;
import dev.davit.cli.remote.Tables;
import dev.davit.client.Allocation;
import dev.davit.client.DavitClient;
import dev.davit.client.DavitException;
import dev.davit.client.Json;
import dev.davit.client.Task;
import dev.davit.client.TaskEvent;
import dev.davit.client.TaskState;
import dev.davit.client.Usage;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** How a whole allocation stands. */
public record AllocationReport(
    DavitClient client, Allocation allocation, Tables tables, Output out) {
  void showBriefly() {
    showFields();
    Table table = Table.of("Name", "State", "Last Event", "Time");
    allocation
        .tasks()
        .forEach(
            (name, task) -> {
              TaskEvent last =
                  task.events().isEmpty() ? new TaskEvent(Json.object()) : task.events().getLast();
              table.row(name, Style.status(task.state()), last.type(), Formats.time(last.time()));
            });
    out.heading("Tasks");
    out.table(table, "None has started");
  }

  public void show(boolean statistics) {
    showFields();
    if (!allocation.ports().isEmpty()) {
      Table ports = Table.of("Label", "Address");
      for (Allocation.Port port : allocation.ports()) {
        String host = port.address().contains(":") ? "[" + port.address() + "]" : port.address();
        ports.row(
            port.label(),
            host + ":" + port.number() + (port.mappedTo() > 0 ? " -> " + port.mappedTo() : ""));
      }
      out.heading("Allocation Addresses");
      out.table(ports);
    }
    Map<String, Usage> usage = usage();
    for (Task task : Target.tasks(allocation)) {
      TaskState state = allocation.tasks().get(task.name());
      if (state != null) {
        showTask(task, state, Optional.ofNullable(usage.get(task.name())), statistics);
      }
    }
  }

  private void showFields() {
    Table fields =
        Table.ofFields()
            .row("ID", allocation.id())
            .row("Eval ID", tables.id(allocation.evaluationId()))
            .row("Name", allocation.name())
            .row("Node ID", tables.id(allocation.nodeId()))
            .row("Node Name", allocation.nodeName())
            .row("Job ID", allocation.jobId())
            .row("Job Version", allocation.jobVersion())
            .row("Client Status", Style.status(allocation.status()))
            .row("Client Description", allocation.statusDescription())
            .row("Desired Status", allocation.desiredStatus())
            .row("Desired Description", allocation.desiredDescription())
            .row("Created", tables.when(allocation.createTime()))
            .row("Modified", tables.when(allocation.modifyTime()));
    if (!allocation.deploymentId().isEmpty()) {
      fields.row("Deployment ID", tables.id(allocation.deploymentId()));
      fields.row(
          "Deployment Health",
          Style.status(
              allocation.healthy().map(well -> well ? "healthy" : "unhealthy").orElse("unset")));
    }
    if (allocation.isCanary()) {
      fields.row("Canary", true);
    }
    if (!allocation.nextAllocationId().isEmpty()) {
      fields.row("Replacement Alloc ID", tables.id(allocation.nextAllocationId()));
    }
    out.table(fields);
  }

  private Map<String, Usage> usage() {
    try {
      return allocation.status().equals("running")
          ? client.inNamespace(allocation.namespace()).allocations().usage(allocation.id()).tasks()
          : Map.of();
    } catch (DavitException e) {
      out.line();
      out.lines(Style.YELLOW, "What the tasks use is unknown: " + e.getMessage());
      return Map.of();
    }
  }

  private void showTask(Task task, TaskState state, Optional<Usage> usage, boolean statistics) {
    out.heading("Task \"" + task.name() + "\" is \"" + state.state() + "\"");
    long cpu =
        allocation
            .json()
            .get("AllocatedResources")
            .get("Tasks")
            .get(task.name())
            .get("Cpu")
            .get("CpuShares")
            .asLong();
    Table fields =
        Table.ofFields()
            .row(
                "CPU",
                usage.map(used -> Math.round(used.cpuMhz()) + "/").orElse("")
                    + Math.max(cpu, task.cpuMhz())
                    + " MHz")
            .row(
                "Memory",
                usage.map(used -> Formats.bytes(used.memoryBytes()) + "/").orElse("")
                    + Formats.mebibytes(task.memoryMb()))
            .row("Started At", Formats.time(state.startTime()))
            .row("Finished At", Formats.time(state.finishTime()))
            .row("Total Restarts", state.restarts())
            .row("Last Restart", Formats.time(state.lastRestartTime()));
    if (statistics && usage.isPresent()) {
      addMeasures(usage.get().json().get("ResourceUsage"), fields);
    }
    out.table(fields);
    Table events = Table.of("Time", "Type", "Description");
    state
        .events()
        .reversed()
        .forEach(event -> events.row(Formats.time(event.time()), event.type(), event.message()));
    out.heading("Recent Events");
    out.table(events, "None");
  }

  private static void addMeasures(Json usage, Table fields) {
    Json memory = usage.get("MemoryStats");
    for (String name : memory.get("Measured").asTexts()) {
      fields.row("Memory " + name, Formats.bytes(memory.get(name.replace(" ", "")).asLong()));
    }
    Json cpu = usage.get("CpuStats");
    for (String name : cpu.get("Measured").asTexts()) {
      Json value = cpu.get(name.replace(" ", ""));
      fields.row(
          "CPU " + name,
          name.startsWith("Throttled")
              ? value.asLong()
              : String.format(Locale.ROOT, "%.2f%%", value.asDouble()));
    }
  }
}
