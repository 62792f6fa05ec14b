package dev.davit.it.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.cli.Davit;
import dev.davit.cli.console.Console;
import dev.davit.cli.console.Output;
import dev.davit.it.process.Command;
import dev.davit.it.process.SharedAgent;
import dev.davit.launcher.config.Host;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;

/** A run of the command line inside the test's own Java, which spares starting another. */
final class InProcess {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private final FutureTask<Integer> exitCode;

  InProcess(SharedAgent agent, String input, String... arguments) {
    Host host = new Host(0, Map.of("DAVIT_DATA_DIR", agent.process.dataDir().toString()));
    Console console =
        new Console(
            new ByteArrayInputStream(input.getBytes(UTF_8)), false, plain(out), plain(err), host);
    exitCode = new FutureTask<>(() -> Davit.execute(console, arguments));
    Thread.startVirtualThread(exitCode);
  }

  private static Output plain(OutputStream stream) {
    return new Output(new PrintStream(stream, true, UTF_8), false, false);
  }

  InProcess exitsWith(int code) throws Exception {
    try {
      assertThat(exitCode.get(60, TimeUnit.SECONDS))
          .as("exit code, after:%n%s%s", out, err)
          .isEqualTo(code);
      return this;
    } finally {
      abandon();
    }
  }

  InProcess awaitStdout(String text) {
    Command.patiently().until(() -> exitCode.isDone() || stdout().contains(text));
    assertThat(stdout()).as(stderr()).contains(text);
    return this;
  }

  void abandon() {
    exitCode.cancel(true);
  }

  String stdout() {
    return out.toString(UTF_8);
  }

  String stderr() {
    return err.toString(UTF_8);
  }
}
