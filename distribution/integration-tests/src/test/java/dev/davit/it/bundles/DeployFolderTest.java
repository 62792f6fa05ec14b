package dev.davit.it.bundles;

import static dev.davit.it.bundles.TestBundle.EXEC;
import static dev.davit.it.bundles.TestBundle.hook;
import static dev.davit.it.bundles.TestBundle.library;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class DeployFolderTest extends SharedAgent {
  @Test
  void aJarReplacesTheBuiltInDriverUntilItIsRemoved() throws Exception {
    node.run("plain");
    String builtIn = node.versionOf(EXEC);

    TestBundle.exec("7.0.0").writeTo(node.file("exec.jar"));
    node.awaitVersion(EXEC, "7.0.0");
    assertThat(node.active(EXEC).orElseThrow().path("Provides").toString())
        .contains("\"raw_exec\"");
    assertThat(node.active(EXEC).orElseThrow().path("Tasks").asInt()).isPositive();

    Files.delete(node.file("exec.jar"));
    node.awaitVersion(EXEC, builtIn);
    node.assertUndisturbed("plain");
  }

  @Test
  void aJarThatIsWrittenBitByBitTakesOverOnceItIsWhole() throws Exception {
    runWithHook("slow");
    byte[] jar = hook("slow", "2.0.0").bytes();

    Files.delete(node.file("slow.jar"));
    try (OutputStream out = Files.newOutputStream(node.file("slow.jar"))) {
      out.write(jar, 0, jar.length - 1);
      node.awaitProblem("slow.jar", "REJECTED", "not a complete jar");
      out.write(jar, jar.length - 1, 1);
    }

    node.awaitVersion("test.slow", "2.0.0");
    assertThat(node.diary("slow")).containsExactly("1 1.0.0 prestart", "2 2.0.0 resume");
    assertThat(node.starts("slow")).hasSize(2);
  }

  @Test
  void aRebuiltJarOfTheSameVersionTakesOver() throws Exception {
    runWithHook("rebuilt");

    hook("rebuilt", "1.0.0").file("more.txt", "more").writeTo(node.file("rebuilt.jar"));

    node.awaitBundles(() -> assertThat(node.diary("rebuilt")).contains("2 1.0.0 resume"));
  }

  @Test
  void aFailedResumeGivesTheOldVersionItsStateBack() throws Exception {
    runWithHook("undone");

    hook("undone", "2.0.0")
        .with("format", "2")
        .with("fails", "resume")
        .writeTo(node.file("undone.jar"));

    node.awaitBundles(
        () ->
            assertThat(node.diary("undone"))
                .containsExactly("1 1.0.0 prestart", "2 2.0.0 resume", "2 1.0.0 resume"));
  }

  @Test
  void aHookThatIsBlockedInPrestartIsRepeatedOnItsSuccessor() throws Exception {
    hook("blocked", "1.0.0").with("blocks", "prestart").writeTo(node.file("blocked.jar"));
    node.awaitVersion("test.blocked", "1.0.0");
    node.submit("blocked");
    node.awaitBundles(() -> assertThat(node.diary("blocked")).isNotEmpty());

    hook("blocked", "2.0.0").writeTo(node.file("blocked.jar"));

    node.agent().awaitAllocation("blocked", "running");
    assertThat(node.diary("blocked")).containsExactly("1 1.0.0 prestart", "2 2.0.0 prestart");
    node.assertUndisturbed("blocked");
  }

  @Test
  void ofTwoFilesOfOneBundleTheLaterRuns() throws Exception {
    hook("two", "2.0.0").writeTo(node.file("two-2.jar"));
    node.awaitVersion("test.two", "2.0.0");
    hook("two", "1.0.0").writeTo(node.file("two-1.jar"));
    node.awaitVersion("test.two", "1.0.0");
    node.awaitProblem("two-2.jar", "SUPERSEDED", "");

    Files.delete(node.file("two-1.jar"));
    node.awaitVersion("test.two", "2.0.0");
    Files.delete(node.file("two-2.jar"));
    node.awaitVersion("test.two", "");
  }

  @Test
  void bundlesThatNeedEachOtherArriveInAnyOrder() throws Exception {
    hook("unrelated", "1.0.0").with("name", "logs").writeTo(node.file("unrelated.jar"));
    node.awaitProblem("unrelated.jar", "REJECTED", "is taken");
    hook("needy", "1.0.0").importing("hen").writeTo(node.file("needy.jar"));
    node.awaitProblem("needy.jar", "WAITING", "it needs the package hen, which no bundle provides");
    library("test.hen", "1.0.0").exporting("hen").importing("egg").writeTo(node.file("hen.jar"));
    node.awaitProblem("hen.jar", "WAITING", "the package egg");

    library("test.egg", "1.0.0").exporting("egg").importing("hen").writeTo(node.file("egg.jar"));
    node.awaitVersion("test.needy", "1.0.0");

    library("test.egg", "2.0.0").exporting("egg").importing("hen").writeTo(node.file("egg.jar"));
    node.awaitVersion("test.egg", "2.0.0");
    assertThat(node.starts("needy")).hasSize(2);
  }

  @Test
  void aLibraryChangesOnlyIfItsUsersCanFollowAndDisturbsNoOther() throws Exception {
    runWithHook("bystander");
    words("1.0.0").writeTo(node.file("words.jar"));
    hook("reader", "1.0.0").importing("words;version=\"[1,2)\"").writeTo(node.file("reader.jar"));
    node.awaitVersion("test.reader", "1.0.0");
    node.run("reader");

    words("1.1.0").writeTo(node.file("words.jar"));
    node.awaitVersion("test.words", "1.1.0");
    words("2.0.0").writeTo(node.file("words.jar"));
    node.awaitProblem(
        "words.jar", "WAITING", "test.reader, which uses it", "1.0.0 or later, below 2.0.0");
    hook("reader", "2.0.0").importing("words;version=\"[2,3)\"").writeTo(node.file("reader.jar"));
    node.awaitVersion("test.words", "2.0.0");
    node.bundle("remove", "test.words").exitsWith(1).awaitStderr("test.reader, which uses it");

    assertThat(node.diary("reader"))
        .containsExactly("1 1.0.0 prestart", "2 1.0.0 resume", "3 2.0.0 resume");
    assertThat(node.starts("bystander")).hasSize(1);
    node.assertUndisturbed("reader");
  }

  private static TestBundle words(String version) {
    return library("test.words;singleton:=true", version).exporting("words;version=" + version);
  }

  @Test
  void theCommandsInstallRollBackAndRemove() throws Exception {
    runWithHook("cli");
    String good = hook("cli", "2.0.0").writeTo(sandbox.path("good.jar")).toString();
    String bad =
        hook("cli", "3.0.0").with("fails", "start").writeTo(sandbox.path("bad.jar")).toString();

    node.bundle("install", good)
        .exitsWith(0)
        .awaitStdout("2.0.0 is active and provides cli to 1 task");
    node.bundle("install", bad)
        .exitsWith(1)
        .awaitStderr("test.cli 3.0.0 is rejected: cli could not start");
    assertThat(node.bundle("list").exitsWith(0).stdout())
        .containsPattern("test.cli +2.0.0 +active +deployed +1 +cli")
        .containsOnlyOnce("test.cli");
    node.bundle("rollback", "test.cli").exitsWith(0).awaitStdout("test.cli 1.0.0 is active");
    node.bundle("remove", "test.cli").exitsWith(0);

    assertThat(node.bundles().toString()).doesNotContain("test.cli");
    node.assertUndisturbed("cli");
    node.bundle("install", good).exitsWith(0).awaitStdout("provides cli to 1 task");
  }

  @Test
  void changesNeedATokenAndABundleThatCanChange() throws Exception {
    String token = node.agent().token();

    assertThat(node.agent().call("PUT", "/v1/bundles", "x", "").statusCode()).isEqualTo(403);
    assertThat(node.agent().call("DELETE", "/v1/bundle/" + EXEC, "", "").statusCode())
        .isEqualTo(403);
    assertThat(node.agent().call("PUT", "/v1/bundles", "x", token).body()).contains("not a jar");
    assertThat(node.agent().call("DELETE", "/v1/bundle/nothing", "", token).statusCode())
        .isEqualTo(404);
    assertThat(node.agent().call("DELETE", "/v1/bundle/dev.davit.api", "", token).body())
        .contains("needs a restart");
    assertThat(
            node.agent()
                .call("PUT", "/v1/bundle/dev.davit.hook.standard/rollback", "", token)
                .body())
        .contains("no earlier version");
  }

  @Test
  void aBuiltInVersionThatCannotTakeTheTasksBackIsNotReturnedTo() throws Exception {
    String name = "dev.davit.hook.template";
    hook("extra", "9.0.0").header("Bundle-SymbolicName", name).writeTo(node.file("extra.jar"));
    node.awaitVersion(name, "9.0.0");
    node.run("extra");

    node.bundle("remove", name).exitsWith(1).awaitStderr("does not provide \"extra\"");
    Files.delete(node.file("extra.jar"));

    node.awaitProblem("extra.jar", "ACTIVE", "runs on without its file");
    node.assertUndisturbed("extra");
  }
}
