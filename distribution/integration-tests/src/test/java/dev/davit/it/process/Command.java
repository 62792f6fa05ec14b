package dev.davit.it.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** A process whose output goes to files. */
public final class Command {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final Process process;
  private final Path stdout;
  private final Path stderr;

  Command(ProcessBuilder builder, Path stem) throws IOException {
    this.stdout = Path.of(stem + ".stdout");
    this.stderr = Path.of(stem + ".stderr");
    this.process = builder.redirectOutput(stdout.toFile()).redirectError(stderr.toFile()).start();
    process.getOutputStream().close();
  }

  public static ConditionFactory patiently() {
    return Awaitility.await().pollInterval(Duration.ofMillis(20)).atMost(PATIENCE);
  }

  /** What it has written so far. */
  public String stdout() throws IOException {
    return new String(Files.readAllBytes(stdout), StandardCharsets.UTF_8);
  }

  public String stderr() throws IOException {
    return new String(Files.readAllBytes(stderr), StandardCharsets.UTF_8);
  }

  public Command awaitStdout(String text) throws Exception {
    return awaitText(this::stdout, text);
  }

  public Command awaitStderr(String text) throws Exception {
    return awaitText(this::stderr, text);
  }

  private Command awaitText(Callable<String> stream, String text) throws Exception {
    patiently().until(() -> !process.isAlive() || stream.call().contains(text));
    assertThat(stream.call()).as(stderr()).contains(text);
    return this;
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  public long pid() {
    return process.pid();
  }

  public int exitCode() throws Exception {
    assertThat(process.waitFor(PATIENCE)).as("it ended, having said:%n%s", stderr()).isTrue();
    return process.exitValue();
  }

  /** Waits for its end, which must come with this code and with no stack trace. */
  public Command exitsWith(int code) throws Exception {
    assertThat(exitCode()).as("exit code, having said:%n%s", stderr()).isEqualTo(code);
    assertThat(stderr()).doesNotContain("\tat ");
    return this;
  }

  public Command signal(String name) throws Exception {
    Process kill = new ProcessBuilder("sh", "-c", "kill -s " + name + " " + pid()).start();
    assertThat(kill.waitFor()).isZero();
    return this;
  }

  public void kill() throws InterruptedException {
    process.destroyForcibly().waitFor();
  }
}
