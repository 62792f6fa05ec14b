package dev.davit.jobspec.schema;

import static dev.davit.jobspec.schema.Field.block;
import static dev.davit.jobspec.schema.Field.blocks;
import static dev.davit.jobspec.schema.Field.flag;
import static dev.davit.jobspec.schema.Field.label;
import static dev.davit.jobspec.schema.Field.map;
import static dev.davit.jobspec.schema.Field.number;
import static dev.davit.jobspec.schema.Field.text;
import static dev.davit.jobspec.schema.Field.texts;

import dev.davit.jobspec.schema.Field.Syntax;
import java.util.function.UnaryOperator;

/** What a task or group takes of its node. */
public final class ResourceSchema {
  private static final int HIGHEST_PORT = 65_535;

  private static final Shape PORT =
      new Shape(
          label("Label").nonEmpty(),
          number("static", "Value").between(0, HIGHEST_PORT),
          number("to", "To").between(-1, HIGHEST_PORT),
          text("host_network", "HostNetwork").refused().except("default"),
          flag("ignore_collision", "IgnoreCollision"));

  public static final Shape NETWORK = network(Field::refused);

  /** The older place for ports. Nomad acts on nothing else in it. */
  public static final Shape TASK_NETWORK =
      network(field -> field.warned().advise("Write it in the group's \"network\" block."));

  private static final Shape DEVICE =
      new Shape(
          label("Name").nonEmpty(),
          number("count", "Count").or(1).atLeast(0),
          blocks("constraint", "Constraints", PlacementSchema.CONSTRAINT),
          blocks("affinity", "Affinities", PlacementSchema.AFFINITY));

  private static final Shape NUMA =
      new Shape(
          text("affinity", "Affinity").orIfZero("none").oneOf("none", "prefer", "require"),
          texts("devices", "Devices"));

  public static final Shape RESOURCES =
      new Shape(
          number("cpu", "CPU").or(100).atLeast(0),
          number("cores", "Cores").or(0).atLeast(0),
          number("memory", "MemoryMB").or(300).atLeast(10),
          number("memory_max", "MemoryMaxMB").atLeast(-1).warned(),
          number("disk", "DiskMB")
              .warned()
              .advise("Write \"size\" in the group's \"ephemeral_disk\" block."),
          number("secrets", "SecretsMB").atLeast(0).warned(),
          number("iops", "IOPS").warned(),
          blocks("network", "Networks", TASK_NETWORK),
          blocks("device", "Devices", DEVICE).refused(),
          block("numa", "NUMA", NUMA).warned());

  private ResourceSchema() {}

  private static Shape network(UnaryOperator<Field> unserved) {
    return new Shape(
        unserved.apply(text("mode", "Mode")).except("host"),
        blocks("port", "DynamicPorts", PORT).alsoFrom("ReservedPorts"),
        text("hostname", "Hostname").warned(),
        unserved.apply(
            block(
                "dns",
                "DNS",
                texts("servers", "Servers"),
                texts("searches", "Searches"),
                texts("options", "Options"))),
        unserved.apply(
            block("cni", "CNI", map("args", "Args").writtenAs(Syntax.ATTRIBUTE).nullable())),
        number("mbits", "MBits").warned(),
        text("device", "Device").warned(),
        text("cidr", "CIDR").warned(),
        text("ip", "IP").warned(),
        // The older name of a static port.
        blocks("reserved_ports", "", PORT));
  }

  public static boolean isNetwork(Shape shape) {
    return shape.equals(NETWORK) || shape.equals(TASK_NETWORK);
  }
}
