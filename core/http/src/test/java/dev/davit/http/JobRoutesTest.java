package dev.davit.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import java.io.IOException;
import java.net.Socket;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class JobRoutesTest extends ServedApi {
  private Client.Answer parse(String meta) {
    String file =
        """
        variable "who" { default = "nobody" }
        job "j" {
          meta { value = %s }
          group "g" {
            task "t" { driver = "fake" }
          }
        }
        """
            .formatted(meta);
    return client.put(
        "/v1/jobs/parse",
        Client.JSON.writeValueAsString(
            Map.of("JobHCL", file, "Canonicalize", true, "Variables", "who = \"ann\"")));
  }

  private List<String> ids(String path) {
    return client.get(path).json().valueStream().map(it -> it.get("ID").asString()).toList();
  }

  @Test
  void whatItParsesCanBeSubmitted() {
    JsonNode job = parse("var.who").json();
    assertThat(job.at("/Meta/value").asString()).isEqualTo("ann");
    client.put("/v1/jobs", "{\"Job\":" + job + "}").json();
    assertThat(client.get("/v1/job/j").json().at("/Meta/value").asString()).isEqualTo("ann");
  }

  @Test
  void parsingNamesTheLineAndReadsNoFile() throws IOException {
    parse("var.whom").isRefused(400, "input.hcl:3");
    Path marker = Files.writeString(dataDir.resolve("marker"), "text");
    parse("file(\"" + marker + "\")").isRefused(400, "file");
  }

  @Test
  void aSubmittedJobIsEvaluatedAndPlaced() {
    JsonNode receipt = client.send("POST", "/v1/jobs", job("a/b", "\"Count\": 5,")).json();
    String evaluation = "/v1/evaluation/" + receipt.get("EvalID").asString();
    JsonNode found = client.get(evaluation + "?related=true").json();
    assertThat(found.get("Status").asString()).isEqualTo("complete");
    assertThat(found.at("/FailedTGAllocs/g/DimensionExhausted/memory").asInt()).isEqualTo(1);
    assertThat(ids(evaluation + "/allocations"))
        .hasSize(3)
        .isEqualTo(ids("/v1/job/a/b/allocations"));
    assertThat(ids("/v1/job/a%2Fb/evaluations"))
        .containsExactly(found.get("ID").asString(), found.get("BlockedEval").asString());
    assertThat(client.get("/v1/evaluation/" + found.get("BlockedEval").asString()).text())
        .contains("\"Status\":\"blocked\"");

    JsonNode summary = client.get("/v1/job/a/b/summary").json().at("/Summary/g");
    assertThat(summary.get("Starting").asInt()).isEqualTo(3);
    assertThat(summary.get("Queued").asInt()).isEqualTo(2);
    assertThat(client.get("/v1/job/a/b").json().get("JobModifyIndex"))
        .isEqualTo(receipt.get("JobModifyIndex"));
  }

  @Test
  void updatesStopsAndPurges() {
    submit("j");
    client.put("/v1/job/j", job("j", "\"Count\": 2,")).json();
    assertThat(client.get("/v1/job/j").json().get("Version").asInt()).isEqualTo(1);
    client.put("/v1/job/other", job("j", "")).isRefused(400, "\"other\"");

    client.send("DELETE", "/v1/job/j?purge=false", "").json();
    assertThat(client.get("/v1/job/j").json().get("Stop").asBoolean()).isTrue();
    client.send("DELETE", "/v1/job/j?purge=true", "").json();
    client.get("/v1/job/j").isRefused(404, "job not found");
    client.send("DELETE", "/v1/job/j", "").isRefused(404, "job not found");
    assertThat(ids("/v1/job/j/allocations")).isEmpty();

    submit("j");
    assertThat(client.get("/v1/job/j").json().get("Version").asInt()).isZero();
  }

  @Test
  void aBadJobIsNamedAndNotStored() {
    String bad = job("j", "\"Count\": \"many\",");
    client.put("/v1/jobs", bad).isRefused(400, "Count");
    assertThat(client.put("/v1/validate/job", bad).json().get("ValidationErrors")).isNotEmpty();
    assertThat(client.put("/v1/validate/job", job("j", "")).json().get("Error").asString())
        .isEmpty();
    client.put("/v1/jobs", "{}").isRefused(400, "\"Job\"");
    client
        .put("/v1/jobs", "{\"PolicyOverride\": true," + job("j", "").substring(1))
        .isRefused(400, "PolicyOverride");
    client.put("/v1/jobs?region=mars", job("j", "")).isRefused(400, "mars");
    client.put("/v1/jobs?namespace=a/b", job("j", "")).isRefused(400, "namespace");
    assertThat(ids("/v1/jobs?namespace=*")).isEmpty();
  }

  @Test
  void listsByNamespacePrefixAndPage() {
    List.of("wéb", "web", "db")
        .forEach(id -> client.put("/v1/jobs", job(id, "\"Count\":0,")).json());
    client.put("/v1/namespace/other", "").json();
    client.put("/v1/jobs?namespace=other", job("worker", "")).json();
    assertThat(ids("/v1/jobs?prefix=w")).containsExactly("web", "wéb");
    assertThat(ids("/v1/jobs?prefix=w&namespace=*")).containsExactly("web", "wéb", "worker");
    assertThat(ids("/v1/allocations")).isEmpty();
    assertThat(ids("/v1/allocations?namespace=other")).hasSize(1);
    client.get("/v1/job/worker").isRefused(404, "worker");

    assertThat(ids("/v1/jobs?per_page=2")).containsExactly("db", "web");
    String next = client.get("/v1/jobs?per_page=2").header("X-Nomad-NextToken");
    assertThat(ids("/v1/jobs?per_page=2&next_token=" + next)).containsExactly("wéb");
  }

  @Test
  void pagesBackwards() {
    List.of("a", "b", "c").forEach(this::submit);
    String next = client.get("/v1/jobs?per_page=2&reverse=true").header("X-Nomad-NextToken");

    assertThat(ids("/v1/jobs?per_page=2&reverse=true")).containsExactly("c", "b");
    assertThat(ids("/v1/jobs?reverse=true&next_token=" + next)).containsExactly("a");
  }

  @Test
  void filtersLists() {
    submit("a");
    client
        .put("/v1/jobs", job("b.1", "").replace("\"Type\"", "\"Meta\": {\"x.y\": \"1\"}, \"Type\""))
        .json();

    Map.of(
            "ID == a", "[a]",
            "ID != \"a\" and Priority == 50", "[b.1]",
            "Meta[\"x.y\"] == `1` or Type == service", "[b.1]",
            "not (\"x.y\" in Meta)", "[a]",
            "Meta is not empty and ID contains \".\"", "[b.1]",
            "ParentID == \"\" and Periodic is nil", "[a, b.1]",
            "ID not contains a and Periodic is not nil", "[]")
        .forEach(
            (filter, found) -> assertThat(ids(filtered(filter))).as(filter).hasToString(found));
    for (String filter :
        List.of("ID", "ID ==", "(ID == a", "ID == a b", "Id == a", "ID == \"a", "(".repeat(999))) {
      client.get(filtered(filter)).isRefused(400, "the filter");
    }
  }

  private static String filtered(String filter) {
    return "/v1/jobs?filter=" + URLEncoder.encode(filter, UTF_8);
  }

  @Test
  void submitsOnlyOverTheVersionThatWasPlannedAgainst() {
    long first = submit("j").get("JobModifyIndex").asLong();
    String changed = job("j", "\"Count\": 2,").substring(1);
    JsonNode plan = client.put("/v1/job/j/plan", "{\"Diff\": true," + changed).json();
    String checked = "{\"EnforceIndex\": true, \"JobModifyIndex\": " + first + "," + changed;

    assertThat(plan.get("JobModifyIndex").asLong()).isEqualTo(first);
    assertThat(plan.at("/Annotations/DesiredTGUpdates/g/Place").asInt()).isEqualTo(1);
    client.put("/v1/jobs", checked).json();
    client.put("/v1/jobs", checked).isRefused(409, "index");
  }

  @Test
  void streamsEventsByTopicFromAnIndex() {
    submit("early");
    long from = submit("other").get("Index").asLong();
    Iterator<JsonNode> lines =
        client
            .follow("/v1/event/stream?topic=Job:early&topic=Allocation:j&index=" + from)
            .iterator();
    submit("j");
    client.send("DELETE", "/v1/job/early?purge=true", "").json();

    JsonNode placed = lines.next().at("/Events/0");
    assertThat(placed.get("Type").asString()).isEqualTo("PlanResult");
    assertThat(placed.at("/Payload/Allocation/JobID").asString()).isEqualTo("j");
    assertThat(lines.next().at("/Events/0/Type").asString()).isEqualTo("JobDeregistered");
    client.get("/v1/event/stream?topic=Jobs").isRefused(400, "unknown topic");
    client.send("POST", "/v1/event/stream", "").isRefused(405, "GET");
  }

  @Test
  void noThreadOutlivesAClientThatVanishes() throws IOException {
    submit("j");
    String logs = "/v1/client/fs/logs/" + firstAllocation() + "?type=stdout&follow=true";
    List<Thread> threads = new CopyOnWriteArrayList<>();
    List<Route> watched = new ArrayList<>();
    for (Route route : router.routes()) {
      Route.Handler noting =
          call -> {
            threads.add(Thread.currentThread());
            return route.handler().handle(call);
          };
      String[] parameters = route.parameters().toArray(String[]::new);
      if (route.method().equals("GET")) {
        watched.add(Route.get("/watched" + route.path(), Role.READ, "", noting).taking(parameters));
      }
    }
    router.add(() -> watched);

    for (String path : List.of("/v1/jobs?index=999", "/v1/event/stream", logs, logs + "&plain=1")) {
      int before = threads.size();
      try (Socket socket = client.connect()) {
        socket
            .getOutputStream()
            .write(
                ("GET /watched" + path + " HTTP/1.1\r\nHost: localhost\r\n\r\n").getBytes(UTF_8));
        await().until(() -> threads.size() > before);
      }
    }

    await().atMost(Duration.ofSeconds(60)).until(() -> threads.stream().noneMatch(Thread::isAlive));
  }

  @Test
  void aBlockingQueryEndsWithAChangeItsWaitOrItsClient() throws IOException {
    String query = "/v1/jobs?stale=&index=" + client.get("/v1/job/j").header("X-Nomad-Index");
    CompletableFuture<Client.Answer> blocked = client.start("GET", query, "");
    assertThat(ids(query + "&wait=50ms")).isEmpty();
    assertThat(client.raw("GET " + query + " HTTP/1.1\nHost: localhost\n\n")).contains(" 200 ");
    assertThat(blocked).isNotDone();
    submit("j");
    assertThat(blocked.join().json()).hasSize(1);
    client.get(query + "&wait=soon").isRefused(400, "\"wait\"");
  }
}
