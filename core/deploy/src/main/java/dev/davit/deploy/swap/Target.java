package dev.davit.deploy.swap;

import dev.davit.deploy.files.Jar;
import java.util.Optional;

/** What is to run under a symbolic name: a jar, or nothing. */
public record Target(String name, Optional<Jar> jar) {
  public static Target of(Jar jar) {
    return new Target(jar.name(), Optional.of(jar));
  }

  public static Target nothing(String name) {
    return new Target(name, Optional.empty());
  }

  /** That of its jar, or empty. */
  public String id() {
    return jar.map(Jar::id).orElse("");
  }

  @Override
  public String toString() {
    return jar.map(Jar::toString).orElse("the removal of " + name);
  }
}
