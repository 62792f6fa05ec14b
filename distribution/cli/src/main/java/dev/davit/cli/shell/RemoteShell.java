package dev.davit.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.files.Directory;
import dev.davit.api.files.PinnedFolder;
import dev.davit.cli.console.Console;
import dev.davit.cli.console.Output;
import dev.davit.cli.remote.CommandException;
import dev.davit.config.ShellWire;
import dev.davit.config.ShellWire.Frame;
import dev.davit.config.ShellWire.Kind;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Set;

/** A session of an agent's shell, which is fed by the line. */
final class RemoteShell implements AutoCloseable {
  /** The kernel's limit on a socket's address, in bytes. */
  private static final int LONGEST_ADDRESS = 106;

  private static final int OUTPUT_CLOSED = 141;

  private final ShellWire wire;
  private final Console console;
  private final StringBuilder unfinished = new StringBuilder();
  private String lacking = "";
  private int exitCode;
  private boolean open = true;

  private RemoteShell(ShellWire wire, Console console) {
    this.wire = wire;
    this.console = console;
  }

  static RemoteShell connect(Path dataDir, Console console, boolean interactive)
      throws IOException {
    RemoteShell shell = new RemoteShell(new ShellWire(open(dataDir)), console);
    String folder = Path.of("").toAbsolutePath().toString();
    shell.ask(
        Kind.HELLO,
        String.join("\n", ShellWire.VERSION, interactive ? "terminal" : "script", folder));
    return shell;
  }

  private static SocketChannel open(Path dataDir) {
    Path folder = dataDir.resolve(ShellWire.FOLDER);
    Path socket = folder.resolve(ShellWire.SOCKET);
    try {
      Files.readAttributes(socket, BasicFileAttributes.class);
      if (socket.toString().getBytes(UTF_8).length <= LONGEST_ADDRESS) {
        return SocketChannel.open(UnixDomainSocketAddress.of(socket));
      }
      try (PinnedFolder pinned = Directory.of(folder).pin("")) {
        return SocketChannel.open(
            UnixDomainSocketAddress.of(pinned.path().resolve(ShellWire.SOCKET)));
      }
    } catch (NoSuchFileException | java.net.ConnectException _) {
      throw new CommandException(
          "no agent runs in "
              + dataDir
              + "; name its data folder with -data-dir or DAVIT_DATA_DIR");
    } catch (AccessDeniedException _) {
      throw new CommandException(
          "only the user who runs the agent in " + dataDir + " may open its shell");
    } catch (IOException e) {
      throw new CommandException("cannot reach the shell at " + socket, e);
    }
  }

  /** Runs a line, with those before it that waited for their end. */
  void enter(String line) throws IOException {
    if (!awaitsMore() && Set.of("exit", "quit").contains(line.strip())) {
      open = false;
      return;
    }
    Frame answer = ask(Kind.RUN, unfinished.append(line).toString());
    if (answer.kind() == Kind.INCOMPLETE) {
      unfinished.append('\n');
      lacking = answer.text();
    } else {
      forgetUnfinished();
      exitCode = Math.max(exitCode, Integer.parseInt(answer.text()));
    }
  }

  boolean awaitsMore() {
    return !unfinished.isEmpty();
  }

  void forgetUnfinished() {
    unfinished.setLength(0);
  }

  /** False once the user has asked to leave, or nobody reads the output. */
  boolean isOpen() {
    return open;
  }

  /** The exit code, for when no more lines will come. */
  int finish() {
    if (awaitsMore()) {
      throw new CommandException("syntax error: " + lacking);
    }
    return exitCode;
  }

  List<String> complete(List<String> words) throws IOException {
    return ask(Kind.COMPLETE, String.join("\n", words)).text().lines().toList();
  }

  /** May be called while another thread waits for a command. */
  void interrupt() throws IOException {
    wire.send(Frame.of(Kind.INTERRUPT, ""));
  }

  /** Shows the output until the answer comes. */
  private Frame ask(Kind kind, String text) throws IOException {
    wire.send(Frame.of(kind, text));
    while (true) {
      Frame frame = wire.receive();
      if (frame.kind() != Kind.OUT && frame.kind() != Kind.ERR) {
        return frame;
      }
      Output output = frame.kind() == Kind.OUT ? console.out() : console.err();
      output.raw().write(frame.content().array(), 0, frame.content().limit());
      if (output.raw().checkError()) {
        open = false;
        return Frame.of(Kind.DONE, Integer.toString(OUTPUT_CLOSED));
      }
    }
  }

  @Override
  public void close() throws IOException {
    wire.close();
  }
}
