package dev.davit.it.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.it.process.Command;
import dev.davit.it.process.SharedAgent;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Each limit at its value, and one past it. */
@EnabledIfSystemProperty(named = "limits.large", matches = "true")
class ShellEdgesTest {
  @RegisterExtension static final SharedAgent AGENT = new SharedAgent();

  @Test
  void aHundredNestedCommands() throws Exception {
    IntFunction<String> nested =
        n -> "echo " + "(echo ".repeat(n - 1) + "deepest" + ")".repeat(n - 1);

    Command session =
        AGENT.script(nested.apply(101), nested.apply(100), nested.apply(101)).exitsWith(1);

    assertThat(session.stdout()).containsOnlyOnce("deepest");
    assertThat(session.stderr().lines())
        .hasSize(2)
        .allMatch(line -> line.contains("more than 100 commands"));
  }

  @Test
  void aHundredCommandsInTheBackground() throws Exception {
    AGENT.runService("quiet", "exec sleep 600");
    IntFunction<String> echoAfter = n -> "logs -f quiet &\n".repeat(n - 1) + "echo last";

    assertThat(AGENT.script(echoAfter.apply(100)).exitsWith(0).stdout()).contains("last");
    assertThat(AGENT.script(echoAfter.apply(101)).exitsWith(1).stderr())
        .contains("more than 100 commands");
  }

  @Test
  void theShellLooksBackFourMebibytes() throws Exception {
    String id = runWithLastLinesOf("four", 4 << 20);

    String whole = AGENT.shell("logs -n 1 " + id);
    String cut = AGENT.shell("logs -stderr -n 1 " + id);

    assertThat(List.of(whole.length(), cut.length())).containsOnly(4 << 20);
    assertThat(List.of(whole.charAt(0), cut.charAt(0))).containsExactly('>', ' ');
  }

  @Test
  void theCommandLineLooksBack64Mebibytes() throws Exception {
    String id = runWithLastLinesOf("sixty-four", 64 << 20);

    String whole = AGENT.davit("logs", "-n", "1", id).exitsWith(0).stdout();

    assertThat(whole.length()).isEqualTo(64 << 20);
    assertThat(whole.charAt(0)).isEqualTo('>');
    assertThat(AGENT.davit("logs", "-stderr", "-n", "1", id).exitsWith(1).stderr())
        .contains("64 MiB", "use -c");
  }

  /**
   * The last line of its output has this size, with its newline. That of its errors has one more.
   */
  private static String runWithLastLinesOf(String job, int size) throws Exception {
    String line = "echo first; printf '>'; head -c %d /dev/zero | tr -c x ' '; echo end";
    String id =
        AGENT.runService(
            job,
            "(%s); (%s) >&2; exec sleep 600"
                .formatted(line.formatted(size - 5), line.formatted(size - 4)));
    Command.patiently()
        .until(
            () ->
                lastBytes(id, "-stdout").equals("end\n")
                    && lastBytes(id, "-stderr").equals("end\n"));
    return id;
  }

  private static String lastBytes(String id, String stream) throws Exception {
    return AGENT.davit("logs", stream, "-c", "4", id).exitsWith(0).stdout();
  }
}
