package dev.davit.driver.docker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.PluginException;
import dev.davit.testing.DockerServer;
import dev.davit.testing.RegistryServer;
import dev.davit.testkit.FakeLaunch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImagesTest extends OnANode {
  private static final Map<String, String> ACCOUNT =
      Map.of("username", RegistryServer.USER, "password", RegistryServer.PASSWORD);

  private static RegistryServer registry;
  private static String image;

  @BeforeAll
  static void publish(@TempDir Path storage) throws Exception {
    registry = RegistryServer.start(storage, SharedEngine.network());
    String container = engine().docker("create", DockerServer.IMAGE);
    engine().docker("commit", container, "localhost/variant:1");
    engine().docker("rm", container);
    image = registry.publish(engine(), "localhost/variant:1", "team/app:1");
    engine().docker("rmi", "localhost/variant:1");
  }

  @AfterAll
  static void closeRegistry() {
    if (registry != null) {
      registry.close();
    }
  }

  @AfterEach
  void forgetImage() throws Exception {
    engine().docker("rmi", "--force", image);
  }

  @Test
  void pullsWithTheJobsCredentialsAndRemovesOnlyWhatItPulled() throws Exception {
    configure("gc", Map.of("image_delay", "0s"));
    FakeLaunch stays = launch(pulling().with("auth", ACCOUNT));
    assertThat(stays.reports()).containsExactly("Downloading image " + image);
    FakeLaunch second = pulling();
    run(second);
    assertThat(second.reports()).isEmpty();
    assertThat(images()).contains(image);
    driver.destroy(stays);
    until(() -> !images().contains(image));
    assertThat(images()).contains(DockerServer.IMAGE);
  }

  @Test
  void pullsWithTheOperatorsCredentials() throws Exception {
    String pair = RegistryServer.USER + ":" + RegistryServer.PASSWORD;
    Path file =
        Files.writeString(
            folder.resolve("config.json"),
            "{\"auths\": {\"http://%s/v2/\": {\"auth\": \"%s\"}}}"
                .formatted(
                    registry.host(), Base64.getEncoder().encodeToString(pair.getBytes(UTF_8))));
    configure("auth", Map.of("config", file.toString()));
    run(pulling());
  }

  @Test
  void namesAnImageThatIsMissingOrForbidden() throws Exception {
    String missing = registry.host() + "/team/app:2";
    assertThatThrownBy(() -> launch(pulling().with("image", missing).with("auth", ACCOUNT)))
        .hasMessageContaining(missing)
        .isInstanceOfSatisfying(
            PluginException.class, e -> assertThat(e.isRecoverable()).isFalse());
    assertThatThrownBy(
            () -> launch(pulling().with("auth", Map.of("username", "ann", "password", "wrong"))))
        .hasMessageContainingAll(image, "unauthorized")
        .hasMessageNotContaining("wrong");

    configure("auth", Map.of("helper", "absent"));
    assertThatThrownBy(() -> launch(pulling())).hasMessageContaining("docker-credential-absent");
    assertThatThrownBy(() -> launch(pulling().with("auth_soft_fail", true)))
        .hasMessageContaining("no basic auth");
  }

  @Test
  void tasksShareOnePullWhichIsRetried() throws Exception {
    List<FakeLaunch> tasks = List.of(pulling(), pulling(), pulling());
    AtomicInteger pulls = new AtomicInteger();
    Meddler.Rule rule =
        call -> {
          if (call.line().contains("fromImage") && pulls.incrementAndGet() == 1) {
            until(() -> tasks.stream().noneMatch(task -> task.reports().isEmpty()));
            call.answer(200, "{\"errorDetail\": {\"message\": \"connection reset\"}}\n");
          } else {
            call.pass();
          }
        };
    try (Meddler _ = new Meddler(folder.resolve("s"), rule);
        ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      configure("endpoint", "unix://" + folder.resolve("s"));
      for (Future<String> run :
          tasks.stream()
              .map(task -> threads.submit(() -> run(task.with("auth", ACCOUNT))))
              .toList()) {
        run.get();
      }
    }
    assertThat(pulls).hasValue(2);
    assertThat(tasks)
        .anyMatch(task -> task.reports().contains("Retrying the download: connection reset"));
  }

  @Test
  void givesUpOnAPullThatHangs() throws Exception {
    Meddler.Rule rule =
        call -> {
          if (call.line().contains("fromImage")) {
            new CountDownLatch(1).await();
          }
          call.pass();
        };
    try (Meddler _ = new Meddler(folder.resolve("s"), rule)) {
      configure("endpoint", "unix://" + folder.resolve("s"));
      assertThatThrownBy(() -> launch(pulling().with("image_pull_timeout", "50ms")))
          .hasMessageContaining("image_pull_timeout");
      configure("pull_activity_timeout", "50ms");
      assertThatThrownBy(() -> launch(pulling())).hasMessageContaining("pull_activity_timeout");
    }
  }

  @Test
  void loadsAnImageFromAFile() throws Exception {
    FakeLaunch task = pulling().with("load", "image.tar");
    engine().docker("tag", DockerServer.IMAGE, image);
    engine().docker("save", "--output=" + local(task, "image.tar"), image);
    engine().docker("rmi", image);
    run(task);
  }

  private FakeLaunch pulling() throws IOException {
    return task("true").with("image", image);
  }

  private static List<String> images() throws Exception {
    return engine().docker("images", "--format={{.Repository}}:{{.Tag}}").lines().toList();
  }
}
