package dev.davit.it.volumes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.it.credentials.Node;
import dev.davit.it.process.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

/** One agent, with the example plugin as an exec task. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class VolumesTest {
  private static final String SECRET = "open-sesame";

  @RegisterExtension
  static final Node NODE =
      new Node(
          sandbox ->
              Operator.configuration(sandbox.path("storage"))
                  + """
                  name      = "here"
                  log_level = "TRACE"
                  host_device "acme/zeros/one" { paths = ["/dev/zero"] }
                  """);

  private static Operator operator() {
    return new Operator(NODE.sandbox, NODE.agent);
  }

  private static String notes(String job) throws IOException {
    return Operator.example("notes.nomad.hcl").replace("job \"notes\"", "job \"" + job + "\"");
  }

  @BeforeAll
  static void runPlugin() throws Exception {
    Operator.needsRoot();
    operator().runPlugin(1);
  }

  @Test
  @Order(1)
  void aJobWaitsForItsVolumeAndADeviceAndThenUsesThem() throws Exception {
    NODE.agent.submit(
        notes("first")
            .replace("driver = \"exec\"", "driver = \"exec\"\nresources {\ndevice \"zeros\" {}\n}")
            .replace("exec sleep", "echo $DAVIT_DEVICES; exec sleep"));
    operator().awaitReason("first", "there is no CSI volume \\\"notes\\\"");
    NODE.sandbox.write(
        "volume.hcl", Operator.example("volume.hcl") + "secrets { password = \"" + SECRET + "\" }");

    assertThat(operator().nomad(0, "volume create volume.hcl"))
        .contains("Created external volume notes");

    JsonNode first = operator().awaitOutput("first", "here\n/dev/zero\n");
    String id = first.path("ID").asString().substring(0, 8);
    assertThat(operator().nomad(0, "volume status -type csi not"))
        .contains("Capacity = 10 MiB", "Schedulable = true", id);
    assertThat(operator().nomad(0, "volume status")).contains("notes notes default folders true");
    assertThat(operator().nomad(0, "plugin status fold")).contains("Nodes Healthy = 1");
    assertThat(operator().nomad(1, "volume delete notes"))
        .contains("is claimed by allocation " + id);
    assertThat(operator().nomad(1, "volume detach notes " + first.path("NodeID").asString()))
        .contains("stop that first");
    assertThat(operator().davit(0, "volume status notes"))
        .containsPattern(id + " first \\w+ write held");
    assertThat(operator().davit(0, "plugin status folders")).containsPattern("node \\w+ healthy");
    assertThat(NODE.agent.get("/v1/volume/csi/notes").toString()).doesNotContain(SECRET);
    assertThat(NODE.agent.command().stderr()).doesNotContain(SECRET, "grpc");
  }

  /** H17 and H18: the task is started again while its plugin does not answer. */
  @Test
  @Order(2)
  void theMountOutlastsASwapAndACrashAndASecondWriterWaitsItsTurn() throws Exception {
    NODE.agent.submit(notes("second"));
    operator().awaitReason("second", "is claimed by allocation");
    for (int swaps = 0; swaps < 2; swaps++) {
      NODE.swap("davit-hook-csi");
      operator().nomad(0, "volume register volume.hcl");
    }
    // Only the version that runs stays in memory.
    Command.patiently().until(VolumesTest::loadedVersions, count -> count == 1);

    Path fault = NODE.sandbox.write("storage/faults/Probe", "hang");
    NODE.crashAndRestart();
    JsonNode first = operator().awaitOutput("first", "here\n/dev/zero\n");
    assertThat(first.at("/TaskStates/write/Restarts").asInt()).isZero();
    NODE.agent.put("/v1/client/allocation/" + first.path("ID").asString() + "/restart", Map.of());
    operator().awaitOutput("first", "here\n/dev/zero\nhere\nhere\n/dev/zero\n");

    operator().stop("first");
    Files.delete(fault);
    operator().awaitOutput("second", "here\nhere\nhere\n");
    operator().stop("second");
    operator().awaitNoClaims();
  }

  /** Of the bundle, after a full collection. */
  private static long loadedVersions() throws Exception {
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    Command histogram =
        NODE.sandbox.start(
            NODE.sandbox.command(jcmd, "" + NODE.agent.command().pid(), "GC.class_histogram"));
    return histogram
        .exitsWith(0)
        .stdout()
        .lines()
        .filter(line -> line.endsWith(" dev.davit.csi.Empty"))
        .count();
  }

  @Test
  @Order(3)
  void perAllocGivesEachItsOwnAndAFailedUnmountLosesNoData() throws Exception {
    for (String id : List.of("own[0]", "own[1]")) {
      NODE.sandbox.write("volume.hcl", Operator.example("volume.hcl").replace("notes", id));
      operator().davit(0, "volume create volume.hcl");
    }
    NODE.agent.submit(
        notes("own")
            .replace("group \"notes\" {", "group \"notes\" {\ncount = 2")
            .replaceFirst("source += \"notes\"", "source = \"own\"\nper_alloc = true")
            .replace("${node.unique.name}", "$NOMAD_ALLOC_INDEX"));
    operator().awaitOutput("own", "0\n");
    operator().awaitOutput("own", "1\n");

    Path fault = NODE.sandbox.write("storage/faults/NodeUnpublishVolume", "INTERNAL");
    operator().stop("own");
    operator().awaitReason("own", "NodeUnpublishVolume of volume");
    NODE.agent.call("PUT", "/v1/system/gc", "", NODE.agent.token());
    assertThat(NODE.sandbox.path("storage/volumes/own[1]/log")).hasContent("1");
    Files.delete(fault);
    operator().awaitNoClaims();
  }

  @Test
  @Order(4)
  void aGroupThatCannotMountFailsByNameAndNothingIsLeftButData() throws Exception {
    NODE.agent.submit(notes("raw").replace("\"exec\"", "\"raw_exec\""));
    operator().awaitReason("raw", "no driver of the group (raw_exec) can mount volume");
    operator().stop("raw");

    operator().nomad(0, "volume deregister own[0]");
    assertThat(operator().nomad(0, "volume status -verbose")).contains("own[0] OK", "own[1] OK");
    assertThat(NODE.agent.get("/v1/volumes?filter=ID!=notes").findValuesAsString("ID"))
        .containsExactly("own[1]");
    JsonNode page =
        NODE.agent.get("/v1/volumes/external?plugin_id=folders&per_page=1&next_token=notes");
    assertThat(page.findValuesAsString("ExternalID")).containsExactly("own[0]");
    assertThat(page.path("NextToken").asString()).isEqualTo("own[0]");
    operator().nomad(0, "volume register volume.hcl");
    operator().davit(0, "volume delete own[1]");
    operator().stop("csi-folders");
    operator().awaitNoMounts();
    NODE.agent.call("PUT", "/v1/system/gc", "", NODE.agent.token());
    assertThat(NODE.sandbox.path("storage/volumes/own[0]/log")).hasContent("0");
    assertThat(NODE.sandbox.path("storage/volumes/own[1]")).doesNotExist();
  }
}
