package dev.davit.jobspec.check;

import dev.davit.api.PluginException;
import dev.davit.api.job.Job;
import dev.davit.api.job.JobMutator;
import dev.davit.hcl.Diagnostic.Severity;
import dev.davit.hcl.Diagnostics;
import dev.davit.jobspec.codec.DataDecoder;
import dev.davit.jobspec.codec.Node;
import dev.davit.jobspec.plugin.CheckClass;
import dev.davit.jobspec.plugin.Plugin;
import dev.davit.jobspec.plugin.Plugins;

/** Lets the hooks that a valid job uses change it, in the order of their names. */
public final class Mutations {
  private final Plugins plugins;
  private final Diagnostics diagnostics;
  private Node job;

  private Mutations(Node job, Plugins plugins, Diagnostics diagnostics) {
    this.job = job;
    this.plugins = plugins;
    this.diagnostics = diagnostics;
  }

  public static Node apply(Node job, Plugins plugins, Diagnostics diagnostics) {
    Mutations mutations = new Mutations(job, plugins, diagnostics);
    for (Plugin hook : plugins.hooks().values()) {
      CheckClass mutator = hook.mutator();
      if (mutator != null && !diagnostics.hasErrors() && isUsed(hook, mutations.job)) {
        mutations.run(hook, mutator);
      }
    }
    return mutations.job;
  }

  private static boolean isUsed(Plugin hook, Node job) {
    return hook.serves().stream().anyMatch(path -> isUsed(path, job));
  }

  private static boolean isUsed(String path, Node job) {
    String fromJob = path.replaceFirst("^job\\.", "").replaceFirst("^task\\.", "group.task.");
    return has(job, fromJob.split("\\.", -1), 0);
  }

  private static boolean has(Node node, String[] names, int depth) {
    return depth == names.length - 1
        ? node.has(names[depth])
        : node.blocks(names[depth]).stream().anyMatch(block -> has(block, names, depth + 1));
  }

  private void run(Plugin hook, CheckClass mutator) {
    try {
      mutator.classes().lend(mutator.name(), type -> mutate(hook, type));
    } catch (PluginException refusal) {
      diagnostics.error(null, String.valueOf(refusal.getMessage()));
    } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      // The exception's message may quote a secret.
      diagnostics.error(
          null,
          "The job needs a change by %s, which failed with %s."
              .formatted(hook, e.getClass().getSimpleName()));
    }
  }

  private void mutate(Plugin hook, Class<?> type) throws Exception {
    Job before = new Job(job.toData());
    Job after = type.asSubclass(JobMutator.class).getConstructor().newInstance().mutate(before);
    if (after.equals(before)) {
      return;
    }
    job = DataDecoder.job(after.data(), job.range());
    Diagnostics again = new Diagnostics();
    Validation.completeAndCheck(job, plugins, again);
    again.all().stream()
        .filter(finding -> finding.severity() == Severity.ERROR)
        .forEach(
            error -> diagnostics.error(null, "As " + hook + " changed it: " + error.message()));
  }
}
