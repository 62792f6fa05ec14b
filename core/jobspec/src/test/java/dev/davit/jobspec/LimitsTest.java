package dev.davit.jobspec;

import static dev.davit.jobspec.Reading.file;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.Inputs;
import dev.davit.hcl.Limits;
import dev.davit.hcl.Source;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LimitsTest {
  private static final String MEBIBYTE = "a".repeat(1 << 20);

  @Test
  void aThousandGroupsAreFine() {
    assertThat(Reading.of(file(groups(1000, ""), "", "")).job().groups()).hasSize(1001);
  }

  @Test
  void aFileCanBeTooLarge() {
    Reading.of(file("", "", "") + " ".repeat(Limits.FILE_BYTES)).assertRefused("4 MiB");
    Reading.of("{" + " ".repeat(Limits.FILE_BYTES) + "}").assertRefused("4 MiB");
  }

  @Test
  void aJobCanHaveTooManyBlocks() {
    Reading.of(file(groups(10_000, ""), "", "")).assertRefused("20000 blocks");
    Reading.of("{\"TaskGroups\": [" + "{},".repeat(20_000) + "{}]}").assertRefused("20000 blocks");
  }

  @Test
  void jsonCanBeTooDeepOrHaveTooManyValues() {
    Reading.of("{\"a\":" + "[".repeat(10_000)).assertRefused("depth");
    Reading.of("{\"a\":[" + "1,".repeat(1_000_000) + "1]}").assertRefused("Token count");
  }

  @Test
  void inheritanceCannotMultiplyATextWithoutBound() {
    String update =
        file("update { health_check = \"" + MEBIBYTE + "\" };" + groups(5000, ""), "", "");
    Diagnostics diagnostics = new Diagnostics();
    assertThat(Jobs.parse(Source.of("job.hcl", update), Inputs.NONE, true, diagnostics)).isEmpty();
    assertThat(diagnostics.render()).contains("16 MiB");
    Reading.of(update).assertRefused("16 MiB");
    assertThat(
            Reading.of(file("vault { role = \"" + MEBIBYTE + "\" };" + groups(5000, ""), "", ""))
                .errors())
        .anyMatch(error -> error.contains("too large"));
    assertThat(
            Reading.of(file("name = \"" + MEBIBYTE + "\";" + groups(5000, "service {}"), "", ""))
                .errors())
        .anyMatch(error -> error.contains("limit of 512 bytes"));
  }

  @Test
  void aFloodOfMistakesIsCutShort() {
    assertThat(Reading.of("#" + MEBIBYTE + "\n" + file("", "", "env {};".repeat(50_000))).errors())
        .hasSizeLessThanOrEqualTo(Limits.DIAGNOSTICS + 1)
        .last()
        .isEqualTo("Further errors are not shown.");
  }

  private static String groups(int count, String body) {
    return IntStream.range(0, count)
        .mapToObj(i -> "group \"g" + i + "\" {;" + body + ";task \"t\" { driver = \"plain\" };};")
        .collect(Collectors.joining());
  }
}
