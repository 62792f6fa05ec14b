package dev.davit.it.bundles;

import static dev.davit.it.bundles.TestBundle.hook;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import dev.davit.it.process.JobFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadBundlesTest extends SharedAgent {
  @BeforeAll
  void runATask() throws Exception {
    runWithHook("good");
  }

  static Stream<Arguments> badFiles() throws IOException {
    byte[] whole = next().bytes();
    byte[] holed = whole.clone();
    Arrays.fill(holed, whole.length / 2, whole.length / 2 + 64, (byte) 0);
    byte[] java99 = {(byte) 0xCA, (byte) 0xFE, (byte) 0xBA, (byte) 0xBE, 0, 0, 0, (byte) (99 + 44)};
    return Stream.of(
        bad("half-written", Arrays.copyOf(whole, whole.length / 2), "not a complete jar"),
        bad("no jar", "<html>404</html>".getBytes(UTF_8), "not a jar file"),
        bad("with a hole", holed, "not a complete jar"),
        bad("no bundle", TestBundle.plainJar(), "not an OSGi bundle"),
        bad(
            "a path for a name",
            next().header("Bundle-SymbolicName", "../x"),
            "Bundle-SymbolicName should"),
        bad(
            "a wrong version",
            next().header("Bundle-Version", "two"),
            "\"two\", is not one such as"),
        bad(
            "a wrong header",
            next().importing("dev.davit.api"),
            "not a valid bundle: Duplicate import"),
        bad("a fragment", next().header("Fragment-Host", "dev.davit.api"), "it is a fragment"),
        bad("newer classes", next().file("A.class", java99), "built for Java 99"),
        bad(
            "for a newer Java",
            next()
                .header(
                    "Require-Capability", "osgi.ee;filter:=\"(&(osgi.ee=JavaSE)(version=98))\""),
            "built for Java 98"),
        bad(
            "for a newer API",
            next().importing("dev.davit.api.files;version=\"[9,10)\""),
            "a newer API"),
        bad("for a new package", next().importing("dev.davit.api.future"), "no such package"),
        bad("with the API inside", next().exporting("dev.davit.api.hook"), "needs a restart"),
        bad(
            "the API",
            TestBundle.library("dev.davit.api", "9.0.0"),
            "dev.davit.api is a core bundle"),
        bad("a core bundle", TestBundle.library("dev.davit.lifecycle", "9.0.0"), "needs a restart"),
        bad("a wrong descriptor", next().describing("hock {}"), "its descriptor is wrong"),
        bad("a plugin too few", next().describing("hook \"more\" {}"), "publishes no such plugin"),
        bad("a wrong component", next().file("OSGI-INF/diary.xml", "<oops"), "missing or wrong"),
        bad("no components named", next().header("Service-Component", ""), "no Service-Component"),
        bad(
            "an import too few",
            next().header("Import-Package", "dev.davit.api"),
            "cannot be loaded: java.lang.NoClassDefFoundError: dev/davit/api/hook/TaskHookFactory"),
        bad("the wrong interface", component("hook.HookFactory", ""), "not HookFactory"),
        bad("no activator", next().header("Bundle-Activator", "a.Gone"), "it failed to activate"),
        bad("failing to activate", next().with("fails", "activate"), "made to fail in activate"),
        bad("hanging in activation", next().with("blocks", "activate"), "no answer within 5s"),
        bad("failing to start", next().with("fails", "start"), "good could not start"),
        bad("failing to resume", next().with("fails", "resume"), "good could not resume task"),
        bad("an older format", next().with("format", "0"), "reads state up to format 0"),
        bad(
            "another plugin",
            next().with("name", "other"),
            "does not provide \"good\", which 1 task"),
        bad(
            "a second raw_exec",
            TestBundle.exec("1.0.0").header("Bundle-SymbolicName", "test.rival"),
            "exec\" is taken by bundle dev.davit.driver.exec"),
        bad("a cycle", next().with("after", "stats"), "has a cycle: "));
  }

  private static TestBundle next() throws IOException {
    return hook("good", "2.0.0");
  }

  private static TestBundle component(String service, String more) throws IOException {
    return next()
        .file(
            "OSGI-INF/diary.xml",
            """
            <scr:component xmlns:scr="http://www.osgi.org/xmlns/scr/v1.5.0" name="diary" init="1">
              <service><provide interface="dev.davit.api.%s"/></service>
              <implementation class="dev.davit.it.bundles.Diary"/>
              %s
            </scr:component>
            """
                .formatted(service, more));
  }

  private static Arguments bad(String name, TestBundle bundle, String reason) throws IOException {
    return bad(name, bundle.bytes(), reason);
  }

  private static Arguments bad(String name, byte[] content, String reason) {
    return argumentSet(name, content, reason);
  }

  @ParameterizedTest
  @MethodSource("badFiles")
  void overwritingARunningBundleWithABadFileSaysWhyAndChangesNothing(byte[] content, String reason)
      throws Exception {
    Files.write(node.file("good.jar"), content);

    node.awaitProblem("good.jar", "REJECTED", reason);
    assertThat(node.active("test.good").orElseThrow().path("Tasks").asInt()).isOne();
    assertThat(node.versionOf("test.good")).isEqualTo("1.0.0");
    node.assertUndisturbed("good");
  }

  @Test
  void aJobThatArrivesDuringATrialDoesNotDependOnTheRefusedBundle() throws Exception {
    hook("trial", "1.0.0")
        .describing("hook \"trial\" { always = true }")
        .with("blocks", "start")
        .writeTo(node.file("trial.jar"));
    node.awaitBundles(() -> assertThat(node.starts("trial")).isNotEmpty());

    node.run("meanwhile");

    node.awaitProblem("trial.jar", "REJECTED", "no answer within");
  }

  @Test
  void whatIsNoJarByItsNameOrKindIsListedAndLogged() throws Exception {
    hook("stray", "1.0.0").writeTo(node.file("stray.zip"));
    Files.createDirectory(node.file("folder.jar"));
    Files.createSymbolicLink(node.file("link.jar"), Path.of("nowhere"));

    node.awaitProblem("stray.zip", "REJECTED", "does not end in .jar");
    node.awaitProblem("folder.jar", "REJECTED", "a folder");
    node.awaitProblem("link.jar", "REJECTED", "a link to nothing");
    node.agent().command().awaitStderr("stray.zip is rejected: ");
  }

  @Test
  void aFolderThatOthersCanWriteIsRefusedUntilThatIsMended() throws Exception {
    Path folder = node.file("");
    Files.setAttribute(folder, "unix:mode", 0777);
    try {
      hook("planted", "1.0.0").writeTo(node.file("planted.jar"));

      node.awaitProblem(folder.toString(), "REJECTED", "other users can write");
      assertThat(node.versionOf("test.planted")).isEmpty();
      assertThat(node.versionOf("test.good")).isEqualTo("1.0.0");
    } finally {
      Files.setAttribute(folder, "unix:mode", 0700);
    }
    node.awaitVersion("test.planted", "1.0.0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Plugin", "hook.TaskHookFactory"})
  void aPluginThatNeedsAMissingServiceWaits(String service) throws Exception {
    component(service, "<reference name='r' interface='java.util.Currency'/>")
        .header("Bundle-SymbolicName", "test." + service)
        .writeTo(node.file(service + ".jar"));

    node.awaitProblem(service + ".jar", "WAITING", "needs the service java.util.Currency");
  }

  @Test
  void anOldVersionThatCannotStartAgainIsListedWithItsError() throws Exception {
    hook("broken", "1.0.0").writeTo(node.file("broken.jar"));
    node.awaitVersion("test.broken", "1.0.0");
    Path starts = node.agent().dataDir().resolve("plugins/broken/starts");
    Files.delete(starts);
    Files.createDirectory(starts);

    hook("broken", "2.0.0").writeTo(node.file("broken.jar"));

    node.awaitProblem("broken.jar", "REJECTED", "broken could not start");
    node.awaitProblem("broken.jar", "ACTIVE", "broken could not start");
  }

  @Test
  void cleanupThatKeepsFailingIsExplainedAndLoggedOnce() throws Exception {
    hook("owing", "1.0.0").with("fails", "stop").writeTo(node.file("owing.jar"));
    node.awaitVersion("test.owing", "1.0.0");
    node.agent().submit(JobFiles.job("batch", "", JobFiles.task("owing", "true", "")));

    node.awaitBundles(
        () ->
            assertThat(why("test"))
                .containsPattern("waited \\d+s for stop of the hook \"owing\".*made to fail"));
    assertThat(node.agent().command().stderr()).containsOnlyOnce("test.owing 1.0.0 threw");

    hook("owing", "2.0.0").writeTo(node.file("owing.jar"));
    node.awaitBundles(() -> assertThat(why("test")).contains("Nothing is waiting"));
  }

  private String why(String job) throws Exception {
    return node.agent().get("/v1/why/" + job).path("Text").asString();
  }
}
