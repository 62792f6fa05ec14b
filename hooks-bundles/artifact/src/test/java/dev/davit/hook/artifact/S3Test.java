package dev.davit.hook.artifact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.davit.testing.Programs;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class S3Test extends OnANode {
  private static final String KEYS = "?aws_access_key_id=id&aws_access_key_secret=secret";

  @Test
  void fetchesObjectsVersionsAndPrefixesFromARealServer() throws Exception {
    String port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = Integer.toString(free.getLocalPort());
    }
    ProcessBuilder command =
        new ProcessBuilder(Programs.MOTO.path().toString(), "-H", "127.0.0.1", "-p", port);
    command.environment().put("AWS_EC2_METADATA_DISABLED", "true");
    Process moto =
        command.redirectErrorStream(true).redirectOutput(root.resolve("log").toFile()).start();
    try (HttpClient client =
        HttpClient.newBuilder()
            .proxy(HttpClient.Builder.NO_PROXY)
            .version(HttpClient.Version.HTTP_1_1)
            .build()) {
      String bucket = "http://127.0.0.1:" + port + "/bucket";
      await()
          .atMost(Duration.ofMinutes(2))
          .ignoreExceptions()
          .until(() -> put(client, bucket, "") != null);
      put(
          client,
          bucket + "?versioning",
          "<VersioningConfiguration><Status>Enabled</Status></VersioningConfiguration>");
      String version = put(client, bucket + "/app/a%20b%2Bc", "old");
      put(client, bucket + "/app/a%20b%2Bc", "new");
      put(client, bucket + "/app/deep/d", "d");
      put(client, bucket + "/apple", "apple");

      fetch("s3::" + bucket + "/app/a b+c" + KEYS, "checksum", Checksum.sha256("new"));
      assertThat(local("a b+c")).hasContent("new");
      fetch("s3::" + bucket + "/app/a b+c" + KEYS, "version", version);
      assertThat(local("a b+c")).hasContent("old");
      fetch("s3::" + bucket + "/app" + KEYS);
      assertThat(files(local(""))).containsExactly("a b+c", "deep/d");
      refused("no such object", "s3::" + bucket + "/ap" + KEYS);
      refused("404 NoSuchBucket", "s3::" + bucket + "2/app" + KEYS);
      refused("403", "s3::" + bucket + "/apple");
    } finally {
      moto.destroyForcibly().waitFor();
    }
  }

  @Test
  void readsEveryPageOfAListAndChecksItsKeys() throws Exception {
    Map<String, String> pages =
        Map.of(
            "list-type=2&prefix=d/",
                "<Key>d/1</Key><NextContinuationToken>n+1</NextContinuationToken>",
            "continuation-token=n+1&list-type=2&prefix=d/", "<Key>d/2</Key>",
            "list-type=2&prefix=e/", "<Key>e/../../outside/marker</Key>");
    web.on(
        "/b",
        exchange -> {
          String page = pages.get(String.valueOf(exchange.getRequestURI().getQuery()));
          Web.send(exchange, 200, ("<List>" + page + "</List>").getBytes(UTF_8));
        });
    fetch("s3::" + web.url("/b/d"), "mode", "dir");
    assertThat(files(local(""))).containsExactly("1", "2");
    refused("leads out", "s3::" + web.url("/b/e/"));
  }

  @Test
  void usesTheAgentsKeysOnlyIfTheOperatorPassesThemOn() throws Exception {
    agentVariables.putAll(Map.of("AWS_ACCESS_KEY_ID", "agent", "AWS_SECRET_ACCESS_KEY", "secret"));
    String source = "s3::" + web.serve("/b/k", "hello");
    fetch(source);
    assertThat(web.requests.getLast().getRequestHeaders().containsKey("Authorization")).isFalse();
    settings.put("set_environment_variables", "AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY");
    restartPlugin();
    fetch(source, "region", "home");
    assertThat(web.requests.getLast().getRequestHeaders().getFirst("Authorization"))
        .contains("Credential=agent/19700101/home/s3/");
  }

  /** Gives the version. */
  private static String put(HttpClient client, String url, String body) throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(url))
            .header("Content-Type", "application/octet-stream")
            .PUT(HttpRequest.BodyPublishers.ofString(body))
            .header(
                "Authorization",
                "AWS4-HMAC-SHA256 Credential=id/20130524/us-east-1/s3/aws4_request, SignedHeaders=host, Signature=0")
            .build();
    HttpResponse<String> response = client.send(request, HttpResponse.BodyHandlers.ofString());
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return response.headers().firstValue("x-amz-version-id").orElse("");
  }
}
