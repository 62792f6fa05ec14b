package dev.davit.it.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.it.process.Sandbox;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** Holds the routes of every bundle in the distribution against {@code docs/openapi.yaml}. */
class EveryRouteTest {
  @RegisterExtension static final SharedAgent AGENT = new SharedAgent();

  private static final List<String> ROLES = List.of("public", "read", "submit", "admin");
  private static final Set<String> EVERYWHERE = Set.of("namespace", "region", "stale", "pretty");

  private static JsonNode description;
  private static final Map<String, String> IDS = new LinkedHashMap<>();

  private record Operation(String method, String path, JsonNode json) {
    List<String> parameters() {
      return json.path("parameters")
          .valueStream()
          .map(EveryRouteTest::resolved)
          .filter(parameter -> parameter.get("in").asString().equals("query"))
          .map(parameter -> parameter.get("name").asString())
          .filter(name -> !EVERYWHERE.contains(name))
          .sorted()
          .toList();
    }

    String role() {
      return json.get("x-role").asString();
    }

    /** With the id of something that exists, or of nothing. */
    String url(boolean existing) {
      String id =
          IDS.entrySet().stream()
              .filter(kind -> existing && path.startsWith(kind.getKey()))
              .map(Map.Entry::getValue)
              .findFirst()
              .orElse("absent");
      // A stream that is not refused would never end.
      boolean endless = path.equals("/v1/event/stream");
      return path.replaceAll("\\{\\w+}", id) + (endless ? "?topic=None&" : "?");
    }
  }

  @BeforeAll
  static void runAJob() throws Exception {
    description = new YAMLMapper().readTree(Sandbox.CHECKOUT.resolve("docs/openapi.yaml"));
    String evaluation =
        AGENT
            .process
            .submit(
                """
                job "j" {
                  task "t" {
                    driver = "raw_exec"
                    config {
                      command = "sleep"
                      args    = ["600"]
                    }
                  }
                }
                """)
            .get("EvalID")
            .asString();
    JsonNode allocation = AGENT.process.awaitAllocation("j", "running");
    JsonNode token = AGENT.process.put("/v1/acl/token", Map.of("Role", "read"));
    IDS.put("/v1/job/", "j");
    IDS.put("/v1/evaluation/", evaluation);
    IDS.put("/v1/allocation/", allocation.get("ID").asString());
    IDS.put("/v1/client/", allocation.get("ID").asString());
    IDS.put("/v1/deployment/", allocation.get("DeploymentID").asString());
    IDS.put("/v1/namespace/", "default");
    IDS.put("/v1/node/pool/", "default");
    IDS.put("/v1/node/", allocation.get("NodeID").asString());
    IDS.put("/v1/acl/token/", token.get("AccessorID").asString());
  }

  private static JsonNode resolved(JsonNode node) {
    return node.has("$ref")
        ? description.requiredAt(node.get("$ref").asString().substring(1))
        : node;
  }

  private static List<Operation> operations() {
    List<Operation> all = new ArrayList<>();
    description
        .get("paths")
        .forEachEntry(
            (path, methods) ->
                methods.forEachEntry(
                    (method, json) ->
                        all.add(new Operation(method.toUpperCase(Locale.ROOT), path, json))));
    return all;
  }

  private static HttpResponse<String> call(Operation operation, String url, String body)
      throws Exception {
    return AGENT.process.call(operation.method(), url, body, AGENT.process.token());
  }

  @Test
  void theDescriptionHasExactlyTheRoutesWithTheirRolesAndParameters() throws Exception {
    String line = "%s %s needs %s and takes %s";
    List<String> served = new ArrayList<>();
    for (JsonNode route : AGENT.process.get("/v1/agent/routes")) {
      served.add(
          line.formatted(
              route.get("Method").asString(),
              route.get("Path").asString().replace("...}", "}"),
              route.get("Role").asString(),
              route.get("Parameters").valueStream().map(JsonNode::asString).sorted().toList()));
    }

    assertThat(operations())
        .map(it -> line.formatted(it.method(), it.path(), it.role(), it.parameters()))
        .containsExactlyInAnyOrderElementsOf(served);
  }

  @Test
  void whatIsReadHasTheFieldsAndTypesThatAreDescribed() throws Exception {
    int checked = 0;
    for (Operation operation : operations()) {
      JsonNode schema = operation.json().at("/responses/200/content/application~1json/schema");
      if (operation.method().equals("GET") && !schema.isMissingNode()) {
        HttpResponse<String> reply = call(operation, operation.url(true), "");
        if (reply.statusCode() == 200) {
          check(operation.path(), JsonMapper.shared().readTree(reply.body()), schema);
          checked++;
        }
      }
    }
    assertThat(checked).isGreaterThan(35);
  }

