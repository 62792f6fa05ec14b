package dev.davit.jobspec.codec;

import dev.davit.hcl.Range;
import java.util.HashMap;
import java.util.Map;

/** Where values were written, by paths of keys and list indexes such as {@code config.mount.0}. */
public final class Places {
  private final Map<String, Range> ranges = new HashMap<>();

  public Places() {}

  void put(String path, Range range) {
    ranges.put(path, range);
  }

  /** The place of a path, or of the nearest value around it. */
  public Range find(String path, Range otherwise) {
    for (int end = path.length(); end > 0; end = path.lastIndexOf('.', end - 1)) {
      Range range = ranges.get(path.substring(0, end));
      if (range != null) {
        return range;
      }
    }
    return otherwise;
  }
}
