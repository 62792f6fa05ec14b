package dev.davit.hook.variables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.extension.TemplateAnswer;
import dev.davit.api.extension.TemplateQuery;
import dev.davit.testkit.FakePluginContext;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TemplateFunctionsTest {
  private static final Workload WEB = new Workload("default", "web", "g", "t");
  private static final Access ACCESS =
      new Access(
          List.of(
              grant("default", "w*", "*", "shared/*", "certs/web@infra"),
              grant("default", "web", "other", "for-other-task"),
              grant("default", "db", "*", "for-other-job"),
              grant("team", "*", "*", "for-other-namespace@*")));

  private final Variables variables =
      new Variables(new FakePluginContext(Path.of("unused")).records(), InstantSource.system());
  private final TemplateFunctions functions = new TemplateFunctions(variables, ACCESS);

  private static Data grant(String namespace, String job, String task, String... paths) {
    return Data.of(
        Map.of(
            "namespace",
            namespace,
            "job",
            job,
            "group",
            "*",
            "task",
            task,
            "paths",
            List.of(paths)));
  }

  private static TemplateQuery query(String function, String... arguments) {
    return TemplateQuery.of(function, List.of(arguments), WEB.toData());
  }

  private Variable put(String address, String value) throws PluginException {
    return variables
        .put(Address.parse(address, "default"), Map.of("k", value), OptionalLong.empty())
        .variable();
  }

  @ParameterizedTest
  @CsvSource({
    "nomad/jobs, true",
    "nomad/jobs/web, true",
    "nomad/jobs/web/g, true",
    "nomad/jobs/web/g/t, true",
    "shared/a/b, true",
    "certs/web@infra, true",
    "nomad/jobs/web2, false",
    "nomad/jobs/web/g/u, false",
    "nomad/jobs/web/g/t/x, false",
    "nomad/jobs/web@infra, false",
    "shared, false",
    "shared/a@infra, false",
    "certs/web, false",
    "for-other-task, false",
    "for-other-job, false",
    "for-other-namespace, false"
  })
  void everyFunctionKeepsToWhatIsOwnOrGranted(String address, boolean allowed) throws Exception {
    Variable variable = put(address, "v");
    TemplateAnswer refusal =
        TemplateAnswer.missing(
            "the variable " + address + ", which this task needs a grant to read");

    assertThat(functions.fetch(query("nomadVar", address)))
        .isEqualTo(allowed ? TemplateAnswer.of(GoValues.items(variable)) : refusal);
    assertThat(functions.fetch(query("nomadVarExists", address)))
        .isEqualTo(allowed ? TemplateAnswer.of(true) : refusal);
    assertThat((List<?>) functions.fetch(query("nomadVarList", "@*")).value())
        .hasSize(allowed ? 1 : 0);
    assertThat(functions.fetch(query("nomadVarListSafe", "@*")).whatIsMissing().isEmpty())
        .isEqualTo(allowed);
  }

  @Test
  void aSlashInAJobsNameOpensNoGroupOfAnother() {
    assertThat(
            new Workload("default", "web/g", "t", "x")
                .owns(new Address("default", "nomad/jobs/web/g")))
        .isFalse();
  }

  @Test
  void aWatchEndsOnlyWhenItsAnswerChanges() throws Exception {
    TemplateQuery query = query("nomadVar", "/nomad/jobs/web/");
    TemplateAnswer missing = functions.fetch(query);
    assertThat(missing.whatIsMissing()).contains("the variable nomad/jobs/web");
    FutureTask<TemplateAnswer> next = new FutureTask<>(() -> functions.fetch(query.after(missing)));
    Thread watcher = Thread.ofPlatform().start(next);
    put("nomad/jobs", "other");
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> watcher.getState() == Thread.State.TIMED_WAITING);

    Variable written = put("nomad/jobs/web", "v");

    assertThat(next.get()).isEqualTo(TemplateAnswer.of(GoValues.items(written)));
  }

  @Test
  void aBadArgumentFailsForGoodAndIsNotQuoted() {
    assertThatThrownBy(() -> functions.fetch(query("nomadVar", "hush!")))
        .isInstanceOfSatisfying(PluginException.class, e -> assertThat(e.isRecoverable()).isFalse())
        .hasMessageNotContaining("hush");
    assertThatThrownBy(() -> functions.fetch(query("nomadVar"))).hasMessage("it takes one path");
  }
}
