package dev.davit.cli;

import dev.davit.cli.alloc.AllocChecksCommand;
import dev.davit.cli.alloc.AllocExecCommand;
import dev.davit.cli.alloc.AllocFsCommand;
import dev.davit.cli.alloc.AllocLogsCommand;
import dev.davit.cli.alloc.AllocRestartCommand;
import dev.davit.cli.alloc.AllocSignalCommand;
import dev.davit.cli.alloc.AllocStatusCommand;
import dev.davit.cli.alloc.AllocStopCommand;
import dev.davit.cli.bundle.BundleInstallCommand;
import dev.davit.cli.bundle.BundleListCommand;
import dev.davit.cli.bundle.BundleNewCommand;
import dev.davit.cli.bundle.BundleRemoveCommand;
import dev.davit.cli.bundle.BundleRollbackCommand;
import dev.davit.cli.cluster.NamespaceApplyCommand;
import dev.davit.cli.cluster.NamespaceDeleteCommand;
import dev.davit.cli.cluster.NamespaceListCommand;
import dev.davit.cli.cluster.NamespaceStatusCommand;
import dev.davit.cli.cluster.NodeDrainCommand;
import dev.davit.cli.cluster.NodeEligibilityCommand;
import dev.davit.cli.cluster.NodePoolApplyCommand;
import dev.davit.cli.cluster.NodePoolDeleteCommand;
import dev.davit.cli.cluster.NodePoolInfoCommand;
import dev.davit.cli.cluster.NodePoolListCommand;
import dev.davit.cli.cluster.NodePurgeCommand;
import dev.davit.cli.cluster.NodeStatusCommand;
import dev.davit.cli.cluster.SnapshotSaveCommand;
import dev.davit.cli.cluster.StatusCommand;
import dev.davit.cli.cluster.SystemGcCommand;
import dev.davit.cli.cluster.TokenCreateCommand;
import dev.davit.cli.cluster.TokenListCommand;
import dev.davit.cli.cluster.TokenRevokeCommand;
import dev.davit.cli.cluster.UiCommand;
import dev.davit.cli.deployment.DeploymentFailCommand;
import dev.davit.cli.deployment.DeploymentListCommand;
import dev.davit.cli.deployment.DeploymentPauseCommand;
import dev.davit.cli.deployment.DeploymentPromoteCommand;
import dev.davit.cli.deployment.DeploymentResumeCommand;
import dev.davit.cli.deployment.DeploymentStatusCommand;
import dev.davit.cli.deployment.EvalListCommand;
import dev.davit.cli.deployment.EvalStatusCommand;
import dev.davit.cli.job.JobAllocsCommand;
import dev.davit.cli.job.JobDeploymentsCommand;
import dev.davit.cli.job.JobDispatchCommand;
import dev.davit.cli.job.JobEvalCommand;
import dev.davit.cli.job.JobHistoryCommand;
import dev.davit.cli.job.JobInspectCommand;
import dev.davit.cli.job.JobPeriodicForceCommand;
import dev.davit.cli.job.JobPlanCommand;
import dev.davit.cli.job.JobPromoteCommand;
import dev.davit.cli.job.JobRestartCommand;
import dev.davit.cli.job.JobRevertCommand;
import dev.davit.cli.job.JobRunCommand;
import dev.davit.cli.job.JobScaleCommand;
import dev.davit.cli.job.JobScalingEventsCommand;
import dev.davit.cli.job.JobStartCommand;
import dev.davit.cli.job.JobStatusCommand;
import dev.davit.cli.job.JobStopCommand;
import dev.davit.cli.job.JobValidateCommand;
import dev.davit.cli.service.ServiceDeleteCommand;
import dev.davit.cli.service.ServiceInfoCommand;
import dev.davit.cli.service.ServiceListCommand;
import dev.davit.cli.shell.ShellCommand;
import dev.davit.cli.shell.WhyCommand;
import dev.davit.cli.variable.VarGetCommand;
import dev.davit.cli.variable.VarListCommand;
import dev.davit.cli.variable.VarPurgeCommand;
import dev.davit.cli.variable.VarPutCommand;
import dev.davit.cli.volume.PluginStatusCommand;
import dev.davit.cli.volume.VolumeCreateCommand;
import dev.davit.cli.volume.VolumeDeleteCommand;
import dev.davit.cli.volume.VolumeDeregisterCommand;
import dev.davit.cli.volume.VolumeDetachCommand;
import dev.davit.cli.volume.VolumeRegisterCommand;
import dev.davit.cli.volume.VolumeStatusCommand;

/** Every command, in the order of the help. A group comes before its members. */
final class Commands {
  private Commands() {}

  static CommandTree all() {
    CommandTree tree = new CommandTree("Runs Nomad job files.");
    tree.add("run", RunCommand.class);
    tree.add("agent", AgentCommand.class);
    addWorkloads(tree);
    addCluster(tree);
    addTheRest(tree);
    return tree;
  }

