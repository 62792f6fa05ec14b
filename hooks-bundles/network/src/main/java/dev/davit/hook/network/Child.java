package dev.davit.hook.network;

import dev.davit.api.PluginException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * The one program that changes an allocation's network at a time. Killing it could leave half a
 * change that nothing undoes, so a swap or a crash abandons it, and the successor waits for it.
 */
record Child(Site site) {
  private static final Duration TIME_LIMIT = Duration.ofMinutes(1);
  private static final Duration POLL = Duration.ofMillis(20);
  private static final int LONGEST_COMPLAINT = 1000;
  private static final String OWNER = "CNI_CONTAINERID";

  /** How it ended. */
  @SuppressWarnings("ArrayRecordComponent") // It is only passed on.
  record Outcome(int status, byte[] output, String complaint) {}

  Outcome run(Path program, List<String> arguments, Map<String, String> variables, byte[] input)
      throws IOException, PluginException, InterruptedException {
    // Files, since a pipe would break with the agent's death.
    Path output = site.folder().resolve("stdout");
    Path errors = site.folder().resolve("stderr");
    ProcessBuilder builder =
        new ProcessBuilder(program.toString())
            .redirectOutput(output.toFile())
            .redirectError(errors.toFile());
    builder.command().addAll(arguments);
    builder.environment().clear();
    builder.environment().putAll(variables);
    builder.environment().put(OWNER, site.allocationId());
    Process process = builder.start();
    try (OutputStream stdin = process.getOutputStream()) {
      // A plugin does nothing before it has read its input.
      Files.writeString(pidFile(), Long.toString(process.pid()));
      feed(stdin, input);
    } catch (IOException e) {
      kill(process.toHandle());
      throw e;
    }
    if (!process.waitFor(TIME_LIMIT)) {
      kill(process.toHandle());
      throw PluginException.recoverable(program + " was killed, as it took over a minute");
    }
    Files.delete(pidFile());
    String said = Site.textOf(errors).strip();
    return new Outcome(
        process.exitValue(),
        Files.readAllBytes(output),
        said.isEmpty()
            ? "exit code " + process.exitValue()
            : said.substring(0, Math.min(said.length(), LONGEST_COMPLAINT)));
  }

  private static void feed(OutputStream stdin, byte[] input) {
    try (stdin) {
      stdin.write(input);
    } catch (IOException _) {
      // It has ended without reading, and its exit code says why.
    }
  }

  void awaitAbandoned() throws IOException, InterruptedException {
    String pid = Site.textOf(pidFile());
    if (pid.matches("\\d{1,9}")) {
      Instant deadline = Files.getLastModifiedTime(pidFile()).toInstant().plus(TIME_LIMIT);
      while (Instant.now().isBefore(deadline) && mayBeOurs(pid)) {
        Thread.sleep(POLL);
      }
      while (isOurs(variablesOf(pid))) {
        ProcessHandle.of(Long.parseLong(pid)).ifPresent(Child::kill);
        Thread.sleep(POLL);
      }
    }
    Files.deleteIfExists(pidFile());
  }

  /** While a live process changes its program, as a wrapper script does, it shows no variables. */
  private boolean mayBeOurs(String pid) {
    String variables = variablesOf(pid);
    return variables.isEmpty() ? Files.exists(Path.of("/proc", pid, "exe")) : isOurs(variables);
  }

  /** The id may have passed to another process since. */
  private boolean isOurs(String variables) {
    return variables.contains(OWNER + "=" + site.allocationId() + "\0");
  }

  private static String variablesOf(String pid) {
    try {
      return Files.readString(Path.of("/proc", pid, "environ"), StandardCharsets.ISO_8859_1);
    } catch (IOException _) {
      return "";
    }
  }

  private static void kill(ProcessHandle process) {
    List<ProcessHandle> descendants = process.descendants().toList();
    process.destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }

  private Path pidFile() {
    return site.folder().resolve("pid");
  }
}
