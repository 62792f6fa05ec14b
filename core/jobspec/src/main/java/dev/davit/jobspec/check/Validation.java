package dev.davit.jobspec.check;

import dev.davit.hcl.Diagnostics;
import dev.davit.jobspec.codec.Defaults;
import dev.davit.jobspec.codec.JobSize;
import dev.davit.jobspec.codec.Node;
import dev.davit.jobspec.plugin.Plugins;
import java.util.ArrayList;
import java.util.List;

/** Runs every check of a job. */
public final class Validation {
  private Validation() {}

  /** Takes a job as it was written, and leaves it with its defaults. */
  public static void completeAndCheck(Node job, Plugins plugins, Diagnostics diagnostics) {
    Report report = new Report(diagnostics);
    // This comes first, so that it speaks of nothing that a default filled in.
    new UnservedFields(plugins, job).check(report);
    Defaults.canonicalize(job);
    Defaults.settle(job);

    if (!JobSize.hasLittleEnoughText(job, diagnostics)) {
      return;
    }
    PluginRules pluginRules = new PluginRules(plugins);
    FieldRules.check(job, report);
    JobRules.job(job, report);
    PlacementRules.check(job, report);
    pluginRules.job(job, report);
    List<PluginChecks.Owner> owners = new ArrayList<>();
    owners.add(new PluginChecks.Owner("job", job, report));
    for (Node group : job.blocks("group")) {
      Report ofGroup = report.inside(group);
      FieldRules.check(group, ofGroup);
      JobRules.group(group, ofGroup);
      PlacementRules.check(group, ofGroup);
      PolicyRules.group(group, ofGroup);
      TypeRules.group(job, group, ofGroup);
      group.blocks("volume").forEach(volume -> FileRules.volume(group, volume, ofGroup));
      NetworkRules.mode(group, ofGroup);
      NetworkRules.ports(group, ofGroup);
      ServiceRules.check(group, ofGroup);
      pluginRules.hooks(group, ofGroup);
      owners.add(new PluginChecks.Owner("group", group, ofGroup));
      for (Node task : group.blocks("task")) {
        Report ofTask = ofGroup.inside(task);
        FieldRules.check(task, ofTask);
        TaskRules.check(group, task, ofTask);
        FileRules.check(group, task, ofTask);
        PlacementRules.check(task, ofTask);
        PolicyRules.task(group, task, ofTask);
        pluginRules.driver(task, ofTask);
        pluginRules.hooks(task, ofTask);
        owners.add(new PluginChecks.Owner("task", task, ofTask));
      }
    }
    PluginChecks.run(plugins, owners, diagnostics);
  }
}
