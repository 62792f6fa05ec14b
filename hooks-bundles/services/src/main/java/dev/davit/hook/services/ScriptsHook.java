package dev.davit.hook.services;

import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Exit;
import dev.davit.api.hook.CommandResult;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.services.Check;
import dev.davit.api.services.CheckResult;
import dev.davit.api.services.Registration;
import dev.davit.api.services.Service;
import dev.davit.api.services.ServiceRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The script checks that run in one task: its own, and those of its group that name it. */
final class ScriptsHook implements TaskHook {
  private record Script(String provider, Check check, boolean ofGroup) {}

  private final TaskContext context;
  private final PluginContext node;
  private final WhileRunning<Script> scripts;

  ScriptsHook(TaskContext context, PluginContext node) {
    this.context = context;
    this.node = node;
    this.scripts = new WhileRunning<>(context, this::scriptsOf, this::repeat);
  }

  private List<Script> scriptsOf(Registration registration) {
    boolean ofGroup = registration.task().isEmpty();
    List<Script> found = new ArrayList<>();
    for (Service service : registration.services()) {
      for (Check check : service.checks()) {
        boolean here =
            !ofGroup || Blocks.taskOf(service.block(), check.block()).equals(context.task().name());
        if (here && check.type().equals(Check.SCRIPT)) {
          found.add(new Script(registration.provider(), check, ofGroup));
        }
      }
    }
    return found;
  }

  @Override
  public void poststart() {
    scripts.begin();
  }

  @Override
  public void update() {
    scripts.begin();
  }

  @Override
  public void resume() {
    scripts.begin();
  }

  @Override
  public void preKill() {
    scripts.end();
  }

  /**
   * A group's service stays listed when a task crashes, so its scripts' last word must not stand.
   */
  @Override
  public void exited(Exit exit) throws InterruptedException {
    scripts.end();
    for (Script script : scripts.duties()) {
      if (script.ofGroup()) {
        String output = "the task \"" + context.task().name() + "\" does not run";
        report(script, CheckResult.of(script.check().id(), CheckResult.CRITICAL, output));
      }
    }
  }

  private void repeat(Script script) throws InterruptedException {
    while (true) {
      long began = System.nanoTime();
      report(script, run(script));
      Thread.sleep(script.check().interval().minusNanos(System.nanoTime() - began));
    }
  }

  /** One that does not arrive is made up for by the next. */
  private void report(Script script, CheckResult result) throws InterruptedException {
    var _ =
        Calls.failureOf(
            () -> node.extension(ServiceRegistry.class, script.provider()).report(result));
  }

  private CheckResult run(Script script) throws InterruptedException {
    Check check = script.check();
    // The group has filled in all but what only the task knows, such as its folders.
    Data block =
        script.ofGroup()
            ? check.block().mapTexts(context.environment()::interpolate)
            : check.block();
    List<String> command = new ArrayList<>(List.of(block.text("command")));
    command.addAll(block.texts("args"));
    try {
      return judge(check, execTwice(command, check.timeout()));
    } catch (PluginException | IllegalArgumentException failure) {
      return CheckResult.of(
          check.id(), CheckResult.CRITICAL, "the script cannot run: " + failure.getMessage());
    }
  }

  /** A swap of the driver cuts a command short, which says nothing of the task. */
  private CommandResult execTwice(List<String> command, Duration timeout)
      throws InterruptedException, PluginException {
    try {
      return context.exec(command, timeout);
    } catch (PluginException _) {
      return context.exec(command, timeout);
    }
  }

  private static CheckResult judge(Check check, CommandResult result) {
    if (result.exit().isEmpty()) {
      return CheckResult.of(
          check.id(),
          CheckResult.CRITICAL,
          "the script was killed at its timeout\n" + result.output());
    }
    Exit exit = result.exit().get();
    if (exit.isSuccess()) {
      return CheckResult.of(check.id(), CheckResult.PASSING, result.output());
    }
    String ending = exit.signal() == 0 ? "exit status " + exit.code() : "signal " + exit.signal();
    return CheckResult.of(
        check.id(),
        exit.signal() == 0 && exit.code() == 1 ? CheckResult.WARNING : CheckResult.CRITICAL,
        "the script ended with " + ending + "\n" + result.output());
  }
}
