package dev.davit.it.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.it.process.Command;
import dev.davit.it.process.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** {@code davit shell} on a real pseudo-terminal, which util-linux's {@code script} provides. */
final class PseudoTerminal implements AutoCloseable {
  private final Process process;
  private final Path screen;
  private int seen;

  PseudoTerminal(SharedAgent agent) throws IOException {
    screen = Files.createTempFile(agent.sandbox.path(""), "screen", "");
    ProcessBuilder builder =
        agent.finding(
            agent.sandbox.command(
                "script", "-qfec", "stty cols 160 rows 50; exec \"$DAVIT\" shell", "/dev/null"));
    builder.environment().put("DAVIT", Sandbox.HOME.resolve("bin/davit").toString());
    builder.environment().put("TERM", "xterm");
    process = builder.redirectErrorStream(true).redirectOutput(screen.toFile()).start();
  }

  PseudoTerminal type(String keys) throws IOException {
    process.getOutputStream().write(keys.getBytes(UTF_8));
    process.getOutputStream().flush();
    return this;
  }

  /** Waits for text to appear after whatever was last waited for. */
  PseudoTerminal expect(String text) throws IOException {
    Command.patiently().untilAsserted(() -> assertThat(shown().substring(seen)).contains(text));
    seen = shown().indexOf(text, seen) + text.length();
    return this;
  }

  PseudoTerminal atPrompt() throws IOException {
    return expect("g! ");
  }

  String shown() throws IOException {
    return new String(Files.readAllBytes(screen), UTF_8);
  }

  int exitCode() throws InterruptedException {
    assertThat(process.waitFor(Duration.ofSeconds(60))).isTrue();
    return process.exitValue();
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }
}
