package dev.davit.hook.artifact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.hook.TaskHook;
import dev.davit.testing.Needs;
import dev.davit.testkit.FakeHookContext;
import dev.davit.testkit.FakePluginContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A node with the hook, a task's folders, a server, and a marker that must never change. */
abstract class OnANode {
  @TempDir Path root;
  final Web web = new Web();
  final Map<String, Object> settings = new HashMap<>();
  final Map<String, String> agentVariables = new HashMap<>();
  Addresses addresses = Addresses.guarded(false);
  FakePluginContext plugin;
  FakeHookContext task;
  Path outside;
  private Workshop workshop;

  @BeforeEach
  void prepare() throws IOException {
    for (String timeout : List.of("http_read", "git", "s3", "idle")) {
      settings.put(timeout + "_timeout", "2m");
    }
    for (String size : List.of("http_max_size", "decompression_size_limit", "cache_size")) {
      settings.put(size, "10MB");
    }
    settings.putAll(Map.of("retries", 2, "retry_delay", "0"));
    agentVariables.putAll(Map.of("PATH", System.getenv("PATH"), "HOME", root.toString()));
    plugin = new FakePluginContext(root.resolve("state"));
    outside = Files.createDirectory(root.resolve("outside"));
    Files.writeString(outside.resolve("marker"), "untouched");
    task = newTask();
  }

  @AfterEach
  void leavesNothingBehind() throws IOException {
    web.close();
    assertThat(files(outside)).containsExactly("marker");
    assertThat(outside.resolve("marker")).hasContent("untouched");
    assertThat(files(root.resolve("state/work"))).isEmpty();
    assertThat(Thread.getAllStackTraces().keySet())
        .noneMatch(it -> it.getName().equals("artifact"));
  }

  FakeHookContext newTask() throws IOException {
    Path allocation = Files.createTempDirectory(root, "allocation");
    for (String folder : List.of("alloc", "web/local", "web/secrets")) {
      Files.createDirectories(allocation.resolve(folder));
    }
    return new FakeHookContext(allocation);
  }

  /** Keys are those of the block; any other is an option. */
  static Data artifact(String source, Object... pairs) {
    Data block = Data.of(Map.of("source", source, "destination", "local/"));
    for (int index = 0; index < pairs.length; index += 2) {
      String key = (String) pairs[index];
      block =
          Set.of("destination", "mode", "headers", "insecure", "chown").contains(key)
              ? block.with(key, pairs[index + 1])
              : block.with("options", block.block("options").with(key, pairs[index + 1]));
    }
    return block;
  }

  /** Settings take effect when the first hook is made, or after this. */
  void restartPlugin() {
    workshop = new Workshop(plugin, Settings.read(Data.of(settings), agentVariables), addresses);
  }

  Workshop workshop() {
    if (workshop == null) {
      restartPlugin();
    }
    return workshop;
  }

  TaskHook hook(FakeHookContext context, Data... artifacts) {
    return new ArtifactHook(context.with("artifact", List.of(artifacts)), workshop());
  }

  /** For a task of its own. */
  void fetch(String source, Object... pairs) throws Exception {
    task = newTask();
    hook(task, artifact(source, pairs)).prestart();
  }

  /** Fails, with these words, and leaves nothing in the allocation. */
  PluginException refused(String words, String source, Object... pairs) throws IOException {
    PluginException failure =
        catchThrowableOfType(PluginException.class, () -> fetch(source, pairs));
    assertThat(failure).as(source).isNotNull().hasMessageContaining(words);
    assertThat(failure.eventType()).contains("Failed Artifact Download");
    assertThat(files(task.allocationDirectory().path())).isEmpty();
    return failure;
  }

  Path local(String name) {
    return task.taskDirectory().path().resolve("local").resolve(name);
  }

  List<String> cached() throws IOException {
    return files(root.resolve("state/cache"));
  }

  /** Files and links. */
  static List<String> files(Path folder) throws IOException {
    if (!Files.exists(folder)) {
      return List.of();
    }
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(it -> !Files.isDirectory(it, LinkOption.NOFOLLOW_LINKS))
          .map(it -> folder.relativize(it).toString())
          .sorted()
          .toList();
    }
  }

  /** Runs a script that must succeed in the test's folder, and gives its output. */
  String sh(String script) throws Exception {
    ProcessBuilder builder = new ProcessBuilder("sh", "-ec", script).directory(root.toFile());
    builder.environment().clear();
    builder.environment().putAll(Map.of("PATH", System.getenv("PATH"), "HOME", root.toString()));
    Process process = builder.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output.strip();
  }

  void needs(String program) throws Exception {
    Needs.that(!sh("command -v " + program + " || true").isEmpty(), program);
  }
}
