package dev.davit.it.credentials;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.ImmutableJWKSet;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import dev.davit.it.process.JobFiles;
import dev.davit.testing.Needs;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

class IdentityTest {
  private static final String ISSUER = "https://davit.example";

  @RegisterExtension
  static final Node NODE =
      new Node("plugin \"identity\" {\n config { oidc_issuer = \"" + ISSUER + "\" }\n}");

  private static final String PRINT_ON_SIGNAL =
      """
      show() { echo "$$ $(cat secrets/nomad_api.jwt)"; }
      trap show USR1; show
      while :; do sleep 0.1; done
      """;

  private static JWTClaimsSet verified(String token) throws Exception {
    JWKSet keys = JWKSet.parse(NODE.agent.call("GET", "/.well-known/jwks.json", "", "").body());
    assertThat(keys.containsNonPublicKeys()).isFalse();
    var processor = new DefaultJWTProcessor<SecurityContext>();
    processor.setJWSKeySelector(
        new JWSVerificationKeySelector<>(JWSAlgorithm.RS256, new ImmutableJWKSet<>(keys)));
    return processor.process(token, null);
  }

  private static String api(String more) {
    return "identity {\n name = \"api\"\n aud = [\"api.example\"]\n"
        + more.replace("; ", "\n")
        + "\n}";
  }

  private static String tokenIn(String line) {
    return line.split(" ")[1];
  }

  @Test
  void aTaskGetsTokensWithNomadsClaimsThatTheKeysVerify() throws Exception {
    JsonNode allocation =
        NODE.submit(
            "claims",
            "echo $NOMAD_TOKEN $(cat secrets/nomad_token) $NOMAD_TOKEN_api $(cat local/a/api.jwt); exec sleep 600",
            "identity {\n env = true\n file = true\n}\n"
                + api("env = true; file = true; filepath = \"local/a/api.jwt\"; ttl = \"1h\""));

    String[] tokens = NODE.lines(allocation, 1).getFirst().split(" ");

    assertThat(tokens).containsExactly(tokens[0], tokens[0], tokens[2], tokens[2]);
    assertThat(verified(tokens[0]).getClaims())
        .containsOnlyKeys(
            "aud",
            "iat",
            "iss",
            "jti",
            "nbf",
            "sub",
            "nomad_allocation_id",
            "nomad_job_id",
            "nomad_namespace",
            "nomad_task")
        .containsEntry("aud", List.of("nomadproject.io"))
        .containsEntry("iss", ISSUER)
        .containsEntry("sub", "global:default:claims:g:t:default")
        .containsEntry("nomad_allocation_id", allocation.path("ID").asString())
        .containsEntry("nomad_job_id", "claims")
        .containsEntry("nomad_namespace", "default")
        .containsEntry("nomad_task", "t");
    JWTClaimsSet named = verified(tokens[2]);
    assertThat(named.getAudience()).containsExactly("api.example");
    assertThat(named.getExpirationTime())
        .isEqualTo(named.getIssueTime().toInstant().plusSeconds(3600));
    assertThat(NODE.agent.call("GET", "/v1/jobs", "", tokens[0]).statusCode()).isEqualTo(403);
    assertThat(NODE.filesHolding(tokens[0])).isEmpty();
    assertThat(NODE.filesHolding("pkcs8")).isEmpty();
  }

  @Test
  void theFileBelongsToTheTasksUserAlone() throws Exception {
    Needs.root();
    JsonNode allocation =
        NODE.submit(
            "owned",
            "stat -c '%U %a' local/api.jwt; exec sleep 600",
            "user = \"nobody\"\n" + api("file = true; filepath = \"local/api.jwt\""));

    assertThat(NODE.lines(allocation, 1)).containsExactly("nobody 600");
  }

