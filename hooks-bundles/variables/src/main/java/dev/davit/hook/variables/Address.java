package dev.davit.hook.variables;

import java.util.Optional;

/** Where a variable is, or the start of where some are. A namespace has no slash. */
record Address(String namespace, String path) {
  static final String ANY_NAMESPACE = "*";

  /** Reads {@code PATH} or {@code PATH@NAMESPACE}. */
  static Address parse(String text, String usualNamespace) {
    String[] parts = text.split("@", 2);
    return new Address(
        parts.length == 2 && !parts[1].isEmpty() ? parts[1] : usualNamespace, parts[0]);
  }

  static Address ofKey(String key) {
    String[] parts = key.split("/", 2);
    return new Address(parts[0], parts[1]);
  }

  String key() {
    return namespace + "/" + path;
  }

  /** Whether the path has the form of one. It may still be reserved. */
  boolean isWellFormed() {
    return path.matches("[\\w~/-]{1,128}");
  }

  /** Why no variable can be put here, if that is so. */
  Optional<String> refusal() {
    if (!isWellFormed()) {
      return Optional.of(
          "invalid path \"" + path + "\": it must be 1 to 128 letters, digits and \"-_~/\"");
    }
    boolean reserved =
        path.matches("nomad(/.*)?")
            && !path.matches("nomad/((jobs|sentinel)(/.*)?|job-templates/.*)");
    return reserved
        ? Optional.of(
            "the path \""
                + path
                + "\" is reserved: within \"nomad\", write to \"nomad/jobs\" and below, or below \"nomad/job-templates\"")
        : Optional.empty();
  }
}
