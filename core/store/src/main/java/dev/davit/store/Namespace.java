package dev.davit.store;

import java.util.Map;

/** A set of jobs whose names, and tokens, are kept apart from the others'. */
public record Namespace(String name, String description, Map<String, String> meta) {
  public static final String DEFAULT = "default";
}