  private static void addWorkloads(CommandTree tree) {
    tree.group("job", "Submit, inspect and change jobs.");
    tree.add("job run", JobRunCommand.class);
    tree.add("job plan", JobPlanCommand.class);
    tree.add("job validate", JobValidateCommand.class);
    tree.add("job status", JobStatusCommand.class);
    tree.add("job stop", JobStopCommand.class);
    tree.add("job start", JobStartCommand.class);
    tree.add("job restart", JobRestartCommand.class);
    tree.add("job inspect", JobInspectCommand.class);
    tree.add("job history", JobHistoryCommand.class);
    tree.add("job revert", JobRevertCommand.class);
    tree.add("job scale", JobScaleCommand.class);
    tree.add("job scaling-events", JobScalingEventsCommand.class);
    tree.add("job dispatch", JobDispatchCommand.class);
    tree.add("job promote", JobPromoteCommand.class);
    tree.add("job deployments", JobDeploymentsCommand.class);
    tree.add("job allocs", JobAllocsCommand.class);
    tree.add("job eval", JobEvalCommand.class);
    tree.group("job periodic", "Work with periodic jobs.");
    tree.add("job periodic force", JobPeriodicForceCommand.class);

    tree.add("why", WhyCommand.class);
    tree.add("ui", UiCommand.class);
    tree.add("shell", ShellCommand.class);

    tree.group("alloc", "Look into allocations, and act on their tasks.");
    tree.add("alloc status", AllocStatusCommand.class);
    tree.add("alloc checks", AllocChecksCommand.class);
    tree.add("alloc logs", AllocLogsCommand.class);
    tree.add("alloc fs", AllocFsCommand.class);
    tree.add("alloc exec", AllocExecCommand.class);
    tree.add("alloc signal", AllocSignalCommand.class);
    tree.add("alloc restart", AllocRestartCommand.class);
    tree.add("alloc stop", AllocStopCommand.class);

    tree.group("deployment", "Follow and steer the rollout of jobs.");
    tree.add("deployment list", DeploymentListCommand.class);
    tree.add("deployment status", DeploymentStatusCommand.class);
    tree.add("deployment promote", DeploymentPromoteCommand.class);
    tree.add("deployment fail", DeploymentFailCommand.class);
    tree.add("deployment pause", DeploymentPauseCommand.class);
    tree.add("deployment resume", DeploymentResumeCommand.class);

    tree.group("eval", "See what the scheduler decided.");
    tree.add("eval list", EvalListCommand.class);
    tree.add("eval status", EvalStatusCommand.class);
  }

  private static void addCluster(CommandTree tree) {
    tree.group("node", "Work with nodes and their pools.");
    tree.add("node status", NodeStatusCommand.class);
    tree.add("node drain", NodeDrainCommand.class);
    tree.add("node eligibility", NodeEligibilityCommand.class);
    tree.add("node purge", NodePurgeCommand.class);

    tree.group("node pool", "Work with node pools.");
    tree.add("node pool list", NodePoolListCommand.class);
    tree.add("node pool info", NodePoolInfoCommand.class);
    tree.add("node pool apply", NodePoolApplyCommand.class);
    tree.add("node pool delete", NodePoolDeleteCommand.class);

    tree.group("namespace", "Work with namespaces.");
    tree.add("namespace list", NamespaceListCommand.class);
    tree.add("namespace status", NamespaceStatusCommand.class);
    tree.add("namespace apply", NamespaceApplyCommand.class);
    tree.add("namespace delete", NamespaceDeleteCommand.class);

    tree.group("bundle", "Add, replace and remove drivers and hooks.");
    tree.add("bundle list", BundleListCommand.class);
    tree.add("bundle new", BundleNewCommand.class);
    tree.add("bundle install", BundleInstallCommand.class);
    tree.add("bundle remove", BundleRemoveCommand.class);
    tree.add("bundle rollback", BundleRollbackCommand.class);

    tree.group("service", "See what the built-in registry lists.");
    tree.add("service list", ServiceListCommand.class);
    tree.add("service info", ServiceInfoCommand.class);
    tree.add("service delete", ServiceDeleteCommand.class);
    tree.group("var", "Keep secrets for templates.");
    tree.add("var put", VarPutCommand.class);
    tree.add("var get", VarGetCommand.class);
    tree.add("var list", VarListCommand.class);
    tree.add("var purge", VarPurgeCommand.class);

    tree.group("volume", "Work with CSI volumes.");
    tree.add("volume create", VolumeCreateCommand.class);
    tree.add("volume register", VolumeRegisterCommand.class);
    tree.add("volume status", VolumeStatusCommand.class);
    tree.add("volume detach", VolumeDetachCommand.class);
    tree.add("volume deregister", VolumeDeregisterCommand.class);
    tree.add("volume delete", VolumeDeleteCommand.class);

    tree.group("plugin", "Look at CSI plugins.");
    tree.add("plugin status", PluginStatusCommand.class);

    tree.group("token", "Give and take back access to the API.");
    tree.add("token create", TokenCreateCommand.class);
    tree.add("token list", TokenListCommand.class);
    tree.add("token revoke", TokenRevokeCommand.class);

    tree.group("snapshot", "Back up the cluster's records, or move them.");
    tree.add("snapshot save", SnapshotSaveCommand.class);
    tree.add("snapshot restore", SnapshotRestoreCommand.class);
    tree.group("system", "Maintain the cluster.");
    tree.add("system gc", SystemGcCommand.class);
  }

  private static void addTheRest(CommandTree tree) {
    tree.add("status", StatusCommand.class);
    tree.alias("plan", "job plan");
    tree.alias("validate", "job validate");
    tree.alias("stop", "job stop");
    tree.alias("inspect", "job inspect");
    tree.alias("logs", "alloc logs");
    tree.alias("exec", "alloc exec");
    tree.alias("fs", "alloc fs");

    tree.add("completion", CompletionCommand.class);
    tree.add("doctor", DoctorCommand.class);
    tree.add("version", VersionCommand.class);
    tree.add("help", HelpCommand.class);
  }
}
