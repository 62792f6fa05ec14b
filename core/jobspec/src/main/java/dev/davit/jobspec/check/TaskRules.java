package dev.davit.jobspec.check;

import dev.davit.api.job.Task;
import dev.davit.hcl.Suggestions;
import dev.davit.jobspec.codec.Node;
import dev.davit.jobspec.schema.CredentialSchema;
import java.util.List;
import java.util.Locale;

/** The rules for a task's name, signals, resources and credentials. */
final class TaskRules {
  /** Leaves room, within a file name's 255 bytes, for the suffixes of its log files. */
  private static final int LONGEST_NAME = 200;

  private static final List<String> SIGNALS =
      List.of(
          "SIGHUP",
          "SIGINT",
          "SIGQUIT",
          "SIGILL",
          "SIGTRAP",
          "SIGABRT",
          "SIGIOT",
          "SIGBUS",
          "SIGFPE",
          "SIGKILL",
          "SIGUSR1",
          "SIGSEGV",
          "SIGUSR2",
          "SIGPIPE",
          "SIGALRM",
          "SIGTERM",
          "SIGSTKFLT",
          "SIGCHLD",
          "SIGCONT",
          "SIGSTOP",
          "SIGTSTP",
          "SIGTTIN",
          "SIGTTOU",
          "SIGURG",
          "SIGXCPU",
          "SIGXFSZ",
          "SIGVTALRM",
          "SIGPROF",
          "SIGWINCH",
          "SIGIO",
          "SIGPWR",
          "SIGSYS");

  private TaskRules() {}

  static void check(Node group, Node task, Report report) {
    String name = task.name();
    JobRules.name(task, "name", LONGEST_NAME, report);
    report.errorIf(
        name.contains("/") || name.contains("\\") || List.of(".", "..", "alloc").contains(name),
        task,
        "name",
        "A task's name becomes its folder's, so it cannot have a slash or be \".\", \"..\" or \"alloc\".");
    JobRules.name(task, "user", LONGEST_NAME, report);
    JobRules.variables(task, "env", report);
    JobRules.variables(task, "meta", report);
    signal(task, "kill_signal", report);
    for (String key : List.of("template", "vault", "identity")) {
      task.blocks(key).forEach(block -> changeSignal(block, key, report));
    }
    resources(task.block("resources"), report);
    logs(group, task.block("logs"), report);
    FieldRules.uniqueNames(task.blocks("action"), "task action", report);
    FieldRules.uniqueNames(task.blocks("secret"), "secret", report);
    task.blocks("action").forEach(action -> JobRules.plainName(action, "action.", "name", report));
    identities(task.blocks("identity"), report);
    for (Node secret : task.blocks("secret")) {
      report.errorIf(
          !secret.name().matches("\\w{0,256}"),
          secret,
          "name",
          "A secret's name has at most 256 letters, digits and \"_\".");
    }
    Node lifecycle = task.block("lifecycle");
    report.warnIf(
        lifecycle.flag("sidecar") && lifecycle.text("hook").equals(Task.POSTSTOP),
        lifecycle,
        "sidecar",
        "sidecar has no effect on a poststop task.");
  }

  private static void changeSignal(Node block, String key, Report report) {
    if (block.text("change_mode").equals("signal")) {
      report.errorIf(
          block.text("change_signal").isEmpty(),
          block,
          "change_mode",
          key + ".change_signal must be set.");
      signal(block, "change_signal", report);
    }
  }

  private static void signal(Node node, String key, Report report) {
    String signal = node.text(key).toUpperCase(Locale.ROOT);
    if (!signal.isEmpty() && !SIGNALS.contains(signal) && !SIGNALS.contains("SIG" + signal)) {
      report.error(
          node,
          key,
          key
              + " "
              + Report.quote(signal)
              + " is not the name of a signal."
              + Suggestions.didYouMean(signal, SIGNALS));
    }
  }

  private static void resources(Node resources, Report report) {
    boolean cpu = resources.number("cpu") != 0;
    boolean cores = resources.number("cores") != 0;
    report.errorIf(
        cpu && cores, resources, "cores", "resources can have cpu or cores, but not both.");
    report.errorIf(!cpu && !cores, resources, "cpu", "resources.cpu must be at least 1.");
    if (resources.isDoubtful("memory")) {
      return;
    }
    long memory = resources.number("memory");
    long most = resources.number("memory_max");
    if (most > 0 && most < memory) {
      report.error(
          resources,
          "memory_max",
          "resources.memory_max cannot be less than memory, which is " + memory + ".");
    }
    report.errorIf(
        resources.has("secrets") && resources.number("secrets") > memory,
        resources,
        "secrets",
        "resources.secrets cannot be more than memory.");
  }

  private static void logs(Node group, Node logs, Report report) {
    long disk = group.block("ephemeral_disk").number("size");
    long needed = logs.number("max_files") * logs.number("max_file_size");
    if (needed >= disk
        && !logs.flag("disabled")
        && !group.block("ephemeral_disk").isDoubtful("size")) {
      report.error(
          logs,
          "max_files",
          "Its logs can take "
              + needed
              + " MB, so the group's ephemeral_disk.size must be more than that, but is "
              + disk
              + ".");
    }
  }

  private static void identities(List<Node> identities, Report report) {
    FieldRules.uniqueNames(identities, "task identity", report);
    for (Node identity : identities) {
      JobRules.plainName(identity, "identity.", "name", report);
      report.errorIf(
          identity.has("filepath") && !identity.flag("file"),
          identity,
          "filepath",
          "identity.filepath needs file = true.");
      report.errorIf(
          identity.has("change_signal") && !identity.text("change_mode").equals("signal"),
          identity,
          "change_signal",
          "identity.change_signal needs change_mode = \"signal\".");
      report.errorIf(
          identity.has("ttl") && CredentialSchema.isDefaultIdentity(identity.name()),
          identity,
          "ttl",
          "Only an identity with a name of its own can have a ttl.");
    }
  }
}
