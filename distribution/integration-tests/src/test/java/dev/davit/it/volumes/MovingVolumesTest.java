package dev.davit.it.volumes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.files.Directory;
import dev.davit.it.cluster.Cluster;
import dev.davit.it.cluster.Machine;
import dev.davit.it.process.Command;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Two agents, each with the example plugin. One controller serves both. */
class MovingVolumesTest {
  @RegisterExtension static final Cluster CLUSTER = new Cluster(2, 1);

  @Test
  void aVolumeFollowsItsTaskOffADrainedNodeAndOffASilentOne() throws Exception {
    Path storage = CLUSTER.machine(0).sandbox().path("storage");
    for (Machine machine : CLUSTER.machines()) {
      machine.configure(Operator.configuration(storage));
    }
    CLUSTER.start();
    Operator anywhere = at(CLUSTER.machine(0));
    anywhere.runPlugin(2);
    anywhere.nomad(0, "volume create " + Operator.EXAMPLE.resolve("volume.hcl"));
    anywhere.agent().submit(Operator.example("notes.nomad.hcl"));
    Machine first = CLUSTER.machineOf(anywhere.agent().awaitAllocation("notes", "running"));
    Machine second = CLUSTER.otherThan(first);
    Operator operator = at(first);
    operator.awaitOutput("notes", first + "\n");

    // The drain must leave the plugin running until it has managed to unmount.
    Path fault = CLUSTER.machine(0).sandbox().write("storage/faults/NodeUnstageVolume", "INTERNAL");
    operator
        .agent()
        .put(
            "/v1/node/" + first.id() + "/drain",
            Map.of("DrainSpec", Map.of("Deadline", Duration.ofMinutes(5).toNanos())));
    at(second).awaitReason("notes", "A hook has failed to undo its work");
    operator.awaitReason("csi-folders", "It stops after");
    Files.delete(fault);
    operator.awaitOutput("notes", first + "\n" + second + "\n");
    operator.awaitNoMounts();
    Command.patiently()
        .until(() -> !operator.agent().get("/v1/node/" + first.id()).path("Drain").asBoolean());
    operator
        .agent()
        .put("/v1/node/" + first.id() + "/eligibility", Map.of("Eligibility", "eligible"));
    operator.awaitPlugin(2);

    second.cut();
    operator.awaitOutput("notes", first + "\n" + second + "\n" + first + "\n");
    assertThat(storage.resolve("attached/notes@" + second)).doesNotExist();

    second.heal();
    operator.stop("notes");
    operator.awaitNoClaims();
    Command.patiently()
        .until(
            () ->
                Directory.of(second.sandbox().dataDir()).list("plugins/csi/attachments").isEmpty());
    operator.stop("csi-folders");
    operator.awaitNoMounts();
    at(second).awaitNoMounts();
  }

  private static Operator at(Machine machine) {
    return new Operator(machine.sandbox(), machine.agent());
  }
}
