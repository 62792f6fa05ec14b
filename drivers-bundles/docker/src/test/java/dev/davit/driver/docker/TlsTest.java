package dev.davit.driver.docker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.Signal;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Command;
import dev.davit.api.driver.Execution;
import dev.davit.testkit.FakeLaunch;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** An engine at a TCP port, which wants a client's certificate. */
class TlsTest extends OnANode {
  @BeforeEach
  void turnToThePort() throws Exception {
    configure("endpoint", "tcp://127.0.0.1:" + engine().reachOverTls());
  }

  @Test
  void runsATaskAndCommandsInIt() throws Exception {
    configure("tls", engine().tls());
    FakeLaunch task = launch(task("trap 'echo bye; exit 3' TERM; echo hi; sleep 600 & wait"));
    until(() -> log(task, "stdout").equals("hi\n"));
    swap(task);

    assertThat(outputOf(task, "wc -c")).isEqualTo("1048576\n");
    assertThat(outputOf(task, "echo unread")).isEqualTo("unread\n");

    driver.stop(task, Signal.TERM, Duration.ofMinutes(1));
    assertThat(driver.await(task).code()).isEqualTo(3);
    assertThat(log(task, "stdout")).isEqualTo("hi\nbye\n");
  }

  @Test
  void eachSideMustKnowTheOther() throws Exception {
    assertThatThrownBy(() -> launch(task("true"))).hasMessageContaining("to an HTTPS server");

    Data files = Data.of(engine().tls());
    configure("tls", files.with("ca", null));
    assertThatThrownBy(() -> launch(task("true"))).hasMessageContaining("certification path");

    configure("tls", Data.EMPTY.with("ca", files.text("ca")));
    assertThatThrownBy(() -> launch(task("true"))).hasMessageContaining("does not answer");
  }

  private String outputOf(FakeLaunch task, String script) throws Exception {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    try (Execution execution = driver.exec(task, Command.of(List.of("sh", "-c", script)))) {
      FutureTask<Integer> code = new FutureTask<>(() -> execution.await(output, output).code());
      Thread.startVirtualThread(code);
      execution.write(new byte[1 << 20]);
      execution.endInput();
      assertThat(code.get()).isZero();
    }
    return output.toString(UTF_8);
  }
}
