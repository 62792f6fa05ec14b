package dev.davit.hcl;

import java.util.List;

/** {@code type "label" { body }}, as written. The range is that of the type and labels. */
public record Block(String type, List<String> labels, Range range, Body body) {
  public Block {
    labels = List.copyOf(labels);
  }
}
