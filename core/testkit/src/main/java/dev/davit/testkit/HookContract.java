package dev.davit.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.driver.Capability;
import dev.davit.api.hook.Hook;
import dev.davit.api.hook.HookFactory;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * What the core relies on from every hook. Extend {@link TaskHookContract} or {@link
 * AllocationHookContract}. Each test ends with the hook's last phase, after which nothing of its
 * work and none of its threads may be left.
 */
@Timeout(120)
@SuppressWarnings("NullAway.Init") // JUnit fills the fields before each test.
public abstract class HookContract<F extends HookFactory, H extends Hook> {
  private final LeakCheck leaks = new LeakCheck(patience());
  private FakePluginContext node;
  private FakeHookContext context;
  private @Nullable F factory;
  private @Nullable H hook;
  private boolean ended;

  HookContract() {}

  /** A new instance each time, not yet started. */
  protected abstract F newFactory() throws Exception;

  /** Gives the settings, blocks and other plugins with which the hook applies and has work. */
  protected void arrange(FakePluginContext node, FakeHookContext context) throws Exception {}

  /**
   * What the hook has done to the world, as a value that is equal while nothing is done again. By
   * default, the identity and age of each of the allocation's files.
   */
  protected Object effects() throws Exception {
    return filesIn(context.allocationDirectory().path());
  }

  /** Checks that what the hook must undo at its end has gone. */
  protected void assertUndone() throws Exception {}

  protected final FakePluginContext node() {
    return node;
  }

  protected final FakeHookContext context() {
    return context;
  }

  abstract boolean applies(F plugin);

  abstract H create(F plugin);

  /** The first phase. */
  abstract void prepare(H target) throws Exception;

  /** What follows the first phase, until the task runs. */
  abstract void begin(H target) throws Exception;

  /** From a running task to a running task. */
  abstract void restart(H target) throws Exception;

  /** From a running task to one that has exited. */
  abstract void kill(H target) throws Exception;

  /** The last phases. */
  abstract void end(H target) throws Exception;

  @BeforeEach
  final void startPlugin(@TempDir Path data) throws Exception {
    Path allocation = data.resolve("alloc").resolve(UUID.randomUUID().toString());
    for (String folder : List.of("alloc/logs", "web/local", "web/secrets", "web/tmp")) {
      Files.createDirectories(allocation.resolve(folder));
    }
    node = new FakePluginContext(Files.createDirectories(data.resolve("plugins/hook")));
    node.allocations().add(String.valueOf(allocation.getFileName()));
    context = new FakeHookContext(allocation);
    context
        .driverCapabilities()
        .addAll(List.of(Capability.SIGNALS, Capability.EXEC, Capability.MOUNTS));
    arrange(node, context);
    swap();
  }

  @AfterEach
  final void leavesNothing() throws Exception {
    if (factory == null) {
      return;
    }
    if (!ended) {
      finish();
    }
    assertUndone();
    detach();
    assertThat(context.requests())
        .as("requests that disturb a task, though nothing has changed")
        .noneMatch(request -> request.matches("(?s)(restart|restartAsFailure|signal|fail): .*"));
  }

  @Test
  final void goesThroughEveryPhaseAndIsMadeWithoutSideEffects() throws Exception {
    Object before = effects();
    call(() -> assertThat(applies(factory())).as("whether the hook applies").isTrue());
    call(this::hook);
    assertThat(effects()).isEqualTo(before);
    assertThat(context.state().keys()).as("state that was saved on creation").isEmpty();
    assertThat(context.hasThreads()).as("threads that were started on creation").isFalse();

    call(() -> prepare(hook()));
    call(() -> hook().update());
    call(() -> begin(hook()));
    call(() -> hook().update());
    call(() -> restart(hook()));
    call(() -> kill(hook()));
  }

  @Test
  final void mayBeKilledAndEndedWithoutHavingBegun() throws Exception {
    call(() -> hook().preKill());
  }

  @Test
  final void endsFromSavedStateAndIsHarmlessToEndAgain() throws Exception {
    run();
    call(() -> kill(hook()));
    swap();
    finish();
    assertUndone();
    finish();
  }

  @Test
  final void resumesWithoutRepeatingAnythingAndLetsGoOfItsPredecessor() throws Exception {
    run();
    Object before = effects();
    WeakReference<Object> predecessor = new WeakReference<>(factory);

    swap();
    call(() -> hook().resume());
    call(() -> factory().recovered());

    assertThat(effects()).as("the hook's effects after a swap").isEqualTo(before);
    leaks.assertCollected(predecessor);
    call(() -> restart(hook()));
    call(() -> kill(hook()));
  }

  @Test
  final void aSuccessorRepeatsAFirstPhaseThatWasCutShortOrCameBeforeAReboot() throws Exception {
    Thread.currentThread().interrupt();
    try {
      call(() -> prepare(hook()));
    } catch (Exception _) {
      // The core ignores how a cancelled call ends.
    } finally {
      var _ = Thread.interrupted();
    }
    swap();
    run();

    node.reboot();
    context.halt();
    swap();
    run();
    call(() -> kill(hook()));
  }

  private void run() throws Exception {
    call(() -> prepare(hook()));
    call(() -> begin(hook()));
  }

  /** The core makes no further call into an instance that has ended. */
  private void finish() throws Exception {
    ended = true;
    call(() -> end(hook()));
    context.endThreads();
    hook = null;
  }

  private void swap() throws Exception {
    detach();
    F next = newFactory();
    call(() -> next.start(node));
    factory = next;
  }

  private void detach() throws Exception {
    context.endThreads();
    if (hook != null) {
      call(hook::detach);
    }
    node.endThreads();
    if (factory != null) {
      call(factory::detach);
    }
    hook = null;
    factory = null;
    leaks.assertNoThreadIsLeft();
  }

  private void call(LeakCheck.Call call) throws Exception {
    leaks.watch(call);
  }

  private F factory() {
    return Objects.requireNonNull(factory);
  }

  private H hook() {
    if (hook == null) {
      hook = create(factory());
    }
    return hook;
  }

  Duration patience() {
    return Duration.ofSeconds(30);
  }

  private static Map<Path, String> filesIn(Path folder) throws IOException {
    Map<Path, String> found = new TreeMap<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.toList()) {
        var about =
            Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        found.put(folder.relativize(file), about.fileKey() + " " + about.lastModifiedTime());
      }
    }
    return found;
  }
}
