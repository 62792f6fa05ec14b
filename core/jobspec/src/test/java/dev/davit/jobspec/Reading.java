package dev.davit.jobspec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.job.Group;
import dev.davit.api.job.Job;
import dev.davit.api.job.Task;
import dev.davit.hcl.Diagnostic;
import dev.davit.hcl.Diagnostic.Severity;
import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.Inputs;
import dev.davit.hcl.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;

/** What checking a job gave. */
record Reading(Optional<Job> result, Diagnostics diagnostics) {
  /** Drivers, and no hook. */
  static final Catalog BARE =
      catalog(
          """
          driver "plain" {}
          driver "shell" {
            serves = ["task.user"]
            config {
              attribute "command" {
                type     = string
                required = true
              }
            }
          }
          """);

  /** With a hook that serves the blocks whose rules are tested. */
  static final Catalog FULL =
      Catalog.merge(
          List.of(
              BARE,
              catalog(
                  """
                  hook "all" {
                    serves = [
                      "job.type", "job.update", "job.migrate", "job.periodic", "job.parameterized",
                      "group.update", "group.migrate", "group.volume", "group.volume.type", "group.service",
                      "task.service", "task.template", "task.artifact", "task.vault", "task.logs",
                      "task.identity", "task.secret", "task.volume_mount", "task.dispatch_payload",
                    ]
                  }
                  """)));

  static Catalog catalog(String plugins) {
    return Catalog.of(Source.of("plugins.hcl", "format = 1\n" + plugins));
  }

  static Reading of(String text) {
    return of(text, FULL);
  }

  static Reading of(String text, Catalog catalog) {
    return of(Source.of("job.hcl", text), Inputs.NONE, catalog);
  }

  static Reading of(Source source, Inputs inputs, Catalog catalog) {
    Diagnostics diagnostics = new Diagnostics();
    return new Reading(Jobs.check(source, inputs, catalog, diagnostics), diagnostics);
  }

  /** A job of one task, with more in each of its three blocks. A semicolon ends a line. */
  static String file(String job, String group, String task) {
    return "job \"j\" {;%s;group \"g\" {;%s;task \"t\" {;driver = \"plain\";%s;};};}"
        .formatted(job, group, task)
        .replace(';', '\n');
  }

  static String fileWith(String scope, String text) {
    return switch (scope) {
      case "job" -> file(text, "", "");
      case "group" -> file("", text, "");
      case "task" -> file("", "", text);
      default -> file("type = \"" + scope + "\"", text, "");
    };
  }

  static String resource(String name) {
    try (InputStream input = Reading.class.getResourceAsStream("/" + name)) {
      return new String(input.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Job job() {
    assertThat(errors()).isEmpty();
    return result.orElseThrow();
  }

  Group group() {
    return job().groups().getFirst();
  }

  Task task() {
    return group().tasks().getFirst();
  }

  List<String> errors() {
    return messages(Severity.ERROR);
  }

  List<String> warnings() {
    return messages(Severity.WARNING);
  }

  void assertRefused(String reason) {
    assertThat(errors()).singleElement().asString().contains(reason);
    assertThat(result).isEmpty();
  }

  private List<String> messages(Severity severity) {
    return diagnostics.all().stream()
        .filter(found -> found.severity() == severity)
        .map(Diagnostic::message)
        .toList();
  }
}