  @Test
  void aDispatchedJobHasItsParentsIdentityAndVariables() throws Exception {
    NODE.client().variables().put("nomad/jobs/test", Map.of("k", "inherited"));
    String blocks =
        """
        identity { env = true }
        template {
          destination = "local/out"
          data = "{{ (nomadVar \\"nomad/jobs/test\\").k }}"
        }
        """;
    NODE.agent.submit(
        JobFiles.batch("echo $(cat local/out) $NOMAD_TOKEN", blocks)
            .replace("group \"g\"", "parameterized {}\ngroup \"g\""));

    String child =
        NODE.agent.put("/v1/job/test/dispatch", Map.of()).path("DispatchedJobID").asString();

    String line = NODE.lines(NODE.agent.awaitAllocation(child, "complete"), 1).getFirst();
    assertThat(line).startsWith("inherited ");
    assertThat(verified(tokenIn(line)).getClaims())
        .containsEntry("nomad_job_id", "test")
        .containsEntry("sub", "global:default:test:g:t:default");
  }

  @Test
  void discoveryNeedsNoToken() throws Exception {
    assertThat(NODE.agent.call("GET", "/.well-known/openid-configuration", "", "").body())
        .contains(
            "\"issuer\":\"" + ISSUER + "\"",
            "\"jwks_uri\":\"" + ISSUER + "/.well-known/jwks.json\"");
  }

  @Test
  void renewalGoesOnUnderOneProcessThroughASwapAndACrash() throws Exception {
    JsonNode allocation =
        NODE.submit(
            "renewed",
            PRINT_ON_SIGNAL,
            api(
                "file = true; ttl = \"4s\"; change_mode = \"signal\"; change_signal = \"SIGUSR1\""));
    String first = NODE.lines(allocation, 1).getFirst();
    String keys = NODE.agent.get("/.well-known/jwks.json").toString();

    NODE.swap("davit-hook-identity");
    NODE.lines(allocation, NODE.lines(allocation, 1).size() + 2);
    NODE.crashAndRestart();
    List<String> lines = NODE.lines(allocation, NODE.lines(allocation, 1).size() + 2);

    assertThat(lines).allMatch(line -> line.startsWith(first.split(" ")[0] + " "));
    assertThat(verified(tokenIn(lines.getLast())).getIssueTime())
        .isAfter(SignedJWT.parse(tokenIn(first)).getJWTClaimsSet().getExpirationTime());
    assertThat(NODE.agent.get("/.well-known/jwks.json")).hasToString(keys);
    NODE.agent.delete("/v1/job/renewed");
  }

  @Test
  void aRestartBringsTheNewTokenIntoTheEnvironment() throws Exception {
    JsonNode allocation =
        NODE.submit(
            "restarted",
            "echo $NOMAD_TOKEN_api; exec sleep 600",
            api("env = true; ttl = \"5s\"; change_mode = \"restart\""));

    List<String> tokens = NODE.lines(allocation, 2);
    NODE.agent.delete("/v1/job/restarted");

    assertThat(verified(tokens.get(1)).getIssueTime())
        .isAfter(verified(tokens.get(0)).getIssueTime());
  }

  @Test
  void rotationKeepsOldTokensValidAndRemovalReplacesThem() throws Exception {
    JsonNode allocation =
        NODE.submit(
            "rotated",
            PRINT_ON_SIGNAL,
            api("file = true; change_mode = \"signal\"; change_signal = \"SIGUSR1\""));
    String old = tokenIn(NODE.lines(allocation, 1).getFirst());
    String key = SignedJWT.parse(old).getHeader().getKeyID();
    String route = "/v1/operator/keyring/key/" + key;
    assertThat(NODE.agent.call("DELETE", route, "", NODE.agent.token()).statusCode())
        .isEqualTo(409);

    NODE.nomad("operator", "root", "keyring", "rotate", "-now").exitsWith(0);
    assertThat(NODE.nomad("operator", "root", "keyring", "list", "-verbose").exitsWith(0).stdout())
        .containsPattern(key + " +inactive");
    verified(old);
    NODE.nomad("operator", "root", "keyring", "remove", key).exitsWith(0);

    verified(tokenIn(NODE.lines(allocation, 2).getLast()));
    assertThatThrownBy(() -> verified(old)).isInstanceOf(BadJOSEException.class);
  }
}
