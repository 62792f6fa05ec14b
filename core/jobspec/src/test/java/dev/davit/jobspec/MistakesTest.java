package dev.davit.jobspec;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.hcl.Inputs;
import dev.davit.hcl.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MistakesTest {
  private static final String SHOP = Reading.resource("shop.nomad.hcl");

  @Test
  void allAreReportedAtOnceWithPlaceLineAndSuggestion() {
    Reading reading =
        Reading.of(
            """
            job "j" {
              typ = "batch"
              group "g" {
                count = "many"
                task "t" {
                  driver = "shell"
                  config { comand = "true" }
                  resources { memory = 1 }
                }
              }
            }
            """);
    assertThat(reading.diagnostics().render())
        .startsWith(
            """
            job.hcl:2:3: error: "typ" is not known in this job block. Did you mean "type"?
              2 |   typ = "batch"
                |   ^^^
            """)
        .contains("job.hcl:4:13: error: count: ")
        .containsPattern("job.hcl:7:16: .*config.comand is not known. Did you mean \"command\"")
        .containsPattern("job.hcl:8:19: .*memory must be at least 10, but is 1");
    assertThat(reading.errors()).hasSize(4);
  }

  @Test
  void anInheritedMistakeIsReportedOnceWhereItIsWritten() {
    Reading reading =
        Reading.of(
            Reading.file(
                "update { canary = -1 };group \"h\" {;task \"t\" { driver = \"plain\" };}",
                "",
                ""));
    reading.assertRefused("update.canary must be at least 0");
    assertThat(reading.diagnostics().render()).startsWith("job.hcl:2:10:");
  }

  @Test
  void aFileHoldsOneJobAndNothingElse() {
    String job = Reading.file("", "", "");
    Reading.of("").assertRefused("no job block");
    Reading.of(job + "\n" + job).assertRefused("only one job");
    Reading.of("local {}\n" + job).assertRefused("Did you mean \"locals\"?");
    Reading.of("type = \"batch\"\n" + job).assertRefused("outside the job block");
  }

  @Test
  void howAFileWasSavedMakesNoDifference() {
    for (byte[] saved :
        List.of(
            SHOP.replace("\n", "\r\n").getBytes(UTF_8),
            ("\uFEFF" + SHOP).getBytes(UTF_8),
            SHOP.getBytes(UTF_16),
            SHOP.replaceAll("(?m)^  ( ?)(?=\\S)", "\t").getBytes(UTF_8),
            SHOP.stripTrailing().getBytes(UTF_8))) {
      assertThat(Reading.of(Source.of("my job.hcl", saved), Inputs.NONE, Reading.FULL).job())
          .isEqualTo(Reading.of(SHOP).job());
    }
  }

  @Test
  void filesAreReadOnlyWithADirectory(@TempDir Path folder) throws IOException {
    Path note = Files.writeString(folder.resolve("note"), "private");
    Source source =
        Source.of("job.hcl", Reading.file("", "", "env { A = file(\"" + note + "\") }"));
    Inputs local = new Inputs(Map.of(), List.of(), Map.of(), folder);
    assertThat(Reading.of(source, local, Reading.FULL).task().env()).containsEntry("A", "private");
    Reading.of(source, Inputs.NONE, Reading.FULL).assertRefused("file");
  }

  @Test
  void aDamagedFileGivesAJobOrAnErrorAndNeverThrows() {
    Random random = new Random(1);
    List<String> values =
        List.of("null", "\"\"", "-1", "1e30", "[]", "[null]", "{}", "{ a = [] }", "true", "x.y[");
    for (int i = 0; i < 1500; i++) {
      String[] lines = SHOP.split("\n", -1);
      for (int damage = random.nextInt(4); damage >= 0; damage--) {
        int at = random.nextInt(lines.length);
        lines[at] =
            random.nextInt(4) == 0
                ? lines[random.nextInt(lines.length)]
                : lines[at].replaceFirst("= .*", "= " + values.get(random.nextInt(values.size())));
      }
      Reading reading = Reading.of(String.join("\n", lines));
      assertThat(reading.result().isPresent()).isEqualTo(reading.errors().isEmpty());
    }
  }
}
