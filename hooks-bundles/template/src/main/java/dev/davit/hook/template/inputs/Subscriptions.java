package dev.davit.hook.template.inputs;

import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.extension.Requester;
import dev.davit.api.extension.TemplateAnswer;
import dev.davit.api.extension.TemplateQuery;
import dev.davit.api.extension.TemplateSource;
import dev.davit.api.hook.TaskContext;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;

/** One task's share in the watches, under its current credentials. For one thread at a time. */
final class Subscriptions {
  private static final Duration RETRY = Duration.ofSeconds(1);

  /** The source is named, since its bundle may be away when the task resumes. */
  private record Saved(String source, TemplateQuery query, TemplateAnswer answer) {}

  private final PluginContext plugin;
  private final Watches watches;
  private final TaskContext task;
  private final Runnable listener;
  private final Map<String, String> sources = new HashMap<>();
  private final Map<String, Data> credentials = new HashMap<>();
  private final Map<String, Reading> obstacles = new HashMap<>();
  private final Map<Input, Watches.Watch> joined = new HashMap<>();
  private final Map<Input, Saved> answers = new LinkedHashMap<>();
  private boolean listed;
  private boolean followsSharing;

  Subscriptions(PluginContext plugin, Watches watches, TaskContext task, Runnable listener) {
    this.plugin = plugin;
    this.watches = watches;
    this.task = task;
    this.listener = listener;
  }

  void restore(List<Data> state) {
    for (Data entry : state) {
      TemplateQuery query = new TemplateQuery(entry.block("query"));
      sources.put(query.function(), entry.text("source"));
      answers.put(
          new Input(query.function(), query.arguments()),
          new Saved(entry.text("source"), query, new TemplateAnswer(entry.block("answer"))));
    }
  }

  List<Data> state() {
    joined.forEach(
        (input, watch) -> {
          TemplateAnswer answer = watch.answer();
          String source = Objects.requireNonNull(sources.get(input.function()));
          answers.compute(
              input, (_, _) -> answer == null ? null : new Saved(source, watch.query(), answer));
        });
    return answers.values().stream()
        .map(
            saved ->
                Data.builder()
                    .put("source", saved.source())
                    .put("query", saved.query().data())
                    .put("answer", saved.answer().data())
                    .build())
        .toList();
  }

  /** Has the next readings ask again who provides what, and with which credentials. */
  void refresh() {
    credentials.clear();
    obstacles.clear();
    listed = false;
  }

  /** How soon to look again, if something went wrong of whose end nobody will tell. */
  Optional<Duration> retryIn() {
    return obstacles.isEmpty() ? Optional.empty() : Optional.of(RETRY);
  }

  boolean provides(String function) throws InterruptedException {
    if (!sources.containsKey(function) && !listed) {
      listed = true;
      for (var source : plugin.extensions(TemplateSource.class).entrySet()) {
        try {
          ask(source.getValue()::functions)
              .forEach(name -> sources.putIfAbsent(name, source.getKey()));
        } catch (PluginException _) {
          // To this task it provides nothing for now. The others may.
        }
      }
    }
    return sources.containsKey(function);
  }

  Reading read(Input input) throws InterruptedException {
    String function = input.function();
    if (!provides(function)) {
      obstacles.put(function, new Reading.Delayed("no running bundle provides this function"));
    }
    Reading obstacle = obstacles.get(function);
    if (obstacle != null) {
      return obstacle;
    }
    String source = Objects.requireNonNull(sources.get(function));
    try {
      return watch(
              input, source, TemplateQuery.of(function, input.arguments(), credentials(source)))
          .reading();
    } catch (PluginException e) {
      obstacles.put(function, Reading.of(e));
      return Reading.of(e);
    }
  }

  private Watches.Watch watch(Input input, String source, TemplateQuery query) {
    Watches.Watch watch = joined.get(input);
    if (watch == null || !watch.query().equals(query)) {
      if (watch != null) {
        watch.leave(listener);
      }
      // What was fetched with other credentials may have ended with them.
      Saved saved = answers.get(input);
      TemplateAnswer previous =
          saved != null && saved.query().equals(query) ? saved.answer() : null;
      watch = watches.join(source, query, previous, listener);
      joined.put(input, watch);
    }
    return watch;
  }

  private Data credentials(String source) throws PluginException, InterruptedException {
    if (!followsSharing) {
      followsSharing = true;
      long now = task.awaitSharing(0);
      task.spawn("template credentials", () -> followSharing(now));
    }
    Data known = credentials.get(source);
    if (known == null) {
      known =
          ask(() -> plugin.extension(TemplateSource.class, source).credentials(Requester.of(task)));
      credentials.put(source, known);
    }
    return known;
  }

  private void followSharing(long from) throws InterruptedException {
    for (long seen = task.awaitSharing(from); ; seen = task.awaitSharing(seen)) {
      listener.run();
    }
  }

  /** Lets go of every other watch. */
  void retain(Set<Input> inputs) {
    for (Input input : List.copyOf(joined.keySet())) {
      if (!inputs.contains(input)) {
        Objects.requireNonNull(joined.remove(input)).leave(listener);
      }
    }
    answers.keySet().retainAll(inputs);
  }

  private static <T> T ask(Callable<T> call) throws PluginException, InterruptedException {
    try {
      return call.call();
    } catch (PluginException | InterruptedException e) {
      throw e;
    } catch (Exception e) {
      throw new IllegalStateException("the core lets no other exception of an extension pass", e);
    }
  }
}
