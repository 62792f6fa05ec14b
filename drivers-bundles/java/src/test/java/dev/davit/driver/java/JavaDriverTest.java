package dev.davit.driver.java;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.davit.api.data.Data;
import dev.davit.api.files.Directory;
import dev.davit.driver.exec.ExecDriver;
import dev.davit.testing.Needs;
import dev.davit.testkit.FakeLaunch;
import dev.davit.testkit.FakePluginContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaDriverTest {
  @TempDir Path folder;
  private final JavaDriver driver = new JavaDriver();
  private final ExecDriver launcher = new ExecDriver();
  private FakePluginContext node;

  static void install(Path home, String version, String program) throws IOException {
    Directory files = Directory.of(Files.createDirectories(home));
    files.createFolder("bin", 0755);
    files.write("bin/java", program.getBytes(UTF_8), 0755);
    files.write("release", ("JAVA_VERSION=\"" + version + "\"\n").getBytes(UTF_8), 0644);
  }

  @BeforeEach
  void makeNode() {
    node = new FakePluginContext(folder.resolve("java"));
    node.offer("exec", launcher);
  }

  @AfterEach
  void detach() throws InterruptedException {
    node.endThreads();
    launcher.detach();
  }

  @Test
  void findsTheFirstInstalledJavaOnThePathOrElseItsOwn() throws Exception {
    install(folder.resolve("jdk"), "17.0.2", "");
    install(folder.resolve("managed"), "", "");
    Files.delete(folder.resolve("managed/release"));
    Path links = Files.createDirectory(folder.resolve("links"));
    Files.createSymbolicLink(links.resolve("java"), folder.resolve("jdk/bin/java"));

    assertThat(JavaHome.find("", ":/nowhere:" + folder + "/managed/bin:" + links))
        .isEqualTo(new JavaHome(folder.resolve("jdk"), folder.resolve("jdk/bin/java"), "17.0.2"));
    assertThat(JavaHome.find("", "").version()).isEqualTo(System.getProperty("java.version"));
  }

  @Test
  void findsTheHomeOfAJdk8() throws Exception {
    install(folder.resolve("jre"), "1.8.0_402", "");
    assertThat(JavaHome.find("", folder + "/jre/bin").folder()).isEqualTo(folder.resolve("jre"));
    Files.move(folder.resolve("jre/release"), folder.resolve("release"));
    assertThat(JavaHome.find("", folder + "/jre/bin").folder()).isEqualTo(folder);
  }

  @Test
  void isUnavailableWithAWrongHome() throws Exception {
    node.settings(Data.EMPTY.with("java_home", folder.toString()));
    driver.start(node);
    assertThat(node.unavailable()).contains("java_home");
    assertThat(node.reportedAttributes()).isEmpty();
  }

  @Test
  void isUnavailableWhenItsLauncherIs() throws Exception {
    start(Data.EMPTY.with("default_pid_mode", "neither"));
    await().until(() -> node.reportedAttributes().isEmpty());
    assertThat(node.unavailable()).startsWith("its tasks run under exec: ");
  }

  @Test
  void buildsTheCommandLineAndRunsJavaOnlyForATask() throws Exception {
    Needs.root();
    Directory.of(folder).createFolder("", 0755);
    Path home = folder.resolve("jdk");
    install(home, "21.0.1", "#!/bin/sh\ntouch " + home + "/ran 2>&-\npwd; printf '<%s>' \"$@\"\n");
    Directory.of(home).createFolder("", 0777);
    node.settings(Data.EMPTY.with("java_home", home.toString()));
    start(Data.EMPTY);
    assertThat(node.reportedAttributes())
        .isEqualTo(Map.of("driver.java", "1", "driver.java.version", "21.0.1"));

    FakeLaunch.createFolders(folder.resolve("alloc"));
    FakeLaunch task = new FakeLaunch(folder.resolve("alloc"));
    assertThatThrownBy(() -> driver.launch(task)).hasMessageContaining("jar_path or class");
    task.with("jvm_options", List.of("-Xmx9m", "-Da=b c"))
        .with("class_path", "lib/*")
        .with("jar_path", "a.jar")
        .with("class", "Main")
        .with("args", List.of("", "$x"))
        .with("work_dir", "/local");
    try {
      task.handle(driver.launch(task));
      assertThat(driver.await(task).code()).isZero();
    } finally {
      driver.destroy(task);
    }
    assertThat(folder.resolve("alloc/alloc/logs/t.stdout.0"))
        .hasContent("/local\n<-Xmx9m><-Da=b c><-cp><lib/*><-jar><a.jar><Main><><$x>");
    assertThat(home.resolve("ran")).as("a mark that only a Java outside can leave").doesNotExist();
  }

  private void start(Data launcherSettings) throws Exception {
    FakePluginContext beside = new FakePluginContext(folder.resolve("exec"));
    beside.settings(launcherSettings);
    launcher.start(beside);
    driver.start(node);
  }
}
