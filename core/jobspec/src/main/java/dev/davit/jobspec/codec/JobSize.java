package dev.davit.jobspec.codec;

import dev.davit.api.data.Data;
import dev.davit.hcl.Diagnostics;
import dev.davit.jobspec.schema.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Bounds a job as a whole: defaults and inheritance can make a small file stand for a huge job. */
public final class JobSize {
  private static final int MOST_BLOCKS = 20_000;
  private static final long MOST_CHARACTERS = 16L << 20;

  private JobSize() {}

  /** For a job as it was written. */
  public static boolean hasFewEnoughBlocks(Node job, Diagnostics diagnostics) {
    boolean fits = blocks(job) <= MOST_BLOCKS;
    if (!fits) {
      diagnostics.error(
          job.range(), "The job has more than the limit of " + MOST_BLOCKS + " blocks.");
    }
    return fits;
  }

  /** For a job whose groups and tasks have what they inherit. */
  public static boolean hasLittleEnoughText(Node job, Diagnostics diagnostics) {
    boolean fits = characters(job) <= MOST_CHARACTERS;
    if (!fits) {
      diagnostics.error(
          job.range(),
          "With what its groups and tasks inherit, the job's text is more than the limit of "
              + (MOST_CHARACTERS >> 20)
              + " MiB.");
    }
    return fits;
  }

  private static long blocks(Node node) {
    long count = 1;
    for (Field field : node.shape().fields()) {
      count += node.blocks(field.name()).stream().mapToLong(JobSize::blocks).sum();
    }
    return count;
  }

  private static long characters(@Nullable Object value) {
    return switch (value) {
      case String text -> text.length();
      case List<?> list -> list.stream().mapToLong(JobSize::characters).sum();
      case Data map ->
          map.keys().stream().mapToLong(key -> key.length() + characters(map.get(key))).sum();
      case Node node ->
          node.shape().fields().stream()
              .mapToLong(
                  field ->
                      characters(node.get(field.name())) + characters(node.blocks(field.name())))
              .sum();
      case null, default -> 0;
    };
  }
}
