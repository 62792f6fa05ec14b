package dev.davit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.config.Foreground.Output;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;

class RunScreenTest {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private final RunScreen screen = new RunScreen(out, err, Assertions::fail);

  private static void write(Output output, String text) {
    output.write(ByteBuffer.wrap(text.getBytes(UTF_8)));
  }

  @Test
  void aLoneTasksBytesPassUnchanged() {
    byte[] binary = {0, (byte) 0xff, '\r', '\n', 7};
    Output output = screen.output("", false);

    output.write(ByteBuffer.wrap(binary));
    output.flush();

    assertThat(out.toByteArray()).isEqualTo(binary);
  }

  @Test
  void theLinesOfSeveralTasksDoNotMix() {
    Output a = screen.output("a", false);
    Output b = screen.output("b", false);

    write(a, "one\ntw");
    write(b, "\nunended");
    write(a, "o\n");
    a.flush();
    b.flush();

    assertThat(out.toString(UTF_8)).isEqualTo("a | one\nb | \na | two\nb | unended\n");
  }

  @Test
  void anEndlessLineIsShownInParts() {
    write(screen.output("a", false), "x".repeat(1 << 20));

    assertThat(out.size()).isEqualTo("a | \n".length() + (1 << 20));
  }

  @Test
  void anEventStartsItsOwnLine() {
    write(screen.output("", true), "50%");
    screen.event("done");

    assertThat(err.toString(UTF_8)).isEqualTo("50%\n==> done\n");
  }
}
