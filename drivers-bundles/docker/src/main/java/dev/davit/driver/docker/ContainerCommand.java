package dev.davit.driver.docker;

import dev.davit.api.data.Data;
import dev.davit.api.driver.Command;
import dev.davit.api.driver.Execution;
import dev.davit.api.driver.Exit;
import dev.davit.wire.Http;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.SocketException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A command inside a container. */
final class ContainerCommand implements Execution {
  private static final Duration PAUSE = Duration.ofMillis(10);
  private static final Duration LONGEST_PAUSE = Duration.ofMillis(500);
  private static final byte END_OF_FILE = 4;

  private final Engine engine;
  private final String path;
  private final boolean terminal;
  private final Http.Upgraded connection;
  private volatile Optional<ProcessHandle> process = Optional.empty();
  private volatile boolean closed;

  private ContainerCommand(Engine engine, String path, boolean terminal, Http.Upgraded connection) {
    this.engine = engine;
    this.path = path;
    this.terminal = terminal;
    this.connection = connection;
  }

  static Execution start(Engine engine, String container, Command command)
      throws IOException, InterruptedException {
    Data mode = Data.EMPTY.with("Tty", command.hasTerminal());
    Data.Builder wish = mode.toBuilder().put("Cmd", command.words());
    List.of("AttachStdin", "AttachStdout", "AttachStderr").forEach(key -> wish.put(key, true));
    String path =
        "/exec/" + engine.post("/containers/" + container + "/exec", wish.build()).text("Id");
    ContainerCommand started =
        new ContainerCommand(
            engine, path, command.hasTerminal(), engine.upgrade(path + "/start", mode));
    try {
      // The engine answers before there is a process to resize or to kill.
      long pid =
          started
              .awaitState(state -> state.number("Pid") > 0 || state.has("ExitCode"))
              .number("Pid");
      started.process = ProcessHandle.of(pid).filter(_ -> isInside(pid, container));
      return started;
    } catch (IOException | InterruptedException e) {
      started.close();
      throw e;
    }
  }

  /**
   * The engine's process ids are not the agent's if it is remote, or the agent is in a container.
   */
  private static boolean isInside(long pid, String container) {
    try {
      return Files.readString(Path.of("/proc/" + pid + "/cgroup")).contains(container);
    } catch (IOException _) {
      return false;
    }
  }

  /** The engine has no call that waits for a command. */
  private Data awaitState(Predicate<Data> wanted) throws IOException, InterruptedException {
    for (Duration pause = PAUSE;
        !closed;
        pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE))) {
      Data state =
          engine.find(path + "/json").orElseThrow(() -> new IOException("the task has ended"));
      if (wanted.test(state)) {
        return state;
      }
      Thread.sleep(pause);
    }
    throw new IOException("the command was ended");
  }

  @Override
  public void write(byte[] input) {
    try {
      connection.out().write(input);
    } catch (IOException _) {
      // The command reads no more.
    }
  }

  @Override
  public void endInput() {
    if (terminal) {
      write(new byte[] {END_OF_FILE});
      return;
    }
    try {
      connection.out().close();
    } catch (IOException _) {
      // The command has ended.
    }
  }

  @Override
  public void resize(int rows, int columns) throws IOException, InterruptedException {
    if (terminal) {
      try {
        engine.post(path + "/resize?h=" + rows + "&w=" + columns, Data.EMPTY);
      } catch (EngineException _) {
        // The command has ended.
      }
    }
  }

  @Override
  public Exit await(OutputStream stdout, OutputStream stderr)
      throws IOException, InterruptedException {
    try {
      copy(connection.answer().body(), stdout, stderr);
    } catch (SocketException _) {
      // The engine resets a connection on which it has left input unread.
    } catch (ClosedChannelException e) {
      throw new IOException("the command was ended", e);
    }
    Data state = awaitState(now -> now.has("ExitCode") && !now.flag("Running"));
    return Exit.withCode((int) state.number("ExitCode"));
  }

  private void copy(InputStream in, OutputStream stdout, OutputStream stderr) throws IOException {
    if (terminal) {
      in.transferTo(stdout);
      return;
    }
    for (Frame frame = Frame.read(in); frame != null; frame = Frame.read(in)) {
      (frame.stream() == Frame.STDERR ? stderr : stdout).write(frame.bytes());
    }
  }

  /** The engine cannot kill a command, so this takes an agent that may signal its process. */
  @Override
  public void close() {
    closed = true;
    process
        .filter(ProcessHandle::isAlive)
        .ifPresent(
            root ->
                Stream.concat(Stream.of(root), root.descendants())
                    .toList()
                    .forEach(ProcessHandle::destroyForcibly));
    try {
      connection.answer().close();
    } catch (IOException _) {
      // It is of no more use either way.
    }
  }
}
