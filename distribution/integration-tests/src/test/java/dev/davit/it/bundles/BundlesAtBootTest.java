package dev.davit.it.bundles;

import static dev.davit.it.bundles.TestBundle.EXEC;
import static dev.davit.it.bundles.TestBundle.hook;
import static dev.davit.it.bundles.TestBundle.library;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.it.process.JobFiles;
import dev.davit.it.process.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class BundlesAtBootTest {
  @RegisterExtension final Sandbox sandbox = new Sandbox();

  @Test
  void whatRanRunsAgainAndWhatChangedMeanwhileIsFollowed() throws Exception {
    Deploying node = Deploying.start(sandbox, "");
    String builtIn = node.versionOf(EXEC);
    TestBundle.exec("7.0.0").writeTo(node.file("exec.jar"));
    hook("kept", "1.0.0").importing("z").writeTo(node.file("kept.jar"));
    library("test.z", "1.0.0").exporting("z").writeTo(node.file("z.jar"));
    hook("gone", "1.0.0").writeTo(node.file("gone.jar"));
    node.awaitVersion("test.gone", "1.0.0");
    node.awaitVersion("test.kept", "1.0.0");
    hook("rival", "1.0.0").with("name", "kept").writeTo(node.file("a-rival.jar"));
    node.awaitProblem("a-rival.jar", "REJECTED", "is taken");
    node.run("kept");
    node.agent().command().kill();

    hook("kept", "2.0.0").with("fails", "resume").writeTo(node.file("kept.jar"));
    Files.delete(node.file("gone.jar"));
    node = Deploying.start(sandbox, "");

    assertThat(node.versionOf(EXEC)).isEqualTo("7.0.0");
    assertThat(node.versionOf("test.kept")).isEqualTo("1.0.0");
    assertThat(node.starts("gone")).hasSize(1);
    node.awaitProblem("kept.jar", "REJECTED", "could not resume");
    node.awaitProblem("a-rival.jar", "REJECTED", "is taken");
    node.assertUndisturbed("kept");
    node.agent().command().signal("TERM").exitCode();

    TestBundle.exec("8.0.0").importing("missing").writeTo(node.file("exec-8.jar"));
    Files.delete(node.file("exec.jar"));
    node = Deploying.start(sandbox, "");

    assertThat(node.versionOf(EXEC)).isEqualTo(builtIn);
    node.awaitProblem("exec-8.jar", "WAITING", "the package missing");
    node.assertUndisturbed("kept");
    node.run("fresh");
    node.removeJobs();
  }

  @Test
  void aRunClearsAFolderWhoseHookIsGoneAndStartsNothingInIt() throws Exception {
    Deploying node = Deploying.start(sandbox, "");
    hook("held", "1.0.0").with("blocks", "prestart").writeTo(node.file("held.jar"));
    node.awaitVersion("test.held", "1.0.0");
    Path ran = sandbox.path("ran");
    node.agent().submit(JobFiles.job("batch", "", JobFiles.task("held", "touch " + ran, "")));
    Path diaries = sandbox.dataDir().resolve("plugins/held");
    String id = node.agent().awaitAllocation("test", "pending").path("ID").asString();
    node.awaitBundles(() -> assertThat(diaries.resolve(id)).exists());
    node.agent().command().kill();

    sandbox.write("job.hcl", JobFiles.batch("true"));
    Files.move(sandbox.dataDir(), sandbox.temporary().resolve("davit-run-killed"));
    sandbox.davit("run", "job.hcl").exitsWith(0);

    assertThat(sandbox.temporaryFiles()).isEmpty();
    assertThat(ran).doesNotExist();
  }
}
