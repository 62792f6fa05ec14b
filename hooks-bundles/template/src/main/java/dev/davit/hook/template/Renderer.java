package dev.davit.hook.template;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.hook.Contribution;
import dev.davit.api.hook.TaskContext;
import dev.davit.hook.template.inputs.Input;
import dev.davit.hook.template.inputs.Reading;
import dev.davit.hook.template.inputs.TaskInputs;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Brings a task's files in line with their inputs. Only its {@link Worker} calls it. */
final class Renderer {
  private static final String WAITING_EVENT = "Template";
  private static final Duration SLOW_ANSWER = Duration.ofSeconds(3);

  private final TaskContext context;
  private final InstantSource clock;
  private final String bootId;
  private final TaskInputs inputs;
  private final List<Output> outputs = new ArrayList<>();
  private final Reactions reactions;
  private Data saved;
  private Instant slowAt = Instant.MAX;
  private String reported = "";
  private boolean again;

  /** Continues from the saved state. */
  Renderer(TaskInputs.Shared node, TaskContext context, Runnable wake) {
    this.context = context;
    this.clock = node.plugin().clock();
    this.bootId = node.plugin().node().bootId();
    this.saved = context.state();
    this.inputs = new TaskInputs(node, context, saved.block("inputs"), wake);
    List<TemplateBlock> blocks = TemplateBlock.of(context.task());
    List<Data> states = saved.blocks("templates");
    for (int i = 0; i < blocks.size(); i++) {
      Data state = i < states.size() ? states.get(i) : Data.EMPTY;
      outputs.add(new Output(blocks.get(i), context, inputs, node.limit(), state));
    }
    this.reactions = new Reactions(context, blocks, saved.list("owed", Long.class));
  }

  /** The task is about to start. A start that was cut short goes on with the leases that it has. */
  void beginStart() throws PluginException {
    for (Output output : outputs) {
      TemplateBlock block = output.block();
      if (block.changeMode().equals("signal") && block.signal().isEmpty()) {
        throw PluginException.fatal(block.destination() + ": its change_signal is not a signal");
      }
    }
    boolean asked = context.task().restart().data().flag("render_templates");
    if (!saved.text("boot").equals(bootId) || (asked && !saved.flag("starting"))) {
      outputs.forEach(Output::reset);
      inputs.retain(Set.of());
    }
    forgetVariables();
    slowAt = clock.instant().plus(SLOW_ANSWER);
  }

  void forgetVariables() {
    inputs.variables().forget();
  }

  /** Renders for a task that waits to start. Empty if it must wait on. */
  Optional<Contribution> prepare() throws PluginException, InterruptedException {
    boolean wrote = render(true);
    boolean ready = true;
    for (Output output : outputs) {
      ready &= output.isReady();
    }
    if (!ready) {
      // What was just written may be what another template waits for.
      if (!wrote) {
        reportWaiting();
      }
      again = wrote;
      save(true);
      return Optional.empty();
    }
    Contribution.Builder given = Contribution.builder();
    for (Output output : outputs) {
      output.variables().keySet().forEach(inputs.variables()::shadow);
      output.variables().forEach(given::variable);
    }
    reactions.forgive();
    slowAt = Instant.MAX;
    again = false;
    reported = "";
    save(false);
    return Optional.of(given.build());
  }

  /** Renders for a task that has started, and tells it of what changed. */
  void follow() throws PluginException, InterruptedException {
    again = false;
    render(false);
    reportWaiting();
    do {
      save(saved.flag("starting"));
    } while (reactions.performNext(clock.instant()));
  }

  /** When to be called again, unless woken before; {@link Instant#MAX} for never. */
  Instant due() {
    Instant now = clock.instant();
    List<Instant> times = new ArrayList<>(List.of(again ? now : reactions.due()));
    outputs.forEach(output -> times.add(output.due()));
    inputs.retryIn().map(now::plus).ifPresent(times::add);
    times.add(slowAt.isAfter(now) ? slowAt : Instant.MAX);
    return Collections.min(times);
  }

  /** Stops watching. */
  void close() {
    inputs.retain(Set.of());
  }

  private boolean render(boolean starting) throws PluginException, InterruptedException {
    inputs.refresh();
    boolean wrote = false;
    for (int i = 0; i < outputs.size(); i++) {
      if (outputs.get(i).advance(clock.instant(), starting)) {
        wrote = true;
        reactions.owe(i);
      }
    }
    inputs.retain(outputs.stream().flatMap(Output::inputs).collect(Collectors.toSet()));
    return wrote;
  }

  private void reportWaiting() throws InterruptedException {
    Set<String> awaited = new LinkedHashSet<>();
    for (Input input : outputs.stream().flatMap(output -> output.awaited().stream()).toList()) {
      switch (inputs.read(input)) {
        case Reading.Missing(String what) -> awaited.add(what);
        case Reading.Delayed(String why) -> awaited.add(input + " (" + why + ")");
        case Reading.Asked _ when !clock.instant().isBefore(slowAt) ->
            awaited.add(input + " (no answer yet)");
        default -> {}
      }
    }
    String all = String.join(", ", awaited);
    if (!all.isEmpty() && !all.equals(reported)) {
      context.emit(WAITING_EVENT, "Missing: " + all);
    }
    context.reportTrouble(all.isEmpty() ? "" : "A template waits for " + all);
    reported = all;
  }

  private void save(boolean starting) throws InterruptedException {
    Data state =
        Data.builder()
            .put("boot", bootId)
            .put("starting", starting)
            .put("templates", outputs.stream().map(Output::state).toList())
            .put("inputs", inputs.state())
            .put("owed", reactions.state())
            .build();
    if (!state.equals(saved)) {
      context.save(state);
      saved = state;
    }
  }
}
