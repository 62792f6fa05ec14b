package dev.davit.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.client.Json;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OutputTest {
  private static final String HOSTILE = "a\033]0;title\007\r\n\233[2J" + (char) 0x202e + "b";

  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

  private Output output(boolean colour) {
    return new Output(new PrintStream(printed, true, UTF_8), colour, colour);
  }

  @Test
  void noTextCanDriveTheTerminal() {
    Output out = output(false);
    out.line(HOSTILE, Style.RED.of(HOSTILE));
    out.lines(Style.PLAIN, HOSTILE);
    out.heading(HOSTILE);
    out.table(Table.of(HOSTILE, "x").row(HOSTILE, Style.status(HOSTILE)));
    out.json(Json.object().with(HOSTILE, HOSTILE));
    new LiveBlock(out).draw(List.of(HOSTILE), Table.of(HOSTILE));
    assertThat(printed.toString(UTF_8).replaceAll("\033\\[\\?7[lh]", "")).matches("[ -~\n]+");
  }

  @Test
  void escapedJsonMeansTheSame() {
    output(false).json(Json.of(HOSTILE));
    assertThat(Json.parse(printed.toString(UTF_8)).asText()).isEqualTo(HOSTILE);
  }

  @Test
  void columnsLineUpWhateverTheCellsHold() {
    output(true)
        .table(
            Table.of("Name", "Gone", "End")
                .row("日本語", 0, 1)
                .row(Style.status("down"), 0, 2)
                .row("a\nb", 0, 3)
                .row("", 0, 4)
                .keepColumn("Gone", false));
    assertThat(printed.toString(UTF_8).lines())
        .containsExactly(
            "Name    End", "日本語  1", "\033[31mdown\033[0m    2", "a\\nb    3", "<none>  4");
  }

  @Test
  void liveBlockErasesAsManyLinesAsItDrew() {
    LiveBlock block = new LiveBlock(output(true));
    block.draw(List.of("one"), Table.of("A").row(1));
    printed.reset();
    block.draw(List.of("two"), Table.of("A"));
    assertThat(printed.toString(UTF_8)).startsWith("\033[3F\033[J").contains("two");
  }

  @Test
  void sizesAndSpansAreShort() {
    assertThat(Stream.of(0L, 1023L, 1536L, 10L << 20, Long.MAX_VALUE).map(Formats::bytes))
        .containsExactly("0 B", "1023 B", "1.5 KiB", "10 MiB", "8.0 EiB");
    assertThat(Stream.of(-5, 59, 61, 3660, 90_000).map(Duration::ofSeconds).map(Formats::span))
        .containsExactly("0s", "59s", "1m1s", "1h1m", "1d1h");
    assertThat(Formats.shellWord("it's $x")).isEqualTo("'it'\\''s $x'");
  }
}
