package dev.davit.driver.docker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.PluginException;
import dev.davit.testkit.FakeLaunch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class FaultyEngineTest extends OnANode {
  private static final String COUNT = "echo ran >> /local/runs; exec sleep 600";

  private final AtomicInteger unanswered = new AtomicInteger();

  /** H23. */
  @Test
  void adoptsAContainerThatStartedDespiteAnError() throws Exception {
    try (Meddler _ = failingAfter("/start")) {
      FakeLaunch task = launch(task(COUNT));
      assertThat(unanswered.get()).isNotPositive();
      assertThat(engine().containers()).containsExactly(Handle.of(task).container());
      until(() -> Files.exists(local(task, "runs")));
      driver.destroy(task);
      assertThat(local(task, "runs")).hasContent("ran");
    }
  }

  /** H23. */
  @Test
  void removesAContainerThatWasMadeDespiteAnError() throws Exception {
    try (Meddler _ = failingAfter("/containers/create")) {
      FakeLaunch task = task(COUNT);
      assertThatThrownBy(() -> launch(task))
          .isInstanceOfSatisfying(
              PluginException.class, e -> assertThat(e.isRecoverable()).isTrue());
      assertThat(engine().containers()).hasSize(1);
      assertThatIOException().as("doubt is not absence").isThrownBy(() -> driver.recover(task));
      assertThatIOException().isThrownBy(() -> driver.destroy(task));
      assertThat(driver.recover(task)).isEmpty();
      assertThat(engine().containers()).isEmpty();
      driver.destroy(task);
    }
  }

  @Test
  void aLinkThatAnotherTaskSwapsInDuringAStartIsNotFollowed() throws Exception {
    Path outside = Files.createDirectory(folder.resolve("outside"));
    Files.writeString(outside.resolve("file"), "outside\n");
    FakeLaunch task =
        task("cat /data/file /local/file /one; touch /new/file")
            .beside("other")
            .with("volumes", List.of("../alloc/data:/data", "local/file:/one", "tmp/a/b:/new"));
    Path allocation = task.allocationDirectory().path();
    List<Path> sources = List.of(allocation.resolve("alloc/data"), local(task, ""));
    for (Path source : sources) {
      Files.writeString(Files.createDirectories(source).resolve("file"), "inside\n");
    }
    Meddler.Rule swapping =
        call -> {
          for (Path source : call.line().contains("/start") ? sources : List.<Path>of()) {
            Files.move(source, Path.of(source + ".moved"));
            Files.createSymbolicLink(source, outside);
          }
          call.pass();
        };

    try (Meddler _ = new Meddler(folder.resolve("s"), swapping)) {
      configure("endpoint", "unix://" + folder.resolve("s"));
      driver.await(launch(task));
      assertThat(Path.of("/proc/self/mounts")).content().doesNotContain(task.id());
      driver.destroy(task);
    }

    assertThat(log(task, "stdout")).isEqualTo("inside\n".repeat(3));
    assertThat(allocation.resolve("t/tmp/a/b/file")).exists();
    assertThat(context.stateDirectory().resolve(StateFolder.ATTEMPTS)).isEmptyDirectory();
  }

  @Test
  void aLinkThatIsSwappedInBeforeTheImageIsThereFailsTheStart() throws Exception {
    FakeLaunch task = task("true").beside("other");
    Meddler.Rule swapping =
        call -> {
          if (call.line().contains("/images/")) {
            Files.delete(local(task, ""));
            Files.createSymbolicLink(local(task, ""), folder);
          }
          call.pass();
        };

    try (Meddler _ = new Meddler(folder.resolve("s"), swapping)) {
      configure("endpoint", "unix://" + folder.resolve("s"));
      assertThatThrownBy(() -> launch(task)).hasMessageContaining("local has been replaced");
      driver.destroy(task);
    }

    assertThat(Path.of("/proc/self/mounts")).content().doesNotContain(task.id());
  }

  @Test
  void noticesAnEngineThatIsLateOrRestarts() throws Exception {
    Path socket = folder.resolve("s");
    configure("endpoint", "unix://" + socket);
    for (int round = 0; round < 2; round++) {
      until(() -> context.unavailable().contains(socket.toString()));
      try (Meddler _ = new Meddler(socket, Meddler.Call::pass)) {
        until(() -> context.unavailable().isEmpty());
      }
    }
    assertThat(context.reportedAttributes())
        .containsEntry("driver.docker", "1")
        .containsKey("driver.docker.version");
  }

  /** Does what is asked, answers with an error, and then hangs up on the next two calls. */
  private Meddler failingAfter(String request) throws Exception {
    Meddler meddler =
        new Meddler(
            folder.resolve("s"),
            call -> {
              if (call.line().contains(request)) {
                call.passInSecret();
                unanswered.set(2);
                call.answer(500, "{\"message\": \"trouble\"}");
              } else if (unanswered.getAndDecrement() <= 0) {
                call.pass();
              }
            });
    configure("endpoint", "unix://" + folder.resolve("s"));
    until(() -> unanswered.get() <= -4); // The calls by which the driver gets to know an engine.
    return meddler;
  }
}
