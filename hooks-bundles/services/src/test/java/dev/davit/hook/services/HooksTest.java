package dev.davit.hook.services;

import static dev.davit.hook.services.Samples.script;
import static dev.davit.hook.services.Samples.service;
import static dev.davit.hook.services.Samples.soon;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.data.Data;
import dev.davit.api.driver.Exit;
import dev.davit.api.job.Task;
import dev.davit.api.services.Check;
import dev.davit.api.services.CheckResult;
import dev.davit.api.services.Registration;
import dev.davit.testkit.FakeHookContext;
import dev.davit.testkit.FakePluginContext;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HooksTest {
  private static final Data RESTARTS = Data.of(Map.of("limit", 2, "grace", 0));

  private final FakeRegistry registry = new FakeRegistry();
  private final FakePluginContext node = new FakePluginContext(Path.of("unused"));
  private final FakeHookContext context = new FakeHookContext(Path.of("a1"));
  private final FakeHookContext other = new FakeHookContext(Path.of("a2"));

  @BeforeEach
  void offerTheRegistry() {
    node.offer("nomad", registry);
    context.run();
    other.run();
  }

  @AfterEach
  void endThreads() throws InterruptedException {
    context.endThreads();
    other.endThreads();
  }

  private ServicesHook started(FakeHookContext task, Data... services) throws Exception {
    ServicesHook hook = new ServicesHook(task.with("service", List.of(services)), node);
    hook.prestart();
    hook.poststart();
    return hook;
  }

  private List<String> requests(String kind) {
    return context.requests().stream().filter(one -> one.startsWith(kind)).toList();
  }

  private boolean isHealthy() {
    return requests("reportCheck").getLast().endsWith("true");
  }

  private void judge(String status) {
    registry.judge(status, "said\nso");
    soon().until(() -> context.trouble().contains(status + ": said so"));
  }

  @Test
  void aTasksServicesAreListedWhileItRunsAndFollowItsUpdates() throws Exception {
    ServicesHook hook = started(context, service("a"), service("b"));
    assertThat(registry.names()).containsExactly("a", "b");

    context.with("service", List.of(service("b"), service("c")));
    hook.update();
    assertThat(registry.names()).containsExactly("b", "c");

    hook.exited(Exit.withCode(1));
    assertThat(registry.names()).isEmpty();
    hook.poststart();
    assertThat(registry.names()).containsExactly("b", "c");
    hook.preKill();
    assertThat(registry.names()).isEmpty();
  }

  @Test
  void aSuccessorWithdrawsNothingUntilItIsToldToAndNeedsNoResumeForThat() throws Exception {
    started(context, service("a"));
    context.endThreads();

    new ServicesHook(context, node).resume();
    soon().until(() -> registry.calls.size() == 2);
    assertThat(registry.calls.getLast()).isEqualTo(registry.calls.getFirst());
    context.endThreads();

    new ServicesHook(context, node).stop();
    assertThat(registry.names()).isEmpty();
  }

  @Test
  void aRefusedWithdrawalStaysOwedAndHoldsUpNoOther() throws Exception {
    ServicesHook refused = started(context, service("a"));
    ServicesHook taken = started(other, service("b"));
    registry.refusedOwners.add("a1/web");

    refused.preKill();
    taken.preKill();
    assertThat(registry.names()).containsExactly("a");
    assertThatThrownBy(refused::stop).hasMessageContaining("permission denied");

    registry.refusedOwners.clear();
    soon().until(() -> registry.names().isEmpty());
    refused.stop();
  }

  @Test
  void aRegistrationCatchesUpAndUntilThenTheTaskRunsButIsNotHealthy() throws Exception {
    registry.refusedOwners.add("a1/web");
    started(context, service("a"));
    soon().until(() -> context.trouble().contains("permission denied"));
    assertThat(isHealthy()).isFalse();

    registry.refusedOwners.clear();

    soon().until(() -> isHealthy() && context.trouble().isEmpty());
    assertThat(registry.names()).containsExactly("a");
    assertThat(requests("fail")).isEmpty();
  }

  @Test
  void anUpdateMovesServicesToAnotherProviderThoughTheOldOneRefuses() throws Exception {
    FakeRegistry consul = new FakeRegistry();
    node.offer("consul", consul);
    ServicesHook hook = started(context, service("a").with("provider", "consul"));
    consul.refusedOwners.add("a1/web");

    context.with("service", List.of(service("a")));
    hook.update();

    assertThat(registry.names()).containsExactly("a");
    soon().until(this::isHealthy);
    consul.refusedOwners.clear();
    soon().until(() -> consul.names().isEmpty());
  }

  @Test
  void aStartWaitsForARegistryThatIsAbsentAndSaysWhatToDo() throws Exception {
    registry.absence = Optional.of("none was found");
    GroupHook hook = new GroupHook(context.withGroup("service", List.of(service("g"))), node);
    context.spawn("prerun", hook::prerun);

    soon().until(() -> !context.events().isEmpty());
    assertThat(context.events().getFirst())
        .contains("none was found", "default_service_provider = \"nomad\"");
    assertThat(registry.calls).isEmpty();
    registry.absence = Optional.empty();
    soon().until(() -> registry.names().contains("g"));
  }

  @Test
  void aWrongServiceFailsAStartButLeavesARunningTaskAsItWas() throws Exception {
    ServicesHook hook = started(context, service("a"));
    context.with("service", List.of(service("a_b")));

    assertThatThrownBy(hook::update).hasMessageContaining("a_b");
    assertThat(registry.names()).containsExactly("a");
    assertThat(isHealthy()).isFalse();
    assertThat(requests("fail")).isEmpty();

    hook.poststart();
    assertThat(requests("fail")).singleElement().asString().contains("a_b");
  }

  @Test
  void aGroupsServicesReturnOnceEveryRestartedTaskHasButNotAfterAStop() throws Exception {
    Task one = new Task(Data.EMPTY.with("name", "one"));
    Task two = new Task(Data.EMPTY.with("name", "two"));
    GroupHook hook = new GroupHook(context.withGroup("service", List.of(service("g"))), node);
    hook.prerun();

    hook.preTaskRestart(one);
    hook.preTaskRestart(two);
    context.endThreads();
    hook = new GroupHook(context, node);
    hook.resume();
    hook.update();
    hook.postTaskRestart(one);
    assertThat(registry.names()).isEmpty();
    hook.postTaskRestart(two);
    assertThat(registry.names()).containsExactly("g");

    hook.preKill();
    hook.postTaskRestart(one);
    assertThat(registry.names()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "require_healthy, false, false",
    "ignore_warnings, true,  false",
    "ignore,          true,  true"
  })
  void onUpdateSaysWhatADeploymentPutsUpWith(String onUpdate, boolean warning, boolean critical)
      throws Exception {
    started(context, service("a", script("x").with("on_update", onUpdate)));
    assertThat(requests("reportCheck").getFirst()).endsWith("false");

    judge(CheckResult.WARNING);
    assertThat(isHealthy()).isEqualTo(warning);
    judge(CheckResult.CRITICAL);
    assertThat(isHealthy()).isEqualTo(critical);
    registry.judge(CheckResult.PASSING, "");
    soon().until(() -> isHealthy() && context.trouble().isEmpty());
  }

  @Test
  void aCheckThatTheRegistryAddsCountsForADeployment() throws Exception {
    registry.added = List.of(Check.of("p", Data.EMPTY.with("name", "proxy"), "", 0));
    started(context, service("a"));

    registry.report(CheckResult.of("p", CheckResult.CRITICAL, "refused"));
    soon().until(() -> context.trouble().contains("\"proxy\" of service \"a\" is critical"));
    assertThat(requests("reportCheck")).noneMatch(request -> request.endsWith("true"));

    registry.report(CheckResult.of("p", CheckResult.PASSING, ""));
    soon().until(this::isHealthy);
  }

  @Test
  void aCheckThatKeepsFailingRestartsItsTaskButNotWithinItsGrace() throws Exception {
    Data patient = RESTARTS.with("grace", Duration.ofHours(1));
    started(other, service("b", script("x").with("check_restart", patient)));
    Data policy = RESTARTS.with("ignore_warnings", true);
    started(context, service("a", script("x").with("name", "c").with("check_restart", policy)));

    judge(CheckResult.WARNING);
    soon().during(Samples.INTERVAL.multipliedBy(5)).until(() -> requests("restart").isEmpty());
    judge(CheckResult.CRITICAL);

    soon().until(() -> !requests("restart").isEmpty());
    assertThat(requests("restart"))
        .containsExactly("restartAsFailure: Check \"c\" of service \"a\" is critical: said so.");
    assertThat(other.requests()).noneMatch(request -> request.startsWith("restart"));
  }

  @Test
  void aRegistryThatIsAwayIsNoHealthAndNoReasonToRestart() throws Exception {
    started(context, service("a", script("x").with("check_restart", RESTARTS)));
    registry.judge(CheckResult.PASSING, "");
    soon().until(this::isHealthy);

    registry.becomeUnreadable();

    soon().until(() -> !isHealthy() && context.trouble().contains("connection refused"));
    soon().during(Samples.INTERVAL.multipliedBy(5)).until(() -> requests("restart").isEmpty());
  }

  @Test
  void aGroupsCheckRestartsTheTaskThatItNamesOrElseTheMainOnes() throws Exception {
    Data check = script("x").with("check_restart", RESTARTS);
    Task main = new Task(Data.EMPTY.with("name", "main"));
    Task early =
        new Task(Data.of(Map.of("name", "early", "lifecycle", Map.of("hook", "prestart"))));
    Registration ofAll = Blocks.ofGroup(context.withGroup("service", List.of(service("g", check))));
    Registration ofOne =
        Blocks.ofGroup(
            context.withGroup("service", List.of(service("g", check.with("task", "early")))));

    assertThat(CheckRestart.ifItConcerns(ofAll, main)).isNotEmpty();
    assertThat(CheckRestart.ifItConcerns(ofAll, early)).isEmpty();
    assertThat(CheckRestart.ifItConcerns(ofOne, main)).isEmpty();
    assertThat(CheckRestart.ifItConcerns(ofOne, early)).isNotEmpty();
  }

  @ParameterizedTest
  @CsvSource({"0, passing", "1, warning", "2, critical", ", critical"})
  void aScriptsExitStatusIsItsResultAndItsOutputIsCut(Integer code, String status)
      throws Exception {
    context.answerCommands(Optional.ofNullable(code).map(Exit::withCode), "\u20ac".repeat(5000));
    started(context, service("a", script("probe").with("args", List.of("-v"))));

    new ScriptsHook(context, node).poststart();

    soon().until(() -> requests("exec: probe -v").size() >= 2);
    CheckResult result = registry.results().getFirst();
    assertThat(result.status()).isEqualTo(status);
    assertThat(result.output()).endsWith("\u20ac");
    assertThat(result.output().getBytes(UTF_8).length).isBetween(4094, 4096);
  }

  @Test
  void aGroupsScriptRunsInTheTaskThatItNamesAndFailsWhenThatEnds() throws Exception {
    ScriptsHook hook = new ScriptsHook(context, node);
    hook.poststart();
    Data service =
        service("g", script("${DIR}/mine"), script("theirs").with("task", "other"))
            .with("task", "web");
    Registration group = Blocks.ofGroup(context.withGroup("service", List.of(service)));
    context.variables().put("DIR", "/local");

    context.share(Registration.OF_GROUP, group);

    soon().until(() -> !registry.results().isEmpty());
    assertThat(requests("exec")).containsOnly("exec: /local/mine");
    hook.preKill();
    context.endThreads();
    hook.exited(Exit.withCode(1));
    assertThat(registry.results()).extracting(CheckResult::status).containsExactly("critical");
  }
}
