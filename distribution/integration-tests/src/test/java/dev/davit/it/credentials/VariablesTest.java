package dev.davit.it.credentials;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.client.DavitClient;
import dev.davit.client.DavitException;
import dev.davit.client.Json;
import dev.davit.client.Response;
import dev.davit.client.Token;
import dev.davit.client.Variable;
import dev.davit.client.Variables;
import dev.davit.it.process.Command;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class VariablesTest {
  private static final Map<String, String> ONE = Map.of("a", "1");

  @RegisterExtension static final Node NODE = new Node("");

  private static Variables variables() throws IOException {
    return NODE.client().variables();
  }

  @Test
  void theStockCommandLineWorks() throws Exception {
    NODE.nomad("var", "put", "stock/one", "a=1", "b=two words").exitsWith(0);
    long index = variables().get("stock/one").modifyIndex();

    assertThat(NODE.nomad("var", "put", "stock/one", "a=2").exitsWith(1).stderr())
        .contains("Check-and-Set conflict", "(" + index + ")");
    assertThat(NODE.nomad("var", "get", "-item", "b", "stock/one").exitsWith(0).stdout())
        .isEqualTo("two words");
    NODE.sandbox.write("one.json", NODE.nomad("var", "get", "stock/one").exitsWith(0).stdout());
    NODE.nomad("var", "put", "@one.json", "a=2").exitsWith(0);
    assertThat(variables().get("stock/one").items()).isEqualTo(Map.of("a", "2", "b", "two words"));
    assertThat(NODE.nomad("var", "list", "-out=terse", "stock").exitsWith(0).stdout())
        .isEqualTo("stock/one\n");
    assertThat(
            NODE.nomad("var", "lock", "-early-return", "stock/lock", "true").exitsWith(1).stderr())
        .contains("locks are not supported");
    NODE.nomad("var", "purge", "-check-index=" + index, "stock/one").exitsWith(1);
    NODE.nomad("var", "purge", "stock/one").exitsWith(0);
    assertThat(NODE.nomad("var", "get", "stock/one").exitsWith(1).stderr())
        .contains("Variable not found");
  }

  @Test
  void ourCommandLineTakesItemsFromFilesAndShowsNoValueUnasked() throws Exception {
    NODE.sandbox.write("spec.hcl", "path = \"own/one\"\nitems {\n port = 80\n a = \"spec\"\n}");
    NODE.sandbox.write("cert", "l\u00efne\r\n\n");

    Command put =
        NODE.davit("hush", "var", "put", "@spec.hcl", "a=-", "b=@cert", "c=\\@x=y").exitsWith(0);

    assertThat(put.stdout()).contains("own/one").doesNotContain("hush");
    assertThat(variables().get("own/one").items())
        .isEqualTo(Map.of("port", "80", "a", "hush", "b", "l\u00efne\r\n\n", "c", "@x=y"));
    assertThat(NODE.davit("", "var", "get", "-item", "b", "own/one").exitsWith(0).stdout())
        .isEqualTo("l\u00efne\r\n\n");
    assertThat(NODE.davit("", "var", "put", "own/one", "a=2").exitsWith(1).stderr())
        .contains("conflict", "-force")
        .doesNotContain("hush");
    String json = NODE.davit("", "var", "get", "own/one").exitsWith(0).stdout();
    NODE.davit(json, "var", "put", "-", "a=2").exitsWith(0);
    assertThat(variables().get("own/one").items()).hasSize(4).containsEntry("a", "2");
    assertThat(NODE.davit("items { a = \"hush }", "var", "put", "x", "-").exitsWith(1).stderr())
        .contains("standard input:1")
        .doesNotContain("hush");
    assertThat(NODE.davit("", "var", "list", "-out=table", "own").exitsWith(0).stdout())
        .containsPattern("default +own/one");
    NODE.davit("", "var", "purge", "own/one").exitsWith(0);
    assertThat(variables().list("own")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a.b                 | {"Items":{"a":"1"}}                  | invalid path
          nomad               | {"Items":{"a":"1"}}                  | reserved
          nomad/jobsx         | {"Items":{"a":"1"}}                  | reserved
          nomad/job-templates | {"Items":{"a":"1"}}                  | reserved
          bad                 | {"Items":{}}                         | needs Items
          bad                 | {"Items":{"a":1}}                    | a must be a string
          bad                 | {"Items":{"a":"1"},"Lock":{}}        | locks
          bad?lock-acquire    | {"Items":{"a":"1"}}                  | locks
          bad?cas=x           | {"Items":{"a":"1"}}                  | cas
          bad?namespace=*     | {"Items":{"a":"1"}}                  | namespace
          bad                 | {"Items":{"a":"1"},"Namespace":"a/b"} | namespace
          """)
  void aBadWriteIsRefusedAndNamed(String target, String body, String complaint) throws Exception {
    HttpResponse<String> reply =
        NODE.agent.call("PUT", "/v1/var/" + target, body, NODE.agent.token());

    assertThat(reply.statusCode()).isEqualTo(400);
    assertThat(reply.body()).contains(complaint);
    assertThat(variables().list("bad")).isEmpty();
  }

  @Test
  void theLimitsAreNomads() throws Exception {
    variables().put("p".repeat(128), Map.of("k", "\u00e9".repeat(32767) + "x"));

    assertThatThrownBy(() -> variables().put("p", Map.of("k", "\u00e9".repeat(32768))))
        .hasMessageContaining("64 KiB");
    assertThatThrownBy(() -> variables().put("p".repeat(129), ONE))
        .hasMessageContaining("1 to 128");
  }

  @Test
  void checkAndSetLosesNoIncrement() throws Exception {
    Variables variables = variables();
    Variable first = variables.put("counter", Map.of("n", "0"), 0);
    Callable<Variable> increment =
        () -> {
          while (true) {
            Variable seen = variables.get("counter");
            try {
              return variables.put(
                  "counter",
                  Map.of("n", Integer.toString(Integer.parseInt(seen.items().get("n")) + 1)),
                  seen.modifyIndex());
            } catch (DavitException e) {
              assertThat(e.status()).isEqualTo(409);
            }
          }
        };

    try (var pool = Executors.newFixedThreadPool(4)) {
      for (Future<Variable> done : pool.invokeAll(Collections.nCopies(20, increment))) {
        assertThat(done.get().createTime()).isEqualTo(first.createTime());
      }
    }

    assertThat(variables.get("counter").items()).containsEntry("n", "20");
    assertThatThrownBy(() -> variables.put("absent", ONE, 5))
        .hasMessageEndingWith("does not exist");
  }

  @Test
  void aTokenSeesOnlyWhatItsRoleAndNamespacesAllow() throws Exception {
    variables().put("seen/here", Map.of("k", "hush"));
    NODE.client().inNamespace("team").variables().put("seen/there", Map.of("k", "hush"));
    String reader = NODE.token(Token.builder("read"));
    String member = NODE.token(Token.builder("submit").namespace("team"));
    String all = "/v1/vars?namespace=*&prefix=seen";

    assertThat(NODE.agent.call("GET", all, "", reader).body())
        .contains("seen/here", "seen/there")
        .doesNotContain("hush");
    assertThat(NODE.agent.call("GET", all, "", member).body())
        .contains("seen/there")
        .doesNotContain("seen/here");
    assertThat(NODE.agent.call("GET", "/v1/var/seen/there?namespace=team", "", member).body())
        .contains("hush");
    assertThat(
            List.of(
                NODE.agent.call("GET", "/v1/var/seen/here", "", reader),
                NODE.agent.call("DELETE", "/v1/var/seen/here?cas=1", "", reader),
                NODE.agent.call("GET", "/v1/var/seen/here", "", member),
                NODE.agent.call(
                    "PUT",
                    "/v1/var/seen/here?namespace=team&cas=1",
                    "{\"Namespace\":\"default\",\"Items\":{\"a\":\"1\"}}",
                    member)))
        .allMatch(reply -> reply.statusCode() == 403);
  }

  @Test
  void listsComeInPages() throws Exception {
    for (String path : List.of("page/c", "page/a", "page/b", "pages")) {
      variables().put(path, ONE);
    }

    Response first = NODE.client().get("vars").query("prefix", "page/").query("per_page", 2).send();
    Json rest =
        NODE.client()
            .get("vars")
            .query("prefix", "page/")
            .query("next_token", first.header("X-Nomad-NextToken").orElseThrow())
            .json();

    assertThat(first.json().items())
        .extracting(one -> one.get("Path").asText())
        .containsExactly("page/a", "page/b");
    assertThat(rest.items()).extracting(one -> one.get("Path").asText()).containsExactly("page/c");
  }

  @Test
  void aBlockedReadOutlastsOtherWritesAndASwap() throws Exception {
    long index = variables().put("watched", ONE).modifyIndex();
    DavitClient client = NODE.client();
    FutureTask<Json> read =
        new FutureTask<>(
            () -> client.get("var", "watched").after(index, Duration.ofMinutes(2)).json());
    Thread.startVirtualThread(read);

    variables().put("unwatched", ONE);
    NODE.swap("davit-hook-variables");
    Variable changed = variables().put("watched", Map.of("a", "2"));

    assertThat(new Variable(read.get())).isEqualTo(changed);
  }

  @Test
  void valuesOutliveACrashAndAreNeverOnDiskInClear() throws Exception {
    Variable written = variables().put("durable", Map.of("open-sesame", "swordfish"));

    NODE.crashAndRestart();

    assertThat(variables().get("durable")).isEqualTo(written);
    assertThat(NODE.filesHolding("default/durable")).isNotEmpty();
    assertThat(NODE.filesHolding("swordfish")).isEmpty();
    assertThat(NODE.filesHolding("open-sesame")).isEmpty();
  }

  @Test
  void templatesSeeVariablesAsTheyDoInNomad() throws Exception {
    Variable written = variables().put("nomad/jobs/shapes", Map.of("b", "2", "a", "1"));
    variables().put("nomad/jobs/shapes-of-another", ONE);
    String template =
        """
        {{ with nomadVar "nomad/jobs/shapes" }}{{ . }} {{ . | toJSON }} {{ .ItemsMap }} {{ len . }}
        {{ .Keys }} {{ .Values }} {{ .Tuples }} {{ .Tuples | toJSON }}
        {{ .a.Key }} {{ .a.Value }} {{ .a | toJSON }} {{ printf "%q %s %v" .a .a .a }}
        [{{ .nope }}] [{{ index . "nope" }}] {{ if .nope }}yes{{ end }}
        {{ range $k, $v := . }}{{ $k }}={{ $v }};{{ end }}
        {{ .Metadata }} {{ .Parent.Path }} {{ .Parent.Items }} {{ .Parent.Metadata }}
        {{ .Metadata.ModifyIndex }} {{ (.Metadata | toJSON | parseJSON).Namespace }}{{ end }}
        {{ nomadVarList "nomad/jobs/shapes" }} {{ nomadVarList "zz" | toJSON }} [{{ nomadVar "" }}]{{ with nomadVar "" }}!{{ end }}
        {{ nomadVarExists "nomad/jobs/shapes/g" }} {{ nomadVarExists "/nomad/jobs/shapes/@default" }}
        """;

    JsonNode allocation =
        NODE.submit("shapes", "cat secrets/out; exec sleep 600", template(template));

    assertThat(NODE.lines(allocation, 9))
        .containsExactly(
            "map[a:1 b:2] {\"a\":\"1\",\"b\":\"2\"} map[a:1 b:2] 2",
            "[a b] [1 2] [{a 1} {b 2}] [{\"K\":\"a\",\"V\":\"1\"},{\"K\":\"b\",\"V\":\"2\"}]",
            "a 1 \"1\" \"1\" 1 1",
            "[] [] yes",
            "a=1;b=2;",
            "nomad/jobs/shapes nomad/jobs/shapes map[a:1 b:2] nomad/jobs/shapes",
            written.modifyIndex() + " default",
            "[nomad/jobs/shapes] [] [<nil>]",
            "false true");
  }

  @Test
  void aTaskWaitsForItsGrantThenHearsEachChangeThroughASwapAndACrash() throws Exception {
    String script =
        """
        show() { echo "$$ $(cat secrets/out)"; }
        trap show USR1; show
        while :; do sleep 0.1; done
        """;
    JsonNode allocation =
        NODE.submit("reader", script, template("{{ (nomadVar \"shared/db\").k }}\n"));

    awaitEvent(allocation, "the variable shared/db, which this task needs a grant to read");
    NODE.reloadWith(
        "plugin \"variables\" {\n config {\n grant {\n job = \"read*\"\n paths = [\"shared/*\"]\n}\n}\n}");
    variables().put("shared/db", Map.of("k", "first-secret"));
    String pid = NODE.lines(allocation, 1).getFirst().split(" ")[0];
    NODE.swap("davit-hook-variables");
    variables().put("shared/db", Map.of("k", "second-secret"));
    NODE.lines(allocation, 2);
    NODE.crashAndRestart();
    variables().put("shared/db", Map.of("k", "third-secret"));

    assertThat(NODE.lines(allocation, 3))
        .containsExactly(pid + " first-secret", pid + " second-secret", pid + " third-secret");
    assertThat(NODE.filesHolding("second-secret")).isEmpty();
    NODE.agent.delete("/v1/job/reader");
  }

  private static void awaitEvent(JsonNode allocation, String text) {
    String path = "/v1/allocation/" + allocation.path("ID").asString();
    Command.patiently()
        .untilAsserted(
            () -> assertThat(NODE.agent.get(path).path("TaskStates").toString()).contains(text));
  }

  private static String template(String text) {
    return """
        template {
          destination = "secrets/out"
          change_mode = "signal"
          change_signal = "SIGUSR1"
          splay = "0s"
          data = <<TEXT
        %sTEXT
        }
        """
        .formatted(text);
  }
}
