package dev.davit.config;

/**
 * A service that ends the agent, for a core bundle that cannot do its job. Tasks keep running. A
 * core component that throws while it is activated has the same effect, with its message as the
 * reason.
 */
public interface Halt {
  /**
   * Returns at once. The agent then stops, prints the reason and exits with an error.
   *
   * @param reason one line for the operator, saying what is wrong and how to mend it
   */
  void because(String reason);
}
