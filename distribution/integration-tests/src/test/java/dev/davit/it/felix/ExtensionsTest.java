package dev.davit.it.felix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.Plugin;
import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.data.SharedKey;
import dev.davit.api.extension.Requester;
import dev.davit.api.extension.TemplateAnswer;
import dev.davit.api.extension.TemplateQuery;
import dev.davit.api.extension.TemplateSource;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.records.Changes;
import dev.davit.api.records.Entry;
import dev.davit.api.records.Records;
import dev.davit.lifecycle.Plugins;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.Test;
import org.osgi.framework.ServiceRegistration;

/** Calls between plugins, and a plugin's own records. */
public class ExtensionsTest extends ScriptedAgent {
  private static final TemplateQuery QUERY = TemplateQuery.of("version", List.of(), Data.EMPTY);

  /** Answers with its setting "version". */
  private final class Source extends Script<Source, TemplateQuery> implements TemplateSource {
    private final int format;
    private volatile PluginContext context;

    Source(String name, int format) {
      super(name, calls);
      this.format = format;
    }

    @Override
    public void start(PluginContext given) {
      context = given;
    }

    @Override
    public int stateFormat() {
      return format;
    }

    @Override
    public Data migrate(int from, Data state) {
      return state.with("migrated_from", from);
    }

    @Override
    public Set<String> functions() {
      return Set.of("version");
    }

    @Override
    public Data credentials(Requester task) {
      return Data.EMPTY;
    }

    @Override
    public TemplateAnswer fetch(TemplateQuery query) throws Exception {
      perform("fetch", query);
      return TemplateAnswer.of(context.settings().text("version"));
    }
  }

  private PluginContext start(Source source) {
    register(Plugin.class, source);
    return source.context;
  }

  @Test
  public void aBlockedCallIsMadeAgainOnTheSuccessor() throws Exception {
    PluginContext caller = start(new Source("caller", 1));
    Source source = new Source("source", 1).on("fetch", _ -> Script.blockUntilInterrupted());
    start(source);
    TemplateSource standIn = caller.extensions(TemplateSource.class).get("source");
    FutureTask<TemplateAnswer> answer = new FutureTask<>(() -> standIn.fetch(QUERY));
    Thread.startVirtualThread(answer);
    awaitCall("source.fetch");

    source.on("fetch", _ -> {});
    service(Plugins.class).configure("source", Map.of("version", "second"));

    assertThat(answer.get(60, TimeUnit.SECONDS).value()).isEqualTo("second");
    assertThat(standIn).isNotInstanceOf(Plugin.class);
  }

  @Test
  public void aCallerSeesOnlyPluginExceptions() {
    PluginContext caller = start(new Source("caller", 1));
    start(new Source("broken", 1).on("fetch", _ -> Integer.parseInt("one")));

    assertThatThrownBy(() -> caller.extension(TemplateSource.class, "broken").fetch(QUERY))
        .isInstanceOfSatisfying(PluginException.class, e -> assertThat(e.isRecoverable()).isFalse())
        .hasMessageContaining("NumberFormatException")
        .hasNoCause();
    assertThatThrownBy(() -> caller.extension(TemplateSource.class, "absent").functions())
        .isInstanceOfSatisfying(PluginException.class, e -> assertThat(e.isRecoverable()).isTrue())
        .hasMessage("no running bundle provides \"absent\"");
  }

  @Test
  public void recordsArePrivateCheckedAndWatched() throws Exception {
    Records mine = start(new Source("mine", 1)).records();
    Records others = start(new Source("mine-too", 1)).records();
    Data value = Data.EMPTY.with("password", "hunter2");
    long before = mine.revision();
    FutureTask<Long> woken = new FutureTask<>(() -> mine.awaitBeyond(before, Duration.ofDays(1)));
    Thread.startVirtualThread(woken);

    assertThat(mine.commit(Changes.NONE.expect("a", 0).put("a", value))).isTrue();
    assertThat(mine.commit(Changes.NONE.expect("a", 0).delete("a").put("b", value))).isFalse();

    Entry entry = mine.get("a").orElseThrow();
    assertThat(entry.value()).isEqualTo(value);
    assertThat(woken.get(60, TimeUnit.SECONDS)).isEqualTo(entry.modifyIndex());
    assertThat(mine.withPrefix("")).containsExactly(entry);
    assertThat(others.withPrefix("")).isEmpty();
    assertThat(Files.readString(dataDir.resolve("store.db-wal"), StandardCharsets.ISO_8859_1))
        .contains("mine/a")
        .doesNotContain("hunter2");
  }

  @Test
  public void recordsOutliveTheAgentAndAreMigratedForANewerVersion() throws Exception {
    Source old = new Source("mine", 1);
    ServiceRegistration<?> first = register(Plugin.class, old);
    old.context.records().commit(Changes.NONE.put("a", Data.EMPTY.with("n", 1)));
    unregister(first);
    restartAgent();

    Records records = start(new Source("mine", 2)).records();

    assertThat(records.get("a").orElseThrow().value())
        .isEqualTo(Data.EMPTY.with("n", 1).with("migrated_from", 1));
  }

  @Test
  public void aVersionThatCannotReadTheRecordsDoesNotTakeOver() throws Exception {
    Source newer = new Source("mine", 2);
    ServiceRegistration<?> first = register(Plugin.class, newer);
    newer.context.records().commit(Changes.NONE.put("a", Data.EMPTY));
    unregister(first);
    start(new Source("mine", 1));

    assertThatThrownBy(() -> service(Plugins.class).configure("mine", Map.of("on", "trial")))
        .hasMessageContaining("a newer version has saved format 2");
  }

  @Test
  public void aHookHearsOfSharedValuesAndCanHaveTheOthersUpdated() {
    SharedKey<TemplateAnswer> token = SharedKey.of("token", TemplateAnswer::new);
    AtomicReference<TaskContext> giver = new AtomicReference<>();
    publish(driver());
    publish(hook("giver").on("poststart", giver::set));
    publish(
        hook("watcher")
            .on(
                "poststart",
                hook -> {
                  long seen = hook.awaitSharing(0);
                  hook.spawn(
                      "watch",
                      () -> {
                        hook.awaitSharing(seen);
                        calls.add("saw " + hook.shared(token).orElseThrow().value());
                      });
                }));
    run(job("j", "", "t"));
    awaitCall("fake.await");

    giver.get().share(token, TemplateAnswer.of("new"));
    giver.get().requestUpdate();

    awaitCall("saw new");
    awaitCall("watcher.update");
  }
}
