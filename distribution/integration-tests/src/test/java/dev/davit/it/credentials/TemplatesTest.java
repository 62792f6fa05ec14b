package dev.davit.it.credentials;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.files.Directory;
import dev.davit.it.process.Command;
import dev.davit.it.process.JobFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

class TemplatesTest {
  @RegisterExtension static final Node NODE = new Node("");

  private static String template(String name, String text, String more) {
    return """
        template {
          destination = "local/%s"
          splay       = "0s"
          data        = <<-TEXT
            %s
          TEXT
          %s
        }
        """
        .formatted(name, text, more);
  }

  private static String variableOf(String job) {
    return "{{ with nomadVar \"nomad/jobs/" + job + "\" }}{{ .word }}{{ end }}";
  }

  private static void put(String job, String word) throws Exception {
    NODE.agent.put("/v1/var/nomad/jobs/" + job, Map.of("Items", Map.of("word", word)));
  }

  private static List<String> events(String job) throws Exception {
    return NODE.agent
        .get("/v1/job/" + job + "/allocations")
        .at("/0/TaskStates/t/Events")
        .valueStream()
        .map(
            event -> event.path("Type").asString() + ": " + event.path("DisplayMessage").asString())
        .toList();
  }

  @Test
  void aTaskWaitsForItsVariableAndRestartsWithEachNewValue() throws Exception {
    JsonNode allocation =
        NODE.submit(
            "restarted",
            "echo $WORD; exec sleep 600",
            template("env", "WORD=" + variableOf("restarted"), "env = true"));
    Command.patiently()
        .until(
            () ->
                events("restarted")
                    .contains("Template: Missing: the variable nomad/jobs/restarted"));

    put("restarted", "hunter2");
    NODE.lines(allocation, 1);
    put("restarted", "hunter3");

    assertThat(NODE.lines(allocation, 2)).containsExactly("hunter2", "hunter3");
    assertThat(events("restarted")).contains("Restart Signaled: template: local/env changed");
    assertThat(NODE.filesHolding("hunter")).isEmpty();
  }

  @Test
  void aTaskKeepsItsProcessThroughASwapAndACrashAndHearsOfEachChangeOnce() throws Exception {
    put("kept", "one");
    JsonNode allocation =
        NODE.submit(
            "kept",
            """
            trap 'cat local/word' HUP
            echo up
            while :; do sleep 600 & wait $!; kill $! 2>/dev/null; done""",
            template(
                    "word", variableOf("kept"), "change_mode = \"signal\"\nchange_signal = \"HUP\"")
                + template("input", "first", "")
                + template("time", "{{ timestamp \"05.000\" }}", "")
                + template(
                    "note",
                    "{{ file \"local/input\" | trimSpace }}",
                    """
                    change_mode = "script"
                    change_script {
                      command = "/bin/sh"
                      args    = ["-c", "cat local/note >> local/ran"]
                    }"""));
    Path local =
        NODE.agent.dataDir().resolve("alloc/" + allocation.path("ID").asString() + "/t/local");
    NODE.lines(allocation, 1);

    NODE.swap("davit-hook-template");
    put("kept", "two");
    NODE.lines(allocation, 2);
    NODE.swap("davit-hook-variables");
    put("kept", "three");
    NODE.lines(allocation, 3);

    Directory.of(local).write("input", "second".getBytes(UTF_8), 0644);
    Command.patiently().until(() -> events("kept").getLast().contains("Ran the change script"));
    put("kept", "four");
    NODE.lines(allocation, 4);
    NODE.swap("davit-hook-template");
    NODE.agent.command().kill();
    Directory.of(local).write("input", "third".getBytes(UTF_8), 0644);
    NODE.crashAndRestart();
    Command.patiently().until(() -> Files.readString(local.resolve("ran")).contains("third"));
    put("kept", "five");

    assertThat(NODE.lines(allocation, 5)).containsExactly("up", "two", "three", "four", "five");
    assertThat(local.resolve("ran")).hasContent("second\nthird");
  }

  @Test
  void validationWarnsOfABrokenTemplateWithAndWithoutAnAgent() throws Exception {
    String job = JobFiles.batch("true", template("x", "fine\n{{ if true }}never closed", ""));
    int line = job.lines().toList().indexOf("{{ if true }}never closed") + 1;
    NODE.sandbox.write("broken.hcl", job);
    JsonNode parsed = NODE.agent.put("/v1/jobs/parse", Map.of("JobHCL", job));

    assertThat(NODE.sandbox.davit("job", "validate", "broken.hcl").exitsWith(0).stderr())
        .contains("broken.hcl:" + line + ":1: warning", "this \"if\" has no \"end\"");
    assertThat(
            NODE.agent.put("/v1/validate/job", Map.of("Job", parsed)).path("Warnings").asString())
        .contains("The template does not parse", "line 2");
  }
}
