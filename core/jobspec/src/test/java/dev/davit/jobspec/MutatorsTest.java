package dev.davit.jobspec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.job.Group;
import dev.davit.api.job.Job;
import dev.davit.api.job.JobMutator;
import dev.davit.api.job.Task;
import dev.davit.hcl.Source;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MutatorsTest {
  /** Adds a task, in the way that the first task's kind asks. */
  public static final class Obedient implements JobMutator {
    @Override
    public Job mutate(Job job) throws PluginException {
      Group group = job.groups().getFirst();
      Task first = group.tasks().getFirst();
      Data helper = Data.of(Map.of("name", "helper", "driver", first.driver()));
      Data added =
          switch (first.data().text("kind")) {
            case "add" -> helper.with("config", first.config());
            case "twin" -> first.data();
            case "misfit" -> helper.with("leader", "hunter2");
            case "refuse" -> throw PluginException.fatal("Not today.");
            default -> throw new IllegalStateException("hunter2");
          };
      return new Job(
          job.data()
              .with("group", List.of(group.data().with("task", List.of(first.data(), added)))));
    }
  }

  private static Reading check(String kind) {
    String descriptor =
        "format = 1\nhook \"h\" {\nserves = [\"task.kind\"]\nmutator = \"%s\"\n}"
            .formatted(Obedient.class.getName());
    Catalog catalog =
        Catalog.of(
            Source.of("plugins.hcl", descriptor),
            (name, borrower) -> borrower.use(Class.forName(name)));
    return Reading.of(
        Reading.file("", "", "kind = \"" + kind + "\""),
        Catalog.merge(List.of(Reading.BARE, catalog)));
  }

  @Test
  void whatIsAddedGetsItsDefaults() {
    List<Task> tasks = check("add").result().orElseThrow().groups().getFirst().tasks();

    assertThat(tasks.getLast().name()).isEqualTo("helper");
    assertThat(tasks.getLast().resources().memoryMb()).isEqualTo(300);
    assertThat(tasks.getLast().restart()).isEqualTo(tasks.getFirst().restart());
  }

  @Test
  void aJobWithoutTheBlockIsLeftAlone() {
    assertThat(check("").result().orElseThrow().groups().getFirst().tasks()).hasSize(1);
  }

  @Test
  void aWrongResultOrAFailureRefusesTheJob() {
    Map.of(
            "twin", "As hook \"h\" changed it",
            "refuse", "Not today.",
            "misfit", "failed with IllegalArgumentException",
            "throw", "failed with IllegalStateException")
        .forEach(
            (kind, message) -> {
              assertThat(check(kind).result()).isEmpty();
              assertThat(check(kind).diagnostics().render())
                  .contains(message)
                  .doesNotContain("hunter2");
            });
  }
}
