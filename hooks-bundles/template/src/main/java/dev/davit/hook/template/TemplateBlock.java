package dev.davit.hook.template;

import dev.davit.api.Environment;
import dev.davit.api.Signal;
import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import dev.davit.api.job.Task;
import dev.davit.hook.template.engine.Template;
import dev.davit.hook.template.engine.TemplateException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A task's {@code template} block. */
final class TemplateBlock extends View {
  /** Long enough for changes that belong together to cause one action. */
  private static final Duration DEFAULT_WAIT = Duration.ofMillis(100);

  private static final Duration DEFAULT_SCRIPT_TIMEOUT = Duration.ofSeconds(5);

  TemplateBlock(Data data) {
    super(data);
  }

  static List<TemplateBlock> of(Task task) {
    return task.data().blocks("template").stream().map(TemplateBlock::new).toList();
  }

  /** Empty if the template is in a file. */
  String text() {
    return data().text("data");
  }

  String source() {
    return data().text("source");
  }

  String destination() {
    return data().text("destination");
  }

  Template parse(String text) throws TemplateException {
    return Template.parse(text, data().text("left_delimiter"), data().text("right_delimiter"));
  }

  int mode() {
    return data().text("perms").isEmpty() ? 0644 : Integer.parseInt(data().text("perms"), 8);
  }

  /** Its {@code uid} or {@code gid}; empty for the agent's own. */
  String owner(String key) {
    return data().has(key) && data().number(key) >= 0 ? Long.toString(data().number(key)) : "";
  }

  boolean setsVariables() {
    return data().flag("env");
  }

  boolean rendersOnce() {
    return data().flag("once");
  }

  boolean failsOnMissingKey() {
    return data().flag("error_on_missing_key");
  }

  /** How long its inputs must have been still before it is rendered again. */
  Duration minWait() {
    Data wait = data().block("wait");
    return wait.has("min") ? wait.duration("min") : DEFAULT_WAIT;
  }

  Duration maxWait() {
    Data wait = data().block("wait");
    return wait.duration("max").isPositive() ? wait.duration("max") : minWait().multipliedBy(4);
  }

  Duration splay() {
    return data().duration("splay");
  }

  String changeMode() {
    return data().text("change_mode");
  }

  Optional<Signal> signal() {
    return Signal.named(data().text("change_signal"));
  }

  List<String> script(Environment environment) {
    Data script = data().block("change_script");
    return Stream.concat(
            Stream.of(environment.interpolate(script.text("command"))),
            script.texts("args").stream())
        .toList();
  }

  Duration scriptTimeout() {
    Duration timeout = data().block("change_script").duration("timeout");
    return timeout.isPositive() ? timeout : DEFAULT_SCRIPT_TIMEOUT;
  }

  boolean failsWithScript() {
    return data().block("change_script").flag("fail_on_error");
  }
}
