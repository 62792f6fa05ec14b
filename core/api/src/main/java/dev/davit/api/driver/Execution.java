package dev.davit.api.driver;

import java.io.IOException;
import java.io.OutputStream;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A {@link Command} that has started. One thread awaits it while another gives it input; any thread
 * may close it. Interrupting a call may end it, and so does the end of its task or of the agent, or
 * a swap of its driver.
 *
 * <p>Its calls come on virtual threads, with no deadline. Nothing of it outlives a swap.
 */
@ConsumerType
public interface Execution extends AutoCloseable {
  /** Blocks while the command takes no input. Input that it can no longer read is dropped. */
  void write(byte[] input) throws IOException, InterruptedException;

  /** Closes standard input. On a terminal, it types the end-of-file character. */
  void endInput() throws IOException, InterruptedException;

  /** Does nothing without a terminal. */
  void resize(int rows, int columns) throws IOException, InterruptedException;

  /**
   * Copies the output as it comes, until the command ends. Called once. It neither flushes nor
   * closes the streams, and a slow stream slows the command.
   *
   * @throws IOException if it was cut short, with a message for the user
   */
  Exit await(OutputStream stdout, OutputStream stderr) throws IOException, InterruptedException;

  /** Kills the command if it still runs, without waiting, and ends blocked calls. Repeatable. */
  @Override
  void close();
}
