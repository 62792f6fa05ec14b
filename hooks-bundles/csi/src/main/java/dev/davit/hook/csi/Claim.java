package dev.davit.hook.csi;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import dev.davit.api.job.Volume;
import java.util.stream.Stream;

/** An allocation's hold on a volume. It is made before the first call to a plugin. */
final class Claim extends View {
  Claim(Data data) {
    super(data);
  }

  static Claim of(String allocation, String job, String group, Volume asked, String node) {
    return new Claim(
        Use.in(asked.data()).toData().toBuilder()
            .put("allocation", allocation)
            .put("job", job)
            .put("group", group)
            .put("name", asked.name())
            .put("read_only", asked.isReadOnly())
            .put("node", node)
            .build());
  }

  String allocation() {
    return data().text("allocation");
  }

  /** The volume's name in the group. */
  String name() {
    return data().text("name");
  }

  String node() {
    return data().text("node");
  }

  /** What the plugin calls the node. */
  String csiNode() {
    return data().text("csi_node");
  }

  Claim on(String csiNode) {
    return new Claim(data().with("csi_node", csiNode));
  }

  Use use() {
    return Use.in(data());
  }

  boolean isReadOnly() {
    return data().flag("read_only");
  }

  /** Whether the controller is taking the volume from its node, which went silent. */
  boolean isFenced() {
    return data().flag("fenced");
  }

  Claim fenced() {
    return new Claim(data().with("fenced", true));
  }

  boolean isSoleWriter() {
    return !isReadOnly() && !use().allowsManyWriters();
  }

  boolean is(Claim other) {
    return allocation().equals(other.allocation()) && name().equals(other.name());
  }

  boolean isOfSameGroup(Claim other) {
    return Stream.of("job", "group")
        .allMatch(key -> data().text(key).equals(other.data().text(key)));
  }

  /** Whether the other has to wait until this one has been released. */
  boolean excludes(Claim other) {
    if (isFenced() && node().equals(other.node())) {
      return true;
    }
    boolean bothWrite = !isReadOnly() && !other.isReadOnly();
    return !allocation().equals(other.allocation())
        && (use().isSingleNode()
            || other.use().isSingleNode()
            || !use().attachmentMode().equals(other.use().attachmentMode())
            || (bothWrite && (isSoleWriter() || other.isSoleWriter())));
  }
}
