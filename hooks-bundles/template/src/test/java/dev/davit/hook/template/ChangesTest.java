package dev.davit.hook.template;

import static dev.davit.hook.template.Rig.await;
import static dev.davit.hook.template.Rig.template;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Exit;
import dev.davit.api.extension.TemplateAnswer;
import dev.davit.api.extension.TemplateQuery;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What follows when a template's data is missing, changes or goes away. */
class ChangesTest {
  private static final String SIGNAL = "signal: SIGHUP local/a changed";

  private Rig rig;

  @BeforeEach
  void prepare(@TempDir Path root) throws Exception {
    rig = new Rig(root);
    rig.set("a", "1");
    rig.set("b", "1");
  }

  @AfterEach
  void close() throws Exception {
    rig.close();
  }

  private static Data showing(String key, String changeMode) {
    return template("local/" + key, "{{key `" + key + "`}}", changeMode);
  }

  /** Changes b and waits for its file, so that all that came before has been dealt with. */
  private void settle(Rig.Work task) {
    for (String value : List.of("settling", "settled")) {
      rig.set("b", value);
      task.awaitFile("local/b", value);
    }
  }

  @Test
  void aWaitingTaskSaysWhatIsMissingAndAsksNothingBuiltFromTheGap() throws Exception {
    Rig.Work task = rig.task(template("local/x", "{{key (key `name`)}}", "restart"));
    var started = task.startLater();
    task.awaitEvent("Template: Missing: the key name");

    rig.set("name", PluginException.recoverable("sealed"));
    task.awaitEvent("Template: Missing: key \"name\" (sealed)");
    rig.set("name", "a");
    started.call();

    assertThat(task.read("local/x")).isEqualTo("1");
    assertThat(rig.queries)
        .extracting(TemplateQuery::arguments)
        .containsOnly(List.of("name"), List.of("a"));
    assertThat(task.context.requests()).isEmpty();
  }

  @Test
  void aFunctionOfAnAbsentBundleIsAwaitedButAnUnknownOneFails() throws Exception {
    Rig.Work waiting = rig.task(template("local/x", "{{secret `a`}}", "noop"));
    Thread start = Thread.startVirtualThread(new FutureTask<>(waiting::start));
    waiting.awaitEvent(
        "Template: Missing: secret \"a\" (no running bundle provides this function)");
    start.interrupt();
    start.join();

    assertThatThrownBy(rig.task(template("local/x", "\n{{if 0}}{{secrit}}{{end}}", "noop"))::start)
        .hasMessage("local/x: line 2: the function \"secrit\" is not defined");
  }

  @ParameterizedTest
  @CsvSource({"restart, restart: local/a changed", "signal, " + SIGNAL, "script, exec: reload now"})
  void aChangeWhileTheAgentIsDownActsOnceAndOnlyForItsTemplate(String mode, String request)
      throws Exception {
    Data other = template("local/other", "{{key `same`}}{{timestamp}}{{env `LATER`}}", "restart");
    rig.set("same", "1");
    Rig.Work task = rig.task(showing("a", mode), other, showing("b", "noop"));
    task.start();

    task.detach();
    rig.set("a", "2");
    rig.node.advance(Duration.ofHours(1));
    task.context.variables().put("LATER", "from a later hook");
    task.resume();
    task.awaitRequests(request);
    assertThat(task.read("local/a")).isEqualTo("2");
    if (mode.equals("restart")) {
      task.context.variables().remove("LATER");
      task.start();
    }
    settle(task);

    task.detach();
    task.resume();
    settle(task);
    assertThat(task.context.requests()).containsExactly(request);
  }

  @Test
  void anActionThatWaitsForItsSplayOutlivesASwap() throws Exception {
    Rig.Work task =
        rig.task(showing("a", "signal").with("splay", Duration.ofDays(1)), showing("b", "noop"));
    task.start();
    rig.set("a", "2");
    task.awaitFile("local/a", "2");
    settle(task);
    task.detach();
    task.resume();
    settle(task);
    assertThat(task.context.requests()).isEmpty();

    rig.node.advance(Duration.ofDays(1));
    settle(task);
    task.awaitRequests(SIGNAL);
  }

  @Test
  void aWaitHoldsBackRenderingUntilThingsAreStillOrItsMaxHasPassed() throws Exception {
    Map<String, Duration> wait = Map.of("min", Duration.ofHours(2), "max", Duration.ofHours(3));
    Rig.Work task = rig.task(showing("a", "signal").with("wait", wait), showing("b", "noop"));
    task.start();
    for (String value : List.of("2", "3")) {
      rig.set("a", value);
      await(() -> task.context.state().toString().contains("value=" + value));
      settle(task);
      assertThat(task.read("local/a")).isEqualTo("1");
      rig.node.advance(Duration.ofMinutes(90));
    }
    settle(task);

    assertThat(task.read("local/a")).isEqualTo("3");
    task.awaitRequests(SIGNAL);
  }

