package dev.davit.lifecycle.node;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import jdk.management.VirtualThreadSchedulerMXBean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Virtual threads are never preempted, so a plugin whose threads spin could take every carrier and
 * halt the node. When a fresh one does not get its turn, this adds carriers.
 */
final class StarvationWatch implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(StarvationWatch.class);
  private static final Duration PATIENCE = Duration.ofSeconds(1);
  private static final int MOST_CARRIERS = 4096;

  private final Thread thread =
      Thread.ofPlatform().daemon().name("starvation watch").start(StarvationWatch::watch);

  private static void watch() {
    try {
      while (true) {
        if (getsATurn()) {
          Thread.sleep(PATIENCE);
        } else {
          addCarriers();
        }
      }
    } catch (InterruptedException _) {
      LOG.debug("The watch has ended");
    }
  }

  private static boolean getsATurn() throws InterruptedException {
    CountDownLatch ran = new CountDownLatch(1);
    // From a new thread, since the scheduler wakes no carrier for a queue that already has work.
    Thread.ofPlatform().daemon().start(() -> Thread.startVirtualThread(ran::countDown));
    return ran.await(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
  }

  private static void addCarriers() {
    VirtualThreadSchedulerMXBean scheduler =
        ManagementFactory.getPlatformMXBean(VirtualThreadSchedulerMXBean.class);
    int carriers = scheduler.getParallelism();
    if (scheduler.getMountedVirtualThreadCount() >= carriers && carriers < MOST_CARRIERS) {
      scheduler.setParallelism(carriers * 2);
      LOG.warn("All {} carrier threads are busy, perhaps in a plugin; adding more", carriers);
    }
  }

  @Override
  public void close() {
    thread.interrupt();
  }
}
