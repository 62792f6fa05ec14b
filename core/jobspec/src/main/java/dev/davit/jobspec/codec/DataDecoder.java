package dev.davit.jobspec.codec;

import dev.davit.api.data.Data;
import dev.davit.hcl.Range;
import dev.davit.jobspec.schema.Field;
import dev.davit.jobspec.schema.JobSchema;
import dev.davit.jobspec.schema.Shape;

/** Undoes {@link Node#toData}, so that a job which a plugin has changed can be checked. */
public final class DataDecoder {
  private DataDecoder() {}

  /**
   * Every block gets the same range.
   *
   * @throws RuntimeException if the data does not fit the schema
   */
  public static Node job(Data job, Range range) {
    return node(JobSchema.JOB, job, range);
  }

  private static Node node(Shape shape, Data data, Range range) {
    Node node = new Node(shape, range);
    for (String key : data.keys()) {
      Field field = shape.field(key);
      switch (field.kind()) {
        case TEXT -> node.put(key, data.text(key));
        case NUMBER, DURATION -> node.put(key, data.number(key));
        case FLAG -> node.put(key, data.flag(key));
        case TEXTS -> node.put(key, data.texts(key));
        case NUMBERS -> node.put(key, data.list(key, Long.class));
        case TEXT_MAP -> node.put(key, Data.of(data.textMap(key)));
        case TEXTS_MAP, OPAQUE -> node.put(key, data.block(key));
        case BLOCK, BLOCKS, KEYED_BLOCKS ->
            data.blocks(key)
                .forEach(block -> node.edit(key).add(node(field.shape(), block, range)));
      }
    }
    return node;
  }
}
