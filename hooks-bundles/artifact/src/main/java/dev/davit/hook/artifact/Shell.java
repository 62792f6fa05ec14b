package dev.davit.hook.artifact;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Runs git and ssh with few variables, no input and no prompts. An interrupt kills them. */
record Shell(Path scratch, Map<String, String> environment) {
  private static final int NOT_INSTALLED = 127;
  private static final int LONGEST_OUTPUT = 1 << 20;
  private static final int LONGEST_COMPLAINT = 600;
  private static final Pattern PASSING =
      Pattern.compile(
          "(?i)error: (5\\d\\d|429)|timed out|connection (refused|reset|closed)|early EOF|RPC failed"
              + "|empty reply|hung up|transfer closed|unreachable");

  Shell with(Map<String, String> more) {
    Map<String, String> all = new HashMap<>(environment);
    all.putAll(more);
    return new Shell(scratch, all);
  }

  /** Gives the output of a command that succeeds. */
  String run(Path folder, List<String> command) throws IOException, InterruptedException {
    Path output = scratch.resolve("stdout");
    Path errors = scratch.resolve("stderr");
    ProcessBuilder builder = new ProcessBuilder("/bin/sh", "-c", "umask 022; exec \"$@\"", "sh");
    builder.command().addAll(command);
    builder.environment().clear();
    builder.environment().putAll(environment);
    Process process =
        builder
            .directory(folder.toFile())
            .redirectInput(Path.of("/dev/null").toFile())
            .redirectOutput(output.toFile())
            .redirectError(errors.toFile())
            .start();
    try {
      if (process.waitFor() != 0) {
        throw failure(command.getFirst(), process.exitValue(), head(errors));
      }
      return head(output);
    } finally {
      kill(process);
    }
  }

  private static IOException failure(String program, int code, String errors) {
    if (code == NOT_INSTALLED) {
      return Refusal.failed("git or ssh is not installed on this node: " + errors.strip());
    }
    String line =
        errors.replaceAll("(?<=://)[^/\\s]*@", "").replaceAll("[\\s\\p{Cntrl}]+", " ").strip();
    String message =
        program + " failed: " + line.substring(Math.max(0, line.length() - LONGEST_COMPLAINT));
    return PASSING.matcher(line).find() ? new IOException(message) : Refusal.failed(message);
  }

  private static String head(Path file) throws IOException {
    try (InputStream content = Files.newInputStream(file)) {
      return new String(content.readNBytes(LONGEST_OUTPUT), UTF_8);
    }
  }

  private static void kill(Process process) throws InterruptedException {
    if (process.isAlive()) {
      List<ProcessHandle> helpers = process.descendants().toList();
      process.destroyForcibly();
      helpers.forEach(ProcessHandle::destroyForcibly);
      process.waitFor();
    }
  }
}
