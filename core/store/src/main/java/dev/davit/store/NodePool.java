package dev.davit.store;

import java.util.Map;

/** A set of nodes that a job can ask for. */
public record NodePool(String name, String description, Map<String, String> meta) {
  public static final String DEFAULT = "default";

  /** Stands for every node. */
  public static final String ALL = "all";
}
