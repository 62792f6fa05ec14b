package dev.davit.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

class AccessTest extends ServedApi {
  private static final String JOB =
      """
      variable "s" {}
      job "j" {
        type = "batch"
        group "g" {
          meta = { team = "blue", "davit.hook.x.key" = var.s }
          task "t" {
            driver = "fake"
            env { PASSWORD = var.s }
            action "a" {
              command = "login"
              args    = [var.s]
            }
          }
        }
      }
      """;

  @Override
  boolean wantsToken() {
    return true;
  }

  private JsonNode create(String fields) {
    return client.put("/v1/acl/token", "{" + fields + "}").json();
  }

  private Client holderOf(JsonNode token) {
    return new Client(client.server(), token.get("SecretID").asString());
  }

  @Test
  void aSecretIsShownOnceAndNeverStored() throws IOException {
    JsonNode token = create("\"Name\": \"ci\", \"Role\": \"submit\"");
    String secret = token.get("SecretID").asString();
    String accessor = token.get("AccessorID").asString();

    assertThat(holderOf(token).get("/v1/acl/token/self").text()).contains(accessor, "submit");
    assertThat(client.get("/v1/acl/tokens").text()).contains(accessor).doesNotContain(secret);
    StringBuilder stored = new StringBuilder();
    try (Stream<Path> files = Files.list(dataDir)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        stored.append(Files.readString(file, StandardCharsets.ISO_8859_1));
      }
    }
    assertThat(stored.toString()).contains(accessor).doesNotContain(secret);
    new Client(client.server(), accessor).get("/v1/jobs").isRefused(403, "not known");
  }

  @Test
  void revokingATokenAlsoEndsItsStreams() {
    JsonNode token = create("\"Role\": \"read\"");
    Iterator<JsonNode> events = holderOf(token).follow("/v1/event/stream?topic=Job").iterator();
    String path = "/v1/acl/token/" + token.get("AccessorID").asString();

    client.send("DELETE", path, "").text();

    holderOf(token).get("/v1/jobs").isRefused(403, "not known");
    client.send("DELETE", path, "").isRefused(404, "token not found");
    submit("j");
    assertThatThrownBy(events::next).isInstanceOf(JacksonException.class);
  }

  private String linkOf(Client holder) {
    JsonNode offer = holder.put("/v1/acl/token/onetime", "").json();
    return "{\"OneTimeSecretID\": %s}".formatted(offer.at("/OneTimeToken/OneTimeSecretID"));
  }

  private Client.Answer follow(String link) {
    return new Client(client.server()).put("/v1/acl/token/onetime/exchange", link);
  }

  private Client sessionOf(Client holder) {
    return holderOf(follow(linkOf(holder)).json().get("Token"));
  }

  @Test
  void theLastThousandLinksAreKept() {
    List<String> links = Stream.generate(() -> linkOf(client)).limit(1001).toList();

    follow(links.get(0)).isRefused(403, "has been used, or has expired");
    assertThat(follow(links.get(1)).json().has("Token")).isTrue();
  }

  @Test
  void aLinkSignsInOnceAndNotLate() {
    String link = linkOf(client);
    String late = linkOf(client);

    assertThat(follow(link).json().at("/Token/SecretID").asString()).isNotEqualTo(client.token());
    follow(link).isRefused(403, "has been used");
    now = now.plusSeconds(601);
    follow(late).isRefused(403, "expired");
  }

  @Test
  void aSessionHasItsMakersRightsAndEndsWithIt() {
    JsonNode token = create("\"Role\": \"read\", \"Namespaces\": [\"shop\"]");
    Client session = sessionOf(holderOf(token));
    Client second = sessionOf(session);
    String unused = linkOf(session);

    second.get("/v1/jobs?namespace=shop").text();
    second.get("/v1/jobs").isRefused(403, "default");
    second.put("/v1/jobs?namespace=shop", "{}").isRefused(403, "submit");
    client.send("DELETE", "/v1/acl/token/" + token.get("AccessorID").asString(), "").text();
    session.get("/v1/nodes").isRefused(403, "not known");
    second.get("/v1/nodes").isRefused(403, "not known");
    follow(unused).isRefused(403, "expired");
  }

  @Test
  void aSessionCannotProlongItselfAndOnlyASessionSignsOut() {
    Client leaving = sessionOf(client);
    Client first = sessionOf(client);
    leaving.send("DELETE", "/v1/acl/token/self", "").text();
    leaving.get("/v1/nodes").isRefused(403, "not known");
    client.send("DELETE", "/v1/acl/token/self", "").isRefused(409, "no session");

    now = now.plusSeconds(11 * 3600);
    Client renewed = sessionOf(first);
    now = now.plusSeconds(3601);
    renewed.get("/v1/nodes").isRefused(403, "expired");
  }

  @Test
  void aTokenExpires() {
    Client holder = holderOf(create("\"Role\": \"read\", \"ExpirationTTL\": \"1h\""));

    holder.get("/v1/jobs").json();
    now = now.plusSeconds(3600);
    holder.get("/v1/jobs").isRefused(403, "expired");
    create("\"Role\": \"read\"");
    assertThat(client.get("/v1/acl/tokens").json()).hasSize(1);
  }

  @Test
  void aTokenNeedsExactlyOneRole() {
    for (String fields :
        List.of(
            "",
            "\"Role\": \"public\"",
            "\"Policies\": [\"read\", \"admin\"]",
            "\"Role\": \"read\", \"Type\": \"management\"")) {
      client.put("/v1/acl/token", "{" + fields + "}").isRefused(400, "one role");
    }
    client
        .put("/v1/acl/token", "{\"Role\": \"read\", \"Namespaces\": [\"\"]}")
        .isRefused(400, "namespace");
  }

  @Test
  void aLimitedTokenSeesAndTouchesNothingOfAnotherNamespace() {
    client.put("/v1/namespace/own", "").json();
    String service = job("foreign", "").replace("batch", "service");
    String evaluation = client.put("/v1/jobs", service).json().get("EvalID").asString();
    String allocation = firstAllocation();
    String deployment = client.get("/v1/deployments").json().at("/0/ID").asString();
    Client limited = holderOf(create("\"Policies\": [\"admin\", \"namespace:own\"]"));
    limited.put("/v1/jobs?namespace=own", job("mine", "")).json();

    int walked = 0;
    for (Route route : router.routes()) {
      String path = route.path();
      String id =
          path.startsWith("/v1/job/")
              ? "foreign"
              : path.matches("/v1/(allocation|client/\\w+)/.*")
                  ? allocation
                  : path.startsWith("/v1/deployment/")
                      ? deployment
                      : path.startsWith("/v1/evaluation/") ? evaluation : "";
      if (!id.isEmpty() || route.role() == Role.ADMIN) {
        // An id finds its record in any namespace, so naming one's own must not help.
        String query = id.equals("foreign") ? "" : "?namespace=own";
        String asked = path.replaceAll("\\{.*}", id.isEmpty() ? "x" : id) + query;
        boolean takesJob = path.matches(".*\\.}(/plan)?") && route.method().equals("PUT");
        limited.send(route.method(), asked, takesJob ? service : "").isRefused(403, "namespace");
        walked++;
      }
    }
    assertThat(walked).isGreaterThan(40);
    for (String list :
        List.of(
            "jobs",
            "allocations",
            "evaluations",
            "node/node-1/allocations",
            "node/pool/default/jobs")) {
      assertThat(limited.get("/v1/" + list + "?namespace=*").text())
          .contains("mine")
          .doesNotContain("foreign");
    }
    assertThat(limited.get("/v1/deployments?namespace=*").json()).isEmpty();
    assertThat(limited.get("/v1/namespaces").json()).hasSize(1);
    assertThat(limited.put("/v1/search?namespace=*", "{\"Context\": \"all\"}").text())
        .contains("mine")
        .doesNotContain("foreign", allocation, evaluation, deployment);
    assertThat(limited.follow("/v1/event/stream?topic=Job&namespace=*").findFirst().orElseThrow())
        .asString()
        .contains("mine");
    limited.put("/v1/jobs", service).isRefused(403, "namespace");
  }

  @Test
  void aReaderSeesNoSecretOfAJobWhereverItIsShown() {
    for (String secret : List.of("hunter1", "hunter2")) {
      Map<String, String> file = Map.of("JobHCL", JOB, "Variables", "s = \"" + secret + "\"");
      String job = client.put("/v1/jobs/parse", Client.JSON.writeValueAsString(file)).text();
      client.put("/v1/jobs", "{\"Job\": " + job + "}").json();
    }
    Client reader = holderOf(create("\"Role\": \"read\""));
    Client submitter = holderOf(create("\"Role\": \"submit\""));

    for (String path :
        List.of(
            "job/j",
            "job/j/versions?diffs=true",
            "allocation/" + firstAllocation(),
            "node/node-1/allocations")) {
      assertThat(submitter.get("/v1/" + path).text()).contains("hunter");
      assertThat(reader.get("/v1/" + path).text())
          .contains("blue", "<redacted>")
          .doesNotContain("hunter");
    }
    assertThat(reader.follow("/v1/event/stream?topic=Job").findFirst().orElseThrow().toString())
        .contains("PASSWORD")
        .doesNotContain("hunter");
  }
}
