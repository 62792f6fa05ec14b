package dev.davit.api.http;

import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a caller may do. Each role includes those before it.
 *
 * <p>Immutable, so any thread may use it without blocking. To save one, save its name.
 */
public final class Role {
  /** Anyone who can reach the agent, with or without a token. */
  public static final Role PUBLIC = new Role("public", 0);

  /** Sees how things stand, but no secrets. */
  public static final Role READ = new Role("read", 1);

  /** Runs and changes jobs, and sees all that a job could. */
  public static final Role SUBMIT = new Role("submit", 2);

  /** Manages the cluster. A route that needs it refuses a token that is limited by namespace. */
  public static final Role ADMIN = new Role("admin", 3);

  private final String name;
  private final int rank;

  private Role(String name, int rank) {
    this.name = name;
    this.rank = rank;
  }

  /** One of the roles that a token can have. */
  public static Optional<Role> named(String name) {
    return Stream.of(READ, SUBMIT, ADMIN).filter(role -> role.name.equals(name)).findFirst();
  }

  public String name() {
    return name;
  }

  public boolean includes(Role needed) {
    return rank >= needed.rank;
  }

  @Override
  public String toString() {
    return name;
  }
}
