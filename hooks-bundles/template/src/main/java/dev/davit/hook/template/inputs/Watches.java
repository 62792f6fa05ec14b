package dev.davit.hook.template.inputs;

import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.extension.TemplateAnswer;
import dev.davit.api.extension.TemplateQuery;
import dev.davit.api.extension.TemplateSource;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The node's blocking queries. Tasks that ask the same with the same credentials share one. */
public final class Watches {
  private static final Duration FIRST_RETRY = Duration.ofMillis(250);
  private static final Duration LAST_RETRY = Duration.ofSeconds(15);

  private record Key(String source, TemplateQuery query) {}

  private final PluginContext context;
  private final Map<Key, Watch> shared = new HashMap<>();

  public Watches(PluginContext context) {
    this.context = context;
  }

  /**
   * Has the listener told of each change, until it leaves.
   *
   * @param saved the answer that this task had before a swap or a restart
   */
  synchronized Watch join(
      String source, TemplateQuery query, @Nullable TemplateAnswer saved, Runnable listener) {
    Key key = new Key(source, query);
    Watch watch = shared.get(key);
    // Another history may be older than this task's, or hold another lease.
    if (watch == null || (saved != null && !watch.continues(saved))) {
      watch = new Watch(key, saved);
      shared.putIfAbsent(key, watch);
      context.spawn("template watch", watch::follow);
    }
    watch.listeners.add(listener);
    return watch;
  }

  /** One query, asked again and again. Its fields are guarded by the {@link Watches}. */
  final class Watch {
    private final Key key;
    private final @Nullable TemplateAnswer first;
    private final Set<Runnable> listeners = new HashSet<>();
    private @Nullable TemplateAnswer answer;
    private @Nullable Reading trouble;
    private @Nullable Thread thread;

    private Watch(Key key, @Nullable TemplateAnswer first) {
      this.key = key;
      this.first = first;
      this.answer = first;
    }

    private boolean continues(TemplateAnswer saved) {
      return saved.equals(first) || saved.equals(answer);
    }

    TemplateQuery query() {
      return key.query();
    }

    @Nullable TemplateAnswer answer() {
      synchronized (Watches.this) {
        return answer;
      }
    }

    /** What was found stays good while its source is away. */
    Reading reading() {
      synchronized (Watches.this) {
        if (answer != null
            && answer.whatIsMissing().isEmpty()
            && !(trouble instanceof Reading.Refused)) {
          return new Reading.Found(answer.value());
        }
        if (trouble != null) {
          return trouble;
        }
        return answer == null
            ? new Reading.Asked()
            : new Reading.Missing(answer.whatIsMissing().orElseThrow());
      }
    }

    void leave(Runnable listener) {
      synchronized (Watches.this) {
        listeners.remove(listener);
        if (listeners.isEmpty()) {
          shared.remove(key, this);
          if (thread != null) {
            thread.interrupt();
          }
        }
      }
    }

    private boolean isWanted() {
      synchronized (Watches.this) {
        thread = Thread.currentThread();
        return !listeners.isEmpty() && !(trouble instanceof Reading.Refused);
      }
    }

    private void follow() throws Exception {
      TemplateSource source = context.extension(TemplateSource.class, key.source());
      Duration retry = FIRST_RETRY;
      try {
        while (isWanted()) {
          TemplateAnswer previous = answer();
          try {
            TemplateAnswer next =
                source.fetch(previous == null ? query() : query().after(previous));
            publish(next, null);
            retry = FIRST_RETRY;
            if (next.equals(previous)) {
              // A source that does not block must not spin.
              Thread.sleep(FIRST_RETRY);
            }
          } catch (PluginException e) {
            publish(previous, Reading.of(e));
            Thread.sleep(retry);
            retry = Collections.min(List.of(retry.multipliedBy(2), LAST_RETRY));
          }
        }
      } catch (InterruptedException _) {
        // The last task has left, or the plugin detaches.
      }
    }

    private void publish(@Nullable TemplateAnswer next, @Nullable Reading problem) {
      List<Runnable> told;
      synchronized (Watches.this) {
        boolean same = Objects.equals(next, answer) && Objects.equals(problem, trouble);
        answer = next;
        trouble = problem;
        if (problem instanceof Reading.Refused) {
          shared.remove(key, this);
        }
        told = same ? List.of() : List.copyOf(listeners);
      }
      told.forEach(Runnable::run);
    }
  }
}
