package dev.davit.it.felix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.config.Retention;
import dev.davit.it.process.JobFiles;
import dev.davit.store.AllocationStatus;
import dev.davit.store.AllocationStatus.Phase;
import dev.davit.store.JobKey;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.Test;

/** A node for which any disk is too full. */
public class FullDiskTest extends ScriptedAgent {
  @Override
  protected Retention retention() {
    return Retention.DEFAULT.with(new Retention.Disk(0, 100, Duration.ofMillis(20)));
  }

  @Test
  public void theFoldersOfEndedAllocationsGoAndTheRecordsStay() {
    publish(driver());
    Path running = local(run(job("j", "", "t"))).directory().path();
    JobKey job = submit(JobFiles.batch("echo data > local/file"));
    Path ended = running.resolveSibling(awaitPhase(job, Phase.COMPLETE).allocationId());

    awaitTrue("the folder's removal", () -> !Files.exists(ended));
    assertThat(running).isDirectory();
    assertThat(statuses(job)).extracting(AllocationStatus::phase).containsExactly(Phase.COMPLETE);
  }
}
