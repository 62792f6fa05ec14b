package dev.davit.hook.template;

import dev.davit.hook.template.engine.Template;
import dev.davit.hook.template.engine.TemplateException;
import dev.davit.hook.template.engine.functions.Builtin;
import dev.davit.hook.template.engine.functions.Call;
import dev.davit.hook.template.engine.functions.Host;
import dev.davit.hook.template.engine.value.Failure;
import dev.davit.hook.template.engine.value.Values;
import dev.davit.hook.template.inputs.EngineValues;
import dev.davit.hook.template.inputs.Input;
import dev.davit.hook.template.inputs.Reading;
import dev.davit.hook.template.inputs.TaskInputs;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * One try at rendering a template. It ends at the first input that is not there, so that no source
 * is ever asked something that was built from a gap.
 */
final class Attempt implements Host {
  private static final class Blocked extends RuntimeException {
    Blocked() {
      super(null, null, false, false);
    }
  }

  private final TaskInputs inputs;
  private final Instant now;
  private final Map<Input, Reading> readings = new LinkedHashMap<>();
  private Set<String> functions = Set.of();

  Attempt(TaskInputs inputs, Instant now) {
    this.inputs = inputs;
    this.now = now;
  }

  /** Empty if it has to wait for the last of its inputs. */
  Optional<byte[]> render(Template template, boolean strict, int limit)
      throws TemplateException, InterruptedException {
    Map<String, Integer> lines = template.outsideFunctions();
    for (Map.Entry<String, Integer> use : lines.entrySet()) {
      if (!inputs.knows(use.getKey())) {
        throw TemplateException.undefined(use.getValue(), use.getKey());
      }
    }
    functions = lines.keySet();
    try {
      return Optional.of(template.render(this, strict, limit));
    } catch (Blocked _) {
      return Optional.empty();
    } catch (CancellationException _) {
      throw new InterruptedException();
    }
  }

  /** Those of the inputs that it read, in order. */
  Map<Input, String> fingerprints() {
    Map<Input, String> fingerprints = new LinkedHashMap<>();
    readings.forEach((input, reading) -> fingerprints.put(input, reading.fingerprint().orElse("")));
    return fingerprints;
  }

  @Override
  public Optional<String> variable(String name) {
    return Optional.ofNullable((String) read(new Input(Input.ENV, List.of(name))));
  }

  @Override
  public Instant now() {
    return now;
  }

  @Override
  public @Nullable Builtin function(String name) {
    if (!functions.contains(name)) {
      return null;
    }
    return name.equals(Input.FILE)
        ? Builtin.takes(1, call -> fetch(name, call))
        : Builtin.atLeast(0, call -> fetch(name, call));
  }

  private Object fetch(String function, Call call) {
    List<String> arguments = new ArrayList<>();
    for (int i = 0; i < call.count(); i++) {
      arguments.add(
          Values.scalar(call.value(i)) instanceof Number ? call.printed(i) : call.text(i));
    }
    Input input = new Input(function, arguments);
    try {
      return new EngineValues(call.budget()).of(read(input));
    } catch (Failure e) {
      throw new Failure((call.count() == 0 ? "" : call.describe(0) + ": ") + e.getMessage());
    }
  }

  private @Nullable Object read(Input input) {
    Reading reading = readings.get(input);
    try {
      reading = reading == null ? inputs.read(input) : reading;
    } catch (InterruptedException _) {
      throw new CancellationException();
    }
    readings.put(input, reading);
    return switch (reading) {
      case Reading.Found found -> found.value();
      case Reading.Refused(String why) -> throw new Failure(why);
      default -> throw new Blocked();
    };
  }
}
