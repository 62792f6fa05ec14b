package dev.davit.cli.remote;

import dev.davit.client.Deployment;
import dev.davit.client.Deployments;
import dev.davit.client.Receipt;
import java.util.List;
import picocli.CommandLine.Option;

/** A command that makes a change, and then shows what comes of it. */
public abstract class MonitoredCommand extends WorkloadCommand {
  @Option(names = "-detach", description = "Print the evaluation's id and do not wait.")
  boolean detach;

  protected final boolean detach() {
    return detach;
  }

  /** Follows the evaluation and then any deployment, and gives the exit code. */
  protected final int followRollout(String namespace, Receipt receipt) {
    return isFollowed(receipt) ? monitor(namespace).rollout(receipt.evaluationId()) : OK;
  }

  /** Follows the evaluation alone, and gives the exit code. */
  protected final int followEvaluation(String namespace, Receipt receipt) {
    return isFollowed(receipt) ? monitor(namespace).evaluation(receipt.evaluationId()) : OK;
  }

  /** Promotes the canaries of these groups or of all, and follows the deployment. */
  protected final int followPromotion(Deployment deployment, List<String> groups) {
    Deployments calls = client().inNamespace(deployment.namespace()).deployments();
    Receipt receipt = calls.promote(deployment.id(), groups);
    boolean othersWait =
        calls.get(deployment.id()).groups().values().stream()
            .anyMatch(group -> group.canaries() > 0 && !group.isPromoted());
    if (detach || othersWait) {
      return followEvaluation(deployment.namespace(), receipt);
    }
    return monitor(deployment.namespace()).deployment(deployment.id());
  }

  private boolean isFollowed(Receipt receipt) {
    if (detach && !receipt.evaluationId().isEmpty()) {
      out().line("Evaluation ID: ", receipt.evaluationId());
    }
    return !detach && !receipt.evaluationId().isEmpty();
  }
}
