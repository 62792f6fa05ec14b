package dev.davit.it.credentials;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.it.process.Command;
import dev.davit.it.process.Sandbox;
import dev.davit.testing.VaultServer;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A real Vault, and an agent that can use it in both ways, for all the tests of a class. */
final class VaultNode implements BeforeAllCallback, AfterAllCallback {
  private static final String CONFIGURATION =
      """
      vault {
        enabled               = true
        address               = "%s"
        check_interval        = "300ms"
        token                 = "%s"
        create_from_role      = "tasks"
        allowed_policies      = ["app*"]
        jwt_auth_backend_path = "jwt-davit"
        default_identity {
          aud = ["vault.io"]
          ttl = "1h"
          extra_claims { place = "${job.id}/${task.name} in ${node.pool}" }
        }
      }
      """;

  final Sandbox servers = new Sandbox();
  VaultServer vault;
  Node node;
  String agentToken;

  @Override
  public void beforeAll(ExtensionContext context) throws Exception {
    servers.beforeEach(context);
    vault = VaultServer.start(servers.path("vault"), "");
    vault.addPolicy("agent", "auth/token/create/tasks");
    vault.addPolicy(
        "app", "secret/data/app/*", "secret/metadata/app/*", "consul/creds/*", "pki/issue/*");
    vault.write(
        "auth/token/roles/tasks", "{'allowed_policies': 'app,other', 'token_period': '1h'}");
    vault.write("sys/auth/jwt-davit", "{'type': 'jwt'}");
    agentToken =
        json(vault.write("auth/token/create", "{'policies': ['agent'], 'period': '1h'}"))
            .at("/auth/client_token")
            .asString();
    node = new Node(CONFIGURATION.formatted(vault.address(), agentToken));
    node.beforeAll(context);
    vault.write(
        "auth/jwt-davit/config",
        "{'jwks_url': 'http://127.0.0.1:%d/.well-known/jwks.json'}".formatted(node.agent.port()));
  }

  @Override
  public void afterAll(ExtensionContext context) throws Exception {
    try {
      if (node != null) {
        node.afterAll(context);
      }
    } finally {
      if (vault != null) {
        vault.close();
      }
      servers.afterEach(context);
    }
  }

  static JsonNode json(String text) {
    return JsonMapper.shared().readTree(text);
  }

  /** A role for the job of the same name. */
  void addRole(String name, String audience, String more) throws Exception {
    vault.write(
        "auth/jwt-davit/role/" + name,
        """
        {'role_type': 'jwt', 'user_claim': 'sub', 'token_policies': ['app'], 'bound_audiences': ['%s'],
         'bound_claims': {'nomad_job_id': '%s', 'vault_role': '%2$s'},
         'claim_mappings': {'/extra_claims/place': 'place'}, %s}
        """
            .formatted(audience, name, more));
  }

  /** The attributes are parted by "; ". */
  static String block(String attributes) {
    return "vault {\n" + attributes.replace("; ", "\n").replace('\'', '"') + "\n}\n";
  }

  /** A missing node if the token is not valid. */
  JsonNode lookUp(String token) throws Exception {
    return json(vault
            .call("PUT", "auth/token/lookup", "{\"token\": \"" + token + "\"}", VaultServer.ROOT)
            .body())
        .path("data");
  }

  void awaitRenewals(int count, Callable<JsonNode> timeOfTheLast) throws Exception {
    for (int i = 0; i < count; i++) {
      JsonNode before = timeOfTheLast.call();
      Command.patiently()
          .until(
              timeOfTheLast, time -> time.isValueNode() && !time.isNull() && !time.equals(before));
    }
  }

  void awaitRenewals(int count, String token) throws Exception {
    awaitRenewals(count, () -> lookUp(token).path("last_renewal_time"));
  }

  /** Each as {@code TYPE: MESSAGE}. */
  List<String> events(JsonNode allocation) throws Exception {
    return node.agent
        .get("/v1/allocation/" + allocation.path("ID").asString())
        .at("/TaskStates/t/Events")
        .valueStream()
        .map(
            event -> event.path("Type").asString() + ": " + event.path("DisplayMessage").asString())
        .toList();
  }

  void awaitEvent(JsonNode allocation, String text) {
    Command.patiently()
        .untilAsserted(
            () -> assertThat(events(allocation)).anyMatch(event -> event.contains(text)));
  }

  /** Returns once the task has ended. */
  void stop(JsonNode allocation) throws Exception {
    node.agent.delete("/v1/job/" + allocation.path("JobID").asString());
    String path = "/v1/allocation/" + allocation.path("ID").asString();
    Command.patiently()
        .until(() -> node.agent.get(path).at("/TaskStates/t/State").asString().equals("dead"));
  }

  void assertHidden(JsonNode allocation, String secret) throws Exception {
    assertThat(node.filesHolding(secret)).isEmpty();
    assertThat(events(allocation)).noneMatch(event -> event.contains(secret));
  }
}
