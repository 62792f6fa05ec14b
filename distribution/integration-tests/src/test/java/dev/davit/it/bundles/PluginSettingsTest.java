package dev.davit.it.bundles;

import static dev.davit.it.bundles.TestBundle.hook;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.it.process.Command;
import dev.davit.it.process.Sandbox;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PluginSettingsTest {
  private static final String SECRET = "open-sesame";

  @RegisterExtension final Sandbox sandbox = new Sandbox();

  private static String settings(String plugin, String body) {
    return "plugin \"%s\" {\n config {\n%s\n}\n}\n".formatted(plugin, body);
  }

  private Command reload(Deploying node, String configuration) throws Exception {
    sandbox.write("agent.hcl", Deploying.configuration(configuration));
    return node.agent().command().signal("HUP");
  }

  @Test
  void aHangupGivesPluginsTheirNewSettingsOrChangesNothing() throws Exception {
    Deploying node = Deploying.start(sandbox, settings("a", "word = \"early\""));
    hook("a", "1.0.0").writeTo(node.file("a.jar"));
    hook("b", "1.0.0")
        .describing("hook \"b\" {\n settings {\n attribute \"refuse\" { required = true }\n}\n}")
        .writeTo(node.file("b.jar"));
    node.awaitVersion("test.a", "1.0.0");
    node.awaitProblem("b.jar", "REJECTED", "its settings are wrong");
    node.run("a");
    assertThat(node.starts("a")).containsExactly("1.0.0 {word=early}");

    String nested = "auth {\n keys = [\"" + SECRET + "\", 2]\n}";
    reload(node, settings("a", nested) + settings("b", "refuse = false"))
        .awaitStderr("Reloaded the");
    String good = node.starts("a").getLast();
    assertThat(good).contains("auth=", "keys=[" + SECRET + ", 2]").doesNotContain("early");
    assertThat(node.versionOf("test.b")).isEqualTo("1.0.0");

    reload(node, settings("a", "word = 1") + settings("b", "refuze = true"))
        .awaitStderr("nothing has changed: agent.hcl:");
    assertThat(node.starts("a")).hasSize(2);

    reload(node, settings("a", "word = 2") + settings("b", "refuse = true"))
        .awaitStderr("nothing has changed: plugin \"b\": b could not start: told to refuse");
    assertThat(node.starts("a").getLast()).isEqualTo(good);
    node.assertUndisturbed("a");

    assertThat(node.agent().command().stderr()).doesNotContain(SECRET);
    Command search =
        sandbox.start(sandbox.command("grep", "-rlF", SECRET, node.agent().dataDir().toString()));
    search.exitCode();
    assertThat(search.stdout().lines()).singleElement().asString().endsWith("plugins/a/starts");
    node.removeJobs();
  }
}
