package dev.davit.it.bundles;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.it.process.Command;
import dev.davit.it.process.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

class ManySwapsTest {
  private static final Pattern LOADERS =
      Pattern.compile("(\\d+) +\\d+ +\\S+\\$BundleClassLoader\\s");

  @RegisterExtension final Sandbox sandbox = new Sandbox();

  @Test
  void tasksNoticeNothingAndNothingPilesUp() throws Exception {
    Deploying node = Deploying.start(sandbox, "");
    long pid = node.agent().command().pid();
    Churn churn = new Churn(node.agent().dataDir());
    swap(node, churn, 0, 0);
    node.agent().submit(churn.job());
    awaitAll(node, "running");

    swap(node, churn, 1, Churn.WARM_UP);
    int loaders = classLoaders(pid);
    Churn.Holdings warm = Churn.Holdings.of(pid);
    swap(node, churn, Churn.WARM_UP + 1, Churn.SWAPS);

    warm.assertNoMoreAreHeldBy(pid);
    Command.patiently().until(() -> classLoaders(pid), count -> count <= loaders);
    churn.finish();
    for (JsonNode allocation : awaitAll(node, "complete")) {
      churn.verify(
          Deploying.text(allocation, "ID"), allocation.at("/TaskStates/churn/Restarts").asLong());
    }
    assertThat(node.agent().command().stderr()).doesNotContain("[WARN]", "\tat ");
    node.removeJobs();
  }

  private static void swap(Deploying node, Churn churn, int first, int last) throws IOException {
    for (int round = first; round <= last; round++) {
      churn.deploy(round);
      node.awaitVersion(TestBundle.EXEC, Churn.version(round));
      node.awaitVersion("test." + Churn.HOOK, Churn.version(round));
    }
  }

  private static List<JsonNode> awaitAll(Deploying node, String status) {
    return Command.patiently()
        .pollInterval(Duration.ofMillis(200))
        .until(
            () -> node.agent().get("/v1/job/churn/allocations").valueStream().toList(),
            all ->
                all.size() == Churn.TASKS
                    && all.stream()
                        .allMatch(it -> Deploying.text(it, "ClientStatus").equals(status)));
  }

  /** Those of bundles that a full collection leaves. */
  private int classLoaders(long pid) throws Exception {
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    Command histogram =
        sandbox.start(sandbox.command(jcmd, Long.toString(pid), "GC.class_histogram"));
    return Integer.parseInt(
        LOADERS
            .matcher(histogram.exitsWith(0).stdout())
            .results()
            .findFirst()
            .orElseThrow()
            .group(1));
  }
}
