package dev.davit.it.process;

import dev.davit.api.files.Directory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A folder in which a test runs the built distribution, with a bare environment. Whatever is left
 * running in it is ended afterwards, however the test went.
 */
public final class Sandbox implements BeforeEachCallback, AfterEachCallback {
  public static final Path HOME = Path.of(System.getProperty("davit.home")).normalize();
  public static final Path CHECKOUT = Path.of(System.getProperty("davit.checkout")).normalize();

  private final List<Command> commands = new ArrayList<>();
  private Path root;
  private Path home = HOME;

  @Override
  public void beforeEach(ExtensionContext context) throws IOException {
    root = Files.createTempDirectory("davit-it-").toRealPath();
    Files.setPosixFilePermissions(root, PosixFilePermissions.fromString("rwxr-xr-x"));
    Files.setAttribute(Files.createDirectory(temporary()), "unix:mode", 01777);
  }

  public Path path(String relative) {
    return root.resolve(relative);
  }

  /** The {@code TMPDIR} of its commands. */
  public Path temporary() {
    return path("tmp");
  }

  /** For agents. */
  public Path dataDir() {
    return path("data");
  }

  public Path write(String relative, String text) throws IOException {
    Files.createDirectories(path(relative).getParent());
    return Files.writeString(path(relative), text);
  }

  /** A command that has yet to be started. */
  public ProcessBuilder command(String... words) {
    // A build that was started in the background would pass on an ignored SIGINT.
    List<String> line = new ArrayList<>(List.of("env", "--default-signal"));
    line.addAll(List.of(words));
    ProcessBuilder builder = new ProcessBuilder(line).directory(root.toFile());
    builder.environment().clear();
    builder
        .environment()
        .putAll(
            Map.of(
                "PATH", System.getenv("PATH"),
                "JAVA_HOME", System.getProperty("java.home"),
                "CONSUL_HTTP_ADDR", "unix://" + path("no-consul"),
                "HOME", root.toString(),
                // Or root's commands would find an agent that really runs on this machine.
                "DAVIT_DATA_DIR", path("no-agent").toString(),
                "DOCKER_HOST", "unix://" + path("no-docker"),
                "TMPDIR", temporary().toString()));
    return builder;
  }

  /** Makes later commands and agents those of another copy of the distribution. */
  public void useDistribution(Path copy) {
    home = copy;
  }

  public ProcessBuilder davitCommand(String... arguments) {
    ProcessBuilder builder = command(home.resolve("bin/davit").toString());
    builder.command().addAll(List.of(arguments));
    return builder;
  }

  public Command start(ProcessBuilder builder) throws IOException {
    Command command = new Command(builder, path("command-" + commands.size()));
    commands.add(command);
    return command;
  }

  public Command davit(String... arguments) throws IOException {
    return start(davitCommand(arguments));
  }

  /** The processes that work in this folder or were given a path in it: tasks and their shims. */
  public List<ProcessHandle> processes() {
    return ProcessHandle.allProcesses().filter(this::isInside).toList();
  }

  void endProcesses() {
    Command.patiently()
        .pollDelay(Duration.ZERO)
        .until(
            () -> processes().stream().filter(ProcessHandle::destroyForcibly).toList().isEmpty());
  }

  private boolean isInside(ProcessHandle process) {
    try {
      return Files.readSymbolicLink(Path.of("/proc/" + process.pid() + "/cwd")).startsWith(root)
          || process.info().commandLine().orElse("").contains(root + "/");
    } catch (IOException _) {
      return false; // It has ended, or is another user's.
    }
  }

  public List<Path> temporaryFiles() throws IOException {
    try (Stream<Path> files = Files.list(temporary())) {
      return files.toList();
    }
  }

  @Override
  public void afterEach(ExtensionContext context) throws Exception {
    for (Command command : commands) {
      command.kill();
    }
    endProcesses();
    Leftovers.removeBeneath(root);
    Directory.of(root.getParent()).delete(root.getFileName().toString());
  }
}
