package dev.davit.lifecycle.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class TaskEnvironmentTest {
  private static TaskEnvironment environment(Map<String, String> written) {
    return TaskEnvironment.of(
        Map.of("PATH", "/bin", "NOMAD_PORT_a-b", "80", "NOMAD_META_x-y", "${attr.os.name}"),
        written,
        Map.of("SECRET", "pa$$${PATH}", "DIR", "/local"),
        reference -> Optional.ofNullable(Map.of("attr.os.name", "debian").get(reference)));
  }

  @Test
  void envBlockSeesTheNodeTheHooksAndItsSiblings() {
    Map<String, String> written =
        Map.of(
            "A", "${B}/${NOMAD_PORT_a-b}", "B", "${DIR}", "PATH", "${PATH}:/opt", "C", "${NOPE}");

    assertThat(environment(written).variables())
        .containsEntry("A", "/local/80")
        .containsEntry("PATH", "/bin:/opt")
        .containsEntry("C", "${NOPE}")
        .containsEntry("NOMAD_PORT_a_b", "80")
        .containsEntry("NOMAD_META_x_y", "debian");
  }

  @Test
  void whatAHookGivesIsNeverInterpolatedAndWins() {
    assertThat(environment(Map.of("COPY", "${SECRET}", "DIR", "mine")).variables())
        .containsEntry("SECRET", "pa$$${PATH}")
        .containsEntry("COPY", "pa$$${PATH}")
        .containsEntry("DIR", "/local");
  }

  @Test
  void configTakesIndexesAndEscapes() {
    String text = "${env[\"x.y\"]} ${attr[\"os.name\"]} ${NOMAD_PORT_a_b} $${HOME} %%{x} $HOME";

    assertThat(environment(Map.of("x.y", "1")).interpolateStrictly(text))
        .isEqualTo("1 debian 80 ${HOME} %{x} $HOME");
  }

  @Test
  void configRefusesAnUnknownReference() {
    assertThatThrownBy(() -> environment(Map.of()).interpolateStrictly("rm -r /data/${TYPO}"))
        .hasMessageContaining("${TYPO}")
        .hasMessageContaining("$$${TYPO}");
  }

  @Test
  void expansionIsLimited() {
    String full = "${A}".repeat(4096);
    Map<String, String> written = Map.of("A", "x".repeat(1024), "C", "x", "B", full + "${C}");

    assertThat(environment(Map.of("A", "x".repeat(1024), "B", full)).variables().get("B"))
        .hasSize(4 << 20);

    assertThatThrownBy(() -> environment(written)).hasMessageContaining("4 MiB");
  }
}
