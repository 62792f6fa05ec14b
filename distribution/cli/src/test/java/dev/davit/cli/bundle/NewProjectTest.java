package dev.davit.cli.bundle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.cli.remote.CommandException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NewProjectTest {
  private final NewProject project = new NewProject("hook", "mine", "com.example");
  @TempDir Path home;
  @TempDir Path parent;

  @ParameterizedTest
  @CsvSource({
    "plugin, a, com.example, driver or hook",
    "hook, ../a, com.example, start with a letter",
    "hook, 9a, com.example, start with a letter",
    "hook, 'a\"b', com.example, start with a letter",
    "hook, a, com.class, -group",
    "hook, a, java.util, -group",
    "hook, a, my-firm, -group"
  })
  void refusesWhatWouldNotBuild(String kind, String name, String group, String message) {
    assertThatThrownBy(() -> new NewProject(kind, name, group))
        .isInstanceOf(CommandException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource({"class, a.classhook", "My_Own-Hook, a.myownhook"})
  void anyNameGivesAPackage(String name, String expected) {
    assertThat(new NewProject("hook", name, "a").javaPackage()).isEqualTo(expected);
  }

  @Test
  void leavesAnExistingFolderAlone() throws IOException {
    writeArchetype(new byte[0]);
    Path kept = Files.writeString(Files.createDirectory(parent.resolve("mine")).resolve("a"), "x");

    assertThatThrownBy(() -> project.write(home, parent))
        .isInstanceOf(FileAlreadyExistsException.class);
    assertThat(kept).hasContent("x");
  }

  @Test
  void leavesNothingAfterAFailure() throws IOException {
    writeArchetype(new byte[] {-1});

    assertThatIOException().isThrownBy(() -> project.write(home, parent));
    assertThat(parent).isEmptyDirectory();
  }

  private void writeArchetype(byte[] content) throws IOException {
    Path folder = Files.createDirectories(home.resolve("sdk/archetypes"));
    try (FileSystem jar =
        FileSystems.newFileSystem(
            folder.resolve("davit-hook-archetype.jar"), Map.of("create", true))) {
      Files.write(Files.createDirectory(jar.getPath("archetype-resources")).resolve("a"), content);
    }
  }
}
