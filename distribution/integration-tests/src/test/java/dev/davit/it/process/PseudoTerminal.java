package dev.davit.it.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/**
 * A script that finds {@code $DAVIT} and its agent, on a real pseudo-terminal, which util-linux
 * provides.
 */
public final class PseudoTerminal implements AutoCloseable {
  private final Process process;
  private final Path screen;
  private int seen;

  public PseudoTerminal(SharedAgent agent, String script) throws IOException {
    screen = Files.createTempFile(agent.sandbox.path(""), "screen", "");
    ProcessBuilder builder =
        agent.finding(
            agent.sandbox.command(
                "script", "-qfec", "stty cols 160 rows 50; " + script, "/dev/null"));
    builder.environment().put("DAVIT", Sandbox.HOME.resolve("bin/davit").toString());
    builder.environment().put("TERM", "xterm");
    process = builder.redirectErrorStream(true).redirectOutput(screen.toFile()).start();
  }

  public PseudoTerminal type(String keys) throws IOException {
    process.getOutputStream().write(keys.getBytes(UTF_8));
    process.getOutputStream().flush();
    return this;
  }

  /** Waits for text to appear after whatever was last waited for. */
  public PseudoTerminal expect(String text) throws IOException {
    Command.patiently().untilAsserted(() -> assertThat(shown().substring(seen)).contains(text));
    seen = shown().indexOf(text, seen) + text.length();
    return this;
  }

  public PseudoTerminal atPrompt() throws IOException {
    return expect("g! ");
  }

  public String shown() throws IOException {
    return new String(Files.readAllBytes(screen), UTF_8);
  }

  public int exitCode() throws InterruptedException {
    assertThat(process.waitFor(Duration.ofSeconds(60))).isTrue();
    return process.exitValue();
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }
}
