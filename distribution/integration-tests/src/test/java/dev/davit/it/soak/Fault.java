package dev.davit.it.soak;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;

/** The kinds of fault. Those of one kind follow each other in a round; the kinds overlap. */
enum Fault {
  SHIM(45) {
    @Override
    void strike(Rig rig, Round round, Random random) throws Exception {
      Instant deadline = Instant.now().plus(Round.PATIENCE);
      List<Census.Member> shims;
      while ((shims = Census.take().named("davit-shim")).isEmpty()) {
        Violation.unless(Instant.now().isBefore(deadline), "no shim has come back");
        Thread.sleep(100);
      }
      // The youngest may be in the middle of a start.
      int chosen = random.nextInt(1000) % (shims.size() + 2);
      ProcessHandle shim = shims.get(Math.min(chosen, shims.size() - 1)).process();
      Optional<TaskId> task = shim.children().flatMap(it -> Census.taskOf(it).stream()).findAny();
      round.ends(it -> task.map(it::equals).orElseGet(() -> round.isNew(it) && !it.isContainer()));
      shim.destroyForcibly();
    }
  },
  SWAP(32) {
    @Override
    void strike(Rig rig, Round round, Random random) throws Exception {
      String bundle = "davit-" + BUNDLES.get(random.nextInt(BUNDLES.size()));
      round.swaps(bundle);
      if (bundle.equals("davit-driver-docker")) {
        // Without its engine, it may be unable to show that it finds every task.
        round.persist(() -> rig.swap(bundle), AGENT, DISK, DOCKER);
      } else {
        round.persist(() -> rig.swap(bundle), AGENT, DISK);
      }
    }
  },
  /** It does not wait for the next agent, so a second one hits a start or a recovery. */
  AGENT(9) {
    @Override
    void strike(Rig rig, Round round, Random random) throws Exception {
      rig.agent().command().kill();
      pause(random, 500);
      rig.launchAgent();
      pause(random, 2000);
    }

    @Override
    void recover(Rig rig, Round round) throws Exception {
      rig.awaitAgent(round.has(DISK));
    }
  },
  DISK(5) {
    @Override
    void strike(Rig rig, Round round, Random random) throws Exception {
      Path filler = rig.dataDir().resolve("filler");
      Instant end = Instant.now().plusMillis(500 + random.nextInt(2000));
      try (OutputStream out = Files.newOutputStream(filler)) {
        do {
          fill(out);
          Thread.sleep(20);
        } while (Instant.now().isBefore(end));
      }
      Files.delete(filler);
    }
  },
  VAULT(4) {
    @Override
    void strike(Rig rig, Round round, Random random) throws Exception {
      rig.vault().close();
      pause(random, 1000);
      rig.vault().startAgain();
    }
  },
  /** It comes back having forgotten everything. */
  CONSUL(3) {
    @Override
    void strike(Rig rig, Round round, Random random) throws Exception {
      rig.consul().close();
      pause(random, 1000);
      rig.consul().startAgain();
      rig.putKey();
    }
  },
  /** The engine stops its containers, and with them the networks that they hold. */
  DOCKER(2) {
    @Override
    void strike(Rig rig, Round round, Random random) throws Exception {
      round.ends(task -> task.isContainer() || JobSpec.sharesAContainersNetwork(task.job()));
      rig.docker().stopEngine();
      pause(random, 1000);
      rig.docker().startEngine();
    }
  };

  private static final List<String> BUNDLES =
      List.of(
          "driver-exec",
          "driver-docker",
          "driver-java",
          "hook-standard",
          "hook-template",
          "hook-vault",
          "hook-identity",
          "hook-consul",
          "hook-services",
          "hook-network");
  private static final byte[] FILLING = new byte[1 << 20];

  private final int weight;

  Fault(int weight) {
    this.weight = weight;
  }

  static Fault draw(Random random) {
    List<Fault> urn =
        Stream.of(values()).flatMap(it -> Collections.nCopies(it.weight, it).stream()).toList();
    return urn.get(random.nextInt(urn.size()));
  }

  /** Returns when what it has taken away is back. */
  void inflict(int times, Rig rig, Round round, Random random) throws Exception {
    for (int i = 0; i < times; i++) {
      pause(random, 500);
      strike(rig, round, random);
    }
    recover(rig, round);
  }

  abstract void strike(Rig rig, Round round, Random random) throws Exception;

  void recover(Rig rig, Round round) throws Exception {}

  static void pause(Random random, int mostMillis) throws InterruptedException {
    Thread.sleep(Duration.ofMillis(random.nextInt(mostMillis)));
  }

  private static void fill(OutputStream file) {
    try {
      while (true) {
        file.write(FILLING);
      }
    } catch (IOException _) {
      // It is full, until someone frees a block.
    }
  }
}
