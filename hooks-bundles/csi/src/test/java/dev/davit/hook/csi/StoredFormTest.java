package dev.davit.hook.csi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.wire.Json;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What format 1 has stored must open in every later version, and lead to the same mounts. */
class StoredFormTest {
  private static final String CLAIM =
      """
      {"access_mode":"single-node-writer","attachment_mode":"file-system","allocation":"a1","job":"j",
       "group":"g","name":"v","read_only":false,"node":"n1","csi_node":"i-1","fenced":true}""";

  @TempDir Path root;

  @Test
  void anAttachment() throws Exception {
    String json =
        """
        {"format":1,"namespace":"default","id":"notes","plugin":"folders","external_id":"notes",
         "claim":%s,"step":"STAGE","releasing":true}""";
    Files.writeString(root.resolve("a.json"), json.formatted(CLAIM));
    Files.writeString(root.resolve("damaged.json"), "{\"form");

    Attachment read = new Attachments(root).of("a1").getFirst();
    assertThat(read.step()).isEqualTo(Attachment.Step.STAGE);
    assertThat(read.isBeingReleased()).isTrue();
    Folders folders = new Folders(Path.of("/csi"));
    assertThat(folders.staging(read))
        .hasToString("/csi/mounts/63b8533061410c19/staging-afecd41bdb72efc4/mount");
    assertThat(folders.target(read))
        .hasToString("/csi/mounts/63b8533061410c19/a1-fb3f595ec9288d68/mount");

    Files.writeString(root.resolve("later.json"), "{\"format\":2}");
    assertThatThrownBy(() -> new Attachments(root)).hasMessageContaining("a later version");
  }

  @Test
  void aVolume() {
    String json =
        """
        {"namespace":"default","id":"db","plugin":"p","external_id":"x","secrets":{"k":"s"},
         "capabilities":[{"access_mode":"single-node-writer","attachment_mode":"file-system"}],
         "context":{"c":"d"},"topologies":[{"zone":"a"}],"needs_controller":true,"claims":[%s]}""";
    CsiVolume volume =
        new CsiVolume(
            Json.readObject(json.formatted(CLAIM).getBytes(StandardCharsets.UTF_8)).orElseThrow());

    Claim claim = volume.claimsOn("n1").getFirst();
    assertThat(List.of(volume.externalId(), claim.csiNode())).containsExactly("x", "i-1");
    assertThat(List.of(volume.secrets(), volume.context()))
        .containsExactly(Map.of("k", "s"), Map.of("c", "d"));
    assertThat(volume.needsController() && claim.isFenced() && claim.isSoleWriter()).isTrue();
    assertThat(volume.refusal(claim)).isEmpty();
    assertThat(volume.isReachableFrom(Map.of("zone", "b"))).isFalse();
  }
}
