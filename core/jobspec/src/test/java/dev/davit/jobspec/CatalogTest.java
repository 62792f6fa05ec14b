package dev.davit.jobspec;

import static dev.davit.jobspec.Reading.catalog;
import static dev.davit.jobspec.Reading.file;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.davit.api.job.Group;
import dev.davit.hcl.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogTest {
  private static final Catalog CATALOG =
      catalog(
          """
          driver "plain" {}
          driver "switching" { serves = ["task.user"] }
          hook "folders" {
            always = true
            config {}
          }
          hook "fetch" { serves = ["task.artifact"] }
          hook "notify" {
            config {
              attribute "url" {
                type     = string
                required = true
              }
              attribute "tries" {
                type    = number
                default = 3
              }
              attribute "headers" { type = map(string) }
              block "auth" {
                attribute "user" { type = string }
              }
            }
          }
          """);

  @Test
  void aTaskNeedsTheHooksThatItsBlocksCallFor() {
    assertThat(needed("", "")).containsExactly("folders");
    assertThat(needed("", "artifact { source = \"a\" }")).containsExactly("fetch", "folders");
    assertThat(needed("hook \"notify\" { url = \"a\" }", "")).containsExactly("folders", "notify");
    assertThat(needed("", "meta = { \"davit.hook.notify.url\" = \"a\" }"))
        .containsExactly("folders", "notify");
  }

  @ParameterizedTest
  @CsvSource({
    "fetch, '', false",
    "fetch, 'artifact { source = \"a\" }', true",
    "folders, '', true",
    "notify, '', true",
    "switching, '', true"
  })
  void onlyAHookThatServesOtherBlocksIsOfNoConcern(String plugin, String task, boolean concerns) {
    Reading reading = Reading.of(file("", "", task), CATALOG);
    Group group = reading.group();

    assertThat(
            CATALOG
                .plugin(plugin)
                .orElseThrow()
                .mayConcern(reading.job(), group, group.tasks().getFirst()))
        .isEqualTo(concerns);
  }

  @Test
  void aConfigGetsItsTypesAndDefaults() {
    assertThat(config("url = 5;headers { a = 1 };auth = { user = \"u\" }"))
        .isEqualTo(
            Map.of(
                "url", "5", "tries", 3L, "headers", Map.of("a", "1"), "auth", Map.of("user", "u")));
  }

  @Test
  void aRunTimeReferenceIsJudgedLaterAndNeverQuoted() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> config("url = \"a\";tries = \"${secret_word}\""))
        .withMessageContaining("config.tries must be a number")
        .withMessageNotContaining("secret_word");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          hook "notfy" {}                             | Did you mean "notify"?
          hook "folders" { a = 1 }                    | config.a is not known
          hook "notify" {}                            | config.url is required
          hook "notify" { url = [] }                  | must be a string, but is a list
          hook "notify" {;url = "a";auth {};auth {};} | only once
          meta = { "davit.hook.notify.ulr" = "a" }    | Did you mean "url"?
          meta = { "davit.hook.notify" = "a" }        | davit.hook.NAME.KEY
          """)
  void aHooksConfigIsChecked(String text, String reason) {
    Reading.of(file("", "", text), CATALOG).assertRefused(reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          hook "a" { serves = ["task.templat"] } | Did you mean "template"?
          hook "a" { serves = ["template"] }     | must start with
          hook "a/b" {}                          | 1 to 64 letters
          hook "a" {};hook "a" {}                | declared twice
          driver "a" { always = true }           | "always" is not known
          hook "a" {;config {;attribute "n" {;type = number;default = "x";};};} | must be a number
          """)
  void aWrongDescriptorIsRefused(String text, String reason) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> catalog(text.replace(';', '\n')))
        .withMessageContaining(reason)
        .withMessageStartingWith("plugins.hcl:");
  }

  @Test
  void aLaterFormatIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Catalog.of(Source.of("plugins.hcl", "format = 2")))
        .withMessageContaining("format = 1");
  }

  @Test
  void descriptorsAreReadFromJars(@TempDir Path folder) throws IOException {
    Path jar = folder.resolve("a.jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      zip.putNextEntry(new ZipEntry(Catalog.DESCRIPTOR));
      zip.write("format = 1\ndriver \"a\" {}".getBytes(UTF_8));
    }
    assertThat(Catalog.readJars(List.of(jar)).driver("a")).isPresent();
    Files.writeString(jar, "half a jar");
    assertThatIOException()
        .isThrownBy(() -> Catalog.readJars(List.of(jar)))
        .withMessageContaining("a.jar is not a whole jar");
  }

  private static Set<String> needed(String group, String task) {
    Reading reading = Reading.of(file("", group, task), CATALOG);
    return CATALOG.hooksNeeded(reading.job(), reading.group()).get("t");
  }

  private static Map<String, Object> config(String body) {
    Reading reading = Reading.of(file("", "", "hook \"notify\" {;" + body + ";}"), CATALOG);
    return CATALOG
        .hook("notify")
        .orElseThrow()
        .config(reading.task().hookConfig("notify").orElseThrow())
        .toMap();
  }
}
