package dev.davit.hook.csi;

import static dev.davit.hook.csi.Site.WRITER;
import static dev.davit.hook.csi.Site.block;
import static dev.davit.hook.csi.Site.request;
import static dev.davit.hook.csi.Site.volume;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.records.Records;
import dev.davit.hook.csi.Host.Workload;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A seed chooses the faults. Their timing is the machine's, so the promises must hold for any. */
class FaultsTest extends OnASite {
  private static final List<String> VOLUMES = List.of("a", "b");
  private static final List<String> METHODS =
      List.of(
          "ControllerPublishVolume",
          "NodeStageVolume",
          "NodePublishVolume",
          "NodeUnpublishVolume",
          "NodeUnstageVolume",
          "ControllerUnpublishVolume");
  private static final List<String> FAULTS =
      List.of(
          "UNAVAILABLE",
          "ABORTED",
          "INTERNAL",
          "after DEADLINE_EXCEEDED",
          "after INTERNAL",
          "hang");
  private static final int ROUNDS = 8;

  private final Random random = new Random(Long.getLong("seed", 1));
  private final List<String> breaches = new CopyOnWriteArrayList<>();
  private final AtomicInteger writers = new AtomicInteger();
  private int started;

  @Test
  void neverTwoWritersAndNothingIsLeft() throws Exception {
    List<Host> hosts =
        List.of(site.add("n0", "monolith"), site.add("n1", "node"), site.add("n2", "monolith"));
    for (String volume : VOLUMES) {
      hosts.getFirst().create(request(volume, WRITER));
    }
    for (Host host : hosts) {
      host.shortenCallTimeout();
    }
    for (int round = 0; round < ROUNDS; round++) {
      for (int step = 0; step < 12; step++) {
        disturb(pick(hosts));
        Records records = site.catalog.records();
        records.awaitBeyond(records.revision(), Duration.ofMillis(random.nextInt(30)));
      }
      clearFaults();
      // While nodes are still cut off, the others must get on, if a controller is among them.
      Optional<Host> controller =
          Stream.of(hosts.get(0), hosts.get(2)).filter(host -> !host.isCutOff()).findFirst();
      if (controller.isPresent()) {
        endAll(host -> !host.isCutOff());
        for (String volume : VOLUMES) {
          start(controller.get(), volume).await();
        }
      }
      hosts.forEach(host -> host.cutOff(false));
      if (random.nextBoolean()) {
        endAll(_ -> true);
      }
    }
    endAll(_ -> true);
    site.assertNothingIsLeft();
    assertThat(breaches).isEmpty();
    assertThat(writers).hasPositiveValue();
  }

  private void disturb(Host host) throws Exception {
    List<Workload> live = host.workloads.stream().filter(one -> !one.ended).toList();
    switch (random.nextInt(10)) {
      case 0, 1, 2 -> {
        String volume = pick(VOLUMES);
        if (!host.isCutOff()) {
          start(host, volume);
        }
      }
      case 3, 4 -> {
        if (!live.isEmpty()) {
          live.getFirst().end();
        }
      }
      case 5 -> site.fault(pick(METHODS), pick(FAULTS));
      case 6 -> clearFaults();
      case 7 -> {
        host.kill();
        host.start();
      }
      case 8 -> {
        host.stopPlugin();
        host.startPlugin();
      }
      default -> {
        host.cutOff(true);
        live.forEach(one -> site.cluster.putAllocation(one.name(), host.id, "lost"));
      }
    }
  }

  private Workload start(Host host, String volume) {
    Workload workload = host.run("w" + started++, block(volume, WRITER));
    var _ = workload.path.thenRun(() -> checkIsAlone(workload, host, volume));
    return workload;
  }

  /** A task writes until it ends, or until the controller takes the volume from its node. */
  private void checkIsAlone(Workload writer, Host home, String volume) {
    writers.incrementAndGet();
    for (Host host : site.hosts.values()) {
      for (Workload other : host.workloads) {
        if (other != writer
            && other.block.equals(writer.block)
            && other.path.state() == Future.State.SUCCESS
            && site.isAttached(volume, host.id)
            && site.isAttached(volume, home.id)
            && !other.ended
            && !writer.ended) {
          breaches.add(writer.name() + " and " + other.name() + " both write " + volume);
        }
      }
    }
  }

  private void endAll(Predicate<Host> where) throws InterruptedException {
    for (Host host : site.hosts.values()) {
      for (Workload workload : host.workloads) {
        if (where.test(host) && !workload.ended) {
          workload.end();
        }
      }
    }
  }

  private void clearFaults() throws IOException {
    for (String method : METHODS) {
      site.fault(method, "");
    }
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