  @Test
  void aResumedWatchContinuesFromItsAnswer() throws Exception {
    Rig.Work task = rig.task(showing("a", "restart"));
    task.start();
    task.detach();
    await(() -> rig.blocked.get() == 0);
    rig.queries.clear();
    task.resume();
    await(() -> rig.blocked.get() == 1);

    assertThat(rig.queries)
        .extracting(TemplateQuery::previous)
        .containsExactly(Optional.of(TemplateAnswer.of("1")));
  }

  @Test
  void aWaitingTaskKeepsItsAnswersThroughASwapButNotThroughAReboot() throws Exception {
    Rig.Work task = rig.task(template("local/both", "{{key `a`}}{{key `late`}}", "restart"));
    Thread cutShort = Thread.startVirtualThread(new FutureTask<>(task.hook::prestart));
    Rig.await(() -> task.context.state().toString().contains("the key late"));
    cutShort.interrupt();
    task.detach();

    task.hook = rig.hookFor(task.context);
    rig.set("late", "!");
    task.start();
    assertThat(task.read("local/both")).isEqualTo("1!");
    assertThat(firstQueriesOf("a")).isOne();

    task.detach();
    Files.delete(task.folder.resolve("local/both"));
    rig.node.reboot();
    task.hook = rig.hookFor(task.context);
    task.start();
    assertThat(task.read("local/both")).isEqualTo("1!");
    assertThat(firstQueriesOf("a")).isEqualTo(2);
  }

  private long firstQueriesOf(String key) {
    return rig.queries.stream()
        .filter(query -> query.arguments().contains(key) && query.previous().isEmpty())
        .count();
  }

  @Test
  void tasksShareAWatchOnlyWhileTheirCredentialsAreTheSame() throws Exception {
    Rig.Work first = rig.task(showing("a", "restart"));
    Rig.Work second = rig.task(showing("a", "restart"));
    first.start();
    second.start();
    await(() -> rig.blocked.get() == 1);
    assertThat(rig.queries).hasSize(2);

    second.context.share(Rig.TOKEN, TemplateAnswer.of("new"));
    await(() -> rig.blocked.get() == 2);
    assertThat(rig.queries.get(2))
        .isEqualTo(TemplateQuery.of("key", List.of("a"), TemplateAnswer.of("new").data()));

    first.hook.stop();
    second.hook.stop();
    await(() -> rig.blocked.get() == 0);
    assertThat(second.context.requests()).isEmpty();
  }

  @Test
  void aRunningTaskKeepsItsFileAndCanRestartWhileItsDataIsAwayOrGone() throws Exception {
    Rig.Work task = rig.task(showing("a", "restart"));
    task.start();

    int asked = rig.queries.size();
    rig.set("a", PluginException.recoverable("sealed"));
    await(() -> rig.queries.size() > asked + 1);
    task.start();
    rig.set("a", null);
    task.awaitEvent("Template: Missing: the key a");
    task.start();

    assertThat(task.read("local/a")).isEqualTo("1");
    assertThat(task.context.requests()).isEmpty();
  }

  @Test
  void aRefusalFailsARunningTask() throws Exception {
    Rig.Work task = rig.task(showing("a", "noop"));
    task.start();
    rig.set("a", PluginException.fatal("permission denied"));

    task.awaitRequests("fail: local/a: line 1: key: \"a\": permission denied");
  }

  @Test
  void aFailedScriptFailsTheTaskOnlyIfAskedAndShowsNoOutput() throws Exception {
    Data script = Data.of(Map.of("command", "reload", "fail_on_error", true));
    Rig.Work task =
        rig.task(showing("a", "script"), showing("b", "script").with("change_script", script));
    task.start();

    task.context.answerCommands(Optional.of(Exit.withCode(3)), "hunter2");
    rig.set("a", "2");
    task.awaitEvent("Task hook failed: template: the change script of local/a exited with 3");
    task.context.answerCommands(Optional.empty(), "hunter2");
    rig.set("b", "2");
    task.awaitRequests(
        "exec: reload now",
        "exec: reload",
        "fail: the change script of local/b was killed at its timeout");
  }

  @Test
  void onceRendersAgainOnlyAtARestartThatAsksForIt() throws Exception {
    Rig.Work task = rig.task(showing("a", "restart").with("once", true), showing("b", "noop"));
    task.start();
    rig.set("a", "2");
    task.detach();
    task.resume();
    settle(task);
    task.start();
    assertThat(task.read("local/a")).isEqualTo("1");

    task.context.with("restart", Map.of("render_templates", true));
    task.start();
    assertThat(task.read("local/a")).isEqualTo("2");
    assertThat(task.context.requests()).isEmpty();
  }

  @Test
  void variablesAreGivenAtEachStartAndNeverFeedBack() throws Exception {
    Rig.Work task =
        rig.task(template("local/env", "P={{env `P`}}:{{key `a`}}", "restart").with("env", true));
    task.context.variables().put("P", "/bin");
    assertThat(task.start().variables()).isEqualTo(Map.of("P", "/bin:1"));

    task.detach();
    task.resume();
    assertThat(task.start().variables()).isEqualTo(Map.of("P", "/bin:1"));
    rig.set("a", "2");
    task.awaitRequests("restart: local/env changed");
    assertThat(task.start().variables()).isEqualTo(Map.of("P", "/bin:2"));
  }
}
