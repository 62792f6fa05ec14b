package dev.davit.hcl;

import java.util.List;
import java.util.Optional;

/**
 * A block with its attributes evaluated and its dynamic blocks expanded in place. A whole file is a
 * block whose type is the empty string.
 *
 * @param range of the type and labels
 * @param incomplete whether a mistake, already reported, may have cost it some of its content; do
 *     not report anything as missing from such a block
 */
public record EvaluatedBlock(
    String type,
    List<String> labels,
    Range range,
    List<EvaluatedAttribute> attributes,
    List<EvaluatedBlock> blocks,
    boolean incomplete) {
  public EvaluatedBlock {
    labels = List.copyOf(labels);
    attributes = List.copyOf(attributes);
    blocks = List.copyOf(blocks);
  }

  public Optional<EvaluatedAttribute> attribute(String name) {
    return attributes.stream().filter(attribute -> attribute.name().equals(name)).findFirst();
  }

  public List<EvaluatedBlock> blocks(String type) {
    return blocks.stream().filter(block -> block.type().equals(type)).toList();
  }
}
