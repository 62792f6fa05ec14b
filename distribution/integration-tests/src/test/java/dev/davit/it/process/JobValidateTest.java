package dev.davit.it.process;

import static dev.davit.it.process.JobFiles.batch;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobValidateTest {
  @RegisterExtension final Sandbox sandbox = new Sandbox();

  @Test
  void everyExampleIsValidWithoutAWarning() throws Exception {
    try (Stream<Path> files = Files.list(Sandbox.CHECKOUT.resolve("examples"))) {
      assertThat(files.filter(file -> file.toString().endsWith(".nomad.hcl")))
          .isNotEmpty()
          .allSatisfy(
              file -> {
                Command validate = sandbox.davit("job", "validate", file.toString()).exitsWith(0);
                assertThat(validate.stdout()).endsWith("is valid.\n");
                assertThat(validate.stderr()).isEmpty();
              });
    }
  }

  @Test
  void everyMistakeIsShownWithItsPlaceAndNothingRuns() throws Exception {
    sandbox.write(
        "my job.hcl", batch("echo ran", "kill_timeot = \"5s\"").replace("command", "comand"));

    for (Command command :
        new Command[] {
          sandbox.davit("job", "validate", "my job.hcl"), sandbox.davit("run", "my job.hcl")
        }) {
      assertThat(command.exitsWith(1).stdout()).isEmpty();
      assertThat(command.stderr())
          .contains(
              "my job.hcl:9:5: error",
              "Did you mean \"command\"?",
              "Did you mean \"kill_timeout\"?");
    }
  }

  @Test
  void variablesComeFromFlagsFilesAndTheEnvironment() throws Exception {
    Path job =
        sandbox.write(
            "job.hcl",
            "variable \"a\" {}\nvariable \"b\" {}\nvariable \"c\" {}\n"
                + batch("true").replace("type =", "id = \"${var.a}-${var.b}-${var.c}\"\ntype ="));
    sandbox.write("values.hcl", "b = \"file\"");
    ProcessBuilder command =
        sandbox.davitCommand("job", "validate", "-var", "a=x=y", "-var-file=values.hcl", "-");
    command.redirectInput(job.toFile()).environment().put("NOMAD_VAR_c", "env");

    assertThat(sandbox.start(command).exitsWith(0).stdout())
        .isEqualTo("Job \"x=y-file-env\" is valid.\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          job validate absent.hcl     | Cannot read absent.hcl: no such file or folder.
          job validate tmp            | Cannot read tmp: Is a directory.
          job validate                | FILE
          job validate -var novalue x | NAME=VALUE
          job validat x               | Did you mean
          """)
  void aMistakenCommandLineIsExplained(String arguments, String message) throws Exception {
    assertThat(sandbox.davit(arguments.split(" ")).exitsWith(1).stderr()).contains(message);
  }
}
