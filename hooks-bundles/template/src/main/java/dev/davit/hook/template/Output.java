package dev.davit.hook.template;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.hook.TaskContext;
import dev.davit.hook.template.engine.TemplateException;
import dev.davit.hook.template.engine.value.Bytes;
import dev.davit.hook.template.inputs.Fingerprint;
import dev.davit.hook.template.inputs.Input;
import dev.davit.hook.template.inputs.Reading;
import dev.davit.hook.template.inputs.TaskInputs;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One template of one task: what it last rendered from which inputs, and when it is next due. */
final class Output {
  private final TemplateBlock block;
  private final TaskContext context;
  private final TaskInputs inputs;
  private final int limit;

  /** What was read from the template's {@code source}, which its output may replace. */
  private @Nullable String sourceText;

  private @Nullable Path place;
  private String digest = "";
  private Map<String, String> variables = Map.of();

  /** The fingerprints of the inputs behind the file. */
  private Map<Input, String> basis = Map.of();

  /** The same for the last attempt, if that had to wait for its last input. */
  private @Nullable Map<Input, String> blocked;

  private Quiet quiet = Quiet.STILL;

  /** A change that is settling: the inputs as last noticed, and when to render. */
  private record Quiet(Map<Input, String> noticed, Instant due, Instant latest) {
    static final Quiet STILL = new Quiet(Map.of(), Instant.MAX, Instant.MAX);
  }

  Output(TemplateBlock block, TaskContext context, TaskInputs inputs, int limit, Data state) {
    this.block = block;
    this.context = context;
    this.inputs = inputs;
    this.limit = limit;
    if (state.has("source")) {
      sourceText = Bytes.text(Base64.getDecoder().decode(state.text("source")));
    }
    if (state.has("place")) {
      place = Path.of(state.text("place"));
      digest = state.text("digest");
      variables = state.textMap("variables");
      basis = new LinkedHashMap<>();
      state.blocks("inputs").forEach(input -> basis.put(Input.from(input), input.text("seen")));
    }
  }

  Data state() {
    return Data.builder()
        .put(
            "source",
            sourceText == null ? null : Base64.getEncoder().encodeToString(Bytes.of(sourceText)))
        .put("place", place == null ? null : place.toString())
        .put("digest", digest)
        .put("variables", variables)
        .put(
            "inputs",
            basis.entrySet().stream()
                .map(input -> input.getKey().toData().with("seen", input.getValue()))
                .toList())
        .build();
  }

  TemplateBlock block() {
    return block;
  }

  Map<String, String> variables() {
    return variables;
  }

  /** {@link Instant#MAX} if nothing has changed. */
  Instant due() {
    return quiet.due();
  }

  Stream<Input> inputs() {
    return Stream.concat(
        basis.keySet().stream(), blocked == null ? Stream.empty() : blocked.keySet().stream());
  }

  Optional<Input> awaited() {
    return Optional.ofNullable(blocked).map(read -> List.copyOf(read.keySet()).getLast());
  }

  /** Has it rendered as if for the first time. */
  void reset() {
    if (place != null && !locate(block.source(), false).equals(Optional.of(place))) {
      sourceText = null;
    }
    digest = "";
    basis = Map.of();
    blocked = null;
  }

  /** Whether a task may start with the file. If an input has gone since, the old file will do. */
  boolean isReady() throws InterruptedException {
    for (Input input : inputs().toList()) {
      if (inputs.read(input) instanceof Reading.Asked) {
        return false;
      }
    }
    return !digest.isEmpty() && (blocked != null || fingerprints(basis).equals(basis));
  }

  /**
   * Renders it if its inputs have changed and then settled.
   *
   * @param urgent whether the task waits to start, so that nothing needs to settle
   * @return whether the file changed
   */
  boolean advance(Instant now, boolean urgent) throws PluginException, InterruptedException {
    Map<Input, String> seen = blocked == null ? basis : blocked;
    Map<Input, String> current = fingerprints(seen);
    boolean untried = digest.isEmpty() && blocked == null;
    if (!untried && current.equals(seen)) {
      quiet = Quiet.STILL;
      return false;
    }
    if (!untried && !urgent && blocked == null && !hasSettled(current, now)) {
      return false;
    }
    quiet = Quiet.STILL;
    return render(now);
  }

  /** An input that cannot be read for now counts as unchanged. */
  private Map<Input, String> fingerprints(Map<Input, String> seen) throws InterruptedException {
    Map<Input, String> current = new HashMap<>();
    for (Map.Entry<Input, String> input : seen.entrySet()) {
      current.put(
          input.getKey(), inputs.read(input.getKey()).fingerprint().orElse(input.getValue()));
    }
    return current;
  }

  private boolean hasSettled(Map<Input, String> current, Instant now) {
    if (!current.equals(quiet.noticed())) {
      Instant latest = Collections.min(List.of(quiet.latest(), now.plus(block.maxWait())));
      quiet =
          new Quiet(current, Collections.min(List.of(latest, now.plus(block.minWait()))), latest);
    }
    return !now.isBefore(quiet.due());
  }

  private boolean render(Instant now) throws PluginException, InterruptedException {
    Path target = destination();
    Attempt attempt = new Attempt(inputs, now);
    try {
      byte[] content =
          attempt.render(block.parse(text()), block.failsOnMissingKey(), limit).orElse(null);
      blocked = content == null ? attempt.fingerprints() : null;
      if (content == null) {
        return false;
      }
      String rendered = Fingerprint.of(content);
      boolean changed = !rendered.equals(digest);
      if (changed) {
        variables = block.setsVariables() ? EnvFile.read(Bytes.text(content)) : Map.of();
        inputs.files().write(target, content, block.mode(), block.owner("uid"), block.owner("gid"));
      }
      digest = rendered;
      basis = block.rendersOnce() ? Map.of() : attempt.fingerprints();
      return changed;
    } catch (TemplateException | IllegalArgumentException e) {
      throw PluginException.killTask(about(e.getMessage()));
    } catch (IOException e) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      throw PluginException.fatal(about(e.getMessage()));
    }
  }

  private Path destination() throws PluginException {
    if (place == null) {
      place =
          locate(block.destination(), block.destination().startsWith("/"))
              .orElseThrow(() -> outside("destination"));
    }
    return place;
  }

  private String text() throws PluginException, IOException {
    if (!block.text().isEmpty()) {
      return block.text();
    }
    if (sourceText == null) {
      sourceText =
          inputs.files().read(locate(block.source(), false).orElseThrow(() -> outside("source")));
    }
    return sourceText;
  }

  private Optional<Path> locate(String written, boolean rootIsTask) {
    return inputs.files().locate(context.environment().interpolate(written), rootIsTask);
  }

  private PluginException outside(String attribute) {
    return PluginException.fatal(
        about("its " + attribute + " is not a file in the task's folder or the shared one"));
  }

  private String about(@Nullable String problem) {
    return block.destination() + ": " + problem;
  }
}
