package dev.davit.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.extension.Peer;
import dev.davit.lifecycle.PeerLink;
import dev.davit.store.KeyFile;
import dev.davit.tls.ClientTls;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PeersTest extends ServedApi {
  private static final int MEGABYTE = 1 << 20;

  private Peer plugin;
  private String allocation;

  @Override
  boolean isForwarded() {
    return true;
  }

  @Override
  boolean wantsToken() {
    return true;
  }

  @BeforeEach
  void place() {
    submit("j");
    allocation = "/v1/client/allocation/" + firstAllocation();
    plugin = front.peers().orElseThrow().peer(node.id(), "x");
    node.plugins.put(
        "x",
        new Peer() {
          @Override
          public Data answer(Data request) throws PluginException {
            return switch (request.text("fail")) {
              case "for good" -> throw PluginException.fatal("never");
              case "for now" -> throw PluginException.recoverable("later");
              default -> Data.EMPTY.with("got", request);
            };
          }

          @Override
          public void send(Data request, OutputStream out) throws IOException {
            out.write(new byte[MEGABYTE]);
            if (request.flag("cut")) {
              throw new IOException("the disk failed");
            }
          }
        });
  }

  private static void fails(ThrowingCallable call, boolean recoverably, String words) {
    assertThatExceptionOfType(PluginException.class)
        .isThrownBy(call)
        .withMessageContaining(words)
        .satisfies(failure -> assertThat(failure.isRecoverable()).isEqualTo(recoverably));
  }

  private Client holderOf(String token) {
    String secret = client.put("/v1/acl/token", token).json().get("SecretID").asString();
    return new Client(front.address(), secret);
  }

  @Test
  void theOwnerActsOnABodyAndRefusesAsItWould() {
    client.put(allocation + "/signal", "{\"Signal\": \"SIGHUP\", \"Task\": \"t\"}").text();
    client.put(allocation + "/signal", "{\"Signal\": \"SIGNO\"}").isRefused(400, "SIGNO");
    client.put(allocation + "/signal", " ".repeat(5 * MEGABYTE)).isRefused(413, "4 MiB");

    assertThat(node.requests).containsExactly("SIGHUP t");
    assertThat(client.get(allocation + "/stats").json().has("Tasks")).isTrue();
  }

  @Test
  void aTokensLimitsHoldOnTheWay() {
    Client reader = holderOf("{\"Role\": \"read\"}");
    Client stranger = holderOf("{\"Role\": \"submit\", \"Namespaces\": [\"other\"]}");

    assertThat(reader.get(allocation + "/stats").json().has("Tasks")).isTrue();
    reader.put(allocation + "/restart", "{}").isRefused(403, "submit");
    stranger.get(allocation + "/stats").isRefused(403, "default");
    assertThat(node.requests).isEmpty();
  }

  @Test
  void aChosenNodeAnswersAndAnAbsentOneIsNamed() {
    assertThat(client.get("/v1/client/stats?node_id=node-1").json().has("Memory")).isTrue();
    client.get("/v1/client/stats?node_id=node-9").isRefused(404, "node-9");

    owner.close();
    client.get(allocation + "/stats").isRefused(503, "cannot reach node \"one\"");
    fails(() -> plugin.answer(Data.EMPTY), true, "cannot reach node \"one\"");
  }

  @Test
  void aNodeAtAnothersAddressDoesNotAnswerForIt() {
    register(Map.of(PeerLink.ATTRIBUTE, front.peers().orElseThrow().address()));

    client.get(allocation + "/stats").isRefused(503, "node-2 has the address of node node-1");
  }

  @Test
  void aPluginAnswersAndSends() throws Exception {
    Data request = Data.builder().put("text", "é\n").put("list", List.of(1L, 2.5)).build();
    ByteArrayOutputStream sent = new ByteArrayOutputStream();
    plugin.send(Data.EMPTY, sent);

    assertThat(sent.size()).isEqualTo(MEGABYTE);
    assertThat(plugin.answer(request).block("got")).isEqualTo(request);
    fails(() -> plugin.answer(Data.EMPTY.with("fail", "for good")), false, "never");
    fails(() -> plugin.answer(Data.EMPTY.with("fail", "for now")), true, "later");
    fails(() -> plugin.send(Data.EMPTY.with("cut", true), sent), true, "");
  }

  @Test
  void onlyAnAgentWithTheKeyIsLetIn() throws IOException {
    Path elsewhere = Files.createDirectory(dataDir.resolve("elsewhere"));
    KeyFile.ofCluster(elsewhere).seal(new byte[0], "makes another key");
    Peer fromElsewhere = serveOther(elsewhere).peers().orElseThrow().peer(node.id(), "x");
    fails(() -> fromElsewhere.answer(Data.EMPTY), true, "does not have the same key");

    URI ping = URI.create("https://" + owner.peers().orElseThrow().address() + "/peer/1/ping");
    try (HttpClient keyless =
        HttpClient.newBuilder()
            .proxy(HttpClient.Builder.NO_PROXY)
            .sslContext(new ClientTls(List.of(), null, null, "", true).context())
            .build()) {
      assertThatIOException()
          .isThrownBy(
              () ->
                  keyless.send(
                      HttpRequest.newBuilder(ping).build(), HttpResponse.BodyHandlers.ofString()));
    }
    client.get("/peer/1/ping").isRefused(404, "route");
  }
}