  private static void check(String place, JsonNode value, JsonNode reference) {
    JsonNode schema = resolved(reference);
    if (value.isNull() || !schema.has("type")) {
      return;
    }
    String type = value.isIntegralNumber() ? "integer" : value.getNodeType().name();
    assertThat(schema.get("type").toString()).as(place).containsIgnoringCase(type);
    if (schema.has("items")) {
      value.forEach(item -> check(place + "[]", item, schema.get("items")));
    } else if (schema.has("properties") || schema.has("additionalProperties")) {
      value.forEachEntry(
          (name, field) -> {
            JsonNode own = schema.path("properties").path(name);
            JsonNode described = own.isMissingNode() ? schema.get("additionalProperties") : own;
            assertThat(described).as("%s.%s is described", place, name).isNotNull();
            check(place + "." + name, field, described);
          });
    }
  }

  @Test
  void eachRouteAdmitsItsRoleAndThoseAboveIt() throws Exception {
    Map<String, String> tokens = new LinkedHashMap<>(Map.of("", "public", "wrong", "public"));
    for (String role : ROLES.subList(1, ROLES.size())) {
      JsonNode token = AGENT.process.put("/v1/acl/token", Map.of("Role", role));
      tokens.put(token.get("SecretID").asString(), role);
    }

    for (Operation operation : operations()) {
      for (var token : tokens.entrySet()) {
        HttpResponse<String> reply =
            AGENT.process.call(operation.method(), operation.url(false), "[", token.getKey());
        boolean allowed = ROLES.indexOf(token.getValue()) >= ROLES.indexOf(operation.role());
        assertThat(reply.statusCode())
            .as(
                "%s %s as %s: %s",
                operation.method(), operation.path(), token.getValue(), reply.body())
            .isLessThan(500)
            .matches(status -> (status != 403) == allowed);
      }
    }
  }

  @Test
  void onlyWhatChangesNothingIsOpenToReaders() {
    assertThat(operations())
        .filteredOn(it -> !it.method().equals("GET") && ROLES.indexOf(it.role()) < 2)
        .map(Operation::path)
        .containsExactlyInAnyOrder(
            "/v1/acl/bootstrap",
            "/v1/jobs/parse",
            "/v1/validate/job",
            "/v1/search",
            // These concern only the caller's own session.
            "/v1/acl/token/onetime",
            "/v1/acl/token/onetime/exchange",
            "/v1/acl/token/self");
  }

  @Test
  void noValueOfAParameterIsAFaultOfTheAgents() throws Exception {
    for (Operation operation : operations()) {
      for (String name :
          operation.method().equals("GET") ? operation.parameters() : List.<String>of()) {
        for (String value : List.of("-1", "9".repeat(18), "é\0/../\"(")) {
          String wait =
              name.equals("index") && operation.parameters().contains("wait") ? "wait=1ms&" : "";
          String url = operation.url(true) + wait + name + "=" + URLEncoder.encode(value, UTF_8);
          HttpResponse<String> reply = call(operation, url, "");
          assertThat(reply.statusCode()).as("%s: %s", url, reply.body()).isLessThan(500);
        }
      }
    }
  }

  @Test
  void aMalformedBodyOrAFieldOfTheWrongTypeIsRefused() throws Exception {
    for (Operation operation : operations()) {
      JsonNode schema =
          resolved(operation.json().at("/requestBody/content/application~1json/schema"));
      List<String> bodies = new ArrayList<>(schema.isMissingNode() ? List.of() : List.of("{", "7"));
      schema
          .path("properties")
          .forEachEntry(
              (name, field) -> {
                boolean isList = resolved(field).path("type").toString().contains("array");
                bodies.add("{\"%s\": %s}".formatted(name, isList ? "1.5" : "[null, 1.5]"));
              });
      for (String body : bodies) {
        HttpResponse<String> reply = call(operation, operation.url(true), body);
        assertThat(reply.statusCode())
            .as("%s %s: %s", operation.path(), body, reply.body())
            .isEqualTo(400);
        assertThat(reply.body())
            .as(operation.path())
            .isNotBlank()
            .doesNotContain("not supported", "java.");
      }
    }
  }
}
