package dev.davit.client;

import static dev.davit.client.ScriptedServer.answer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransportTest {
  private static final String UPGRADED = "HTTP/1.1 101 X\r\nUpgrade: websocket\r\n\r\n";

  @Test
  void idsAndValuesStayInTheirPlaces() throws IOException {
    try (ScriptedServer server = new ScriptedServer(answer(200, "{}"))) {
      server
          .client()
          .namespace("a&b=c")
          .token(" secret\n")
          .build()
          .get("job", "x/../é ?#+%", "..")
          .query("topic", List.of("a", "b"))
          .query("none", "")
          .send();
      assertThat(server.requests.getFirst())
          .startsWith(
              "GET /v1/job/x%2F..%2F%C3%A9%20%3F%23%2B%25/%2E%2E?namespace=a%26b%3Dc&topic=a&topic=b HTTP/1.1")
          .contains("X-Nomad-Token: secret\r\n");
    }
  }

  @Test
  void ownVariablesComeBeforeNomadsAndEmptyOnesDoNotCount() {
    DavitClient client =
        DavitClient.builder()
            .environment(
                Map.of(
                    "DAVIT_ADDR",
                    "http://127.0.0.1:1/",
                    "NOMAD_ADDR",
                    "http://127.0.0.1:2",
                    "DAVIT_NAMESPACE",
                    "",
                    "NOMAD_NAMESPACE",
                    "web"))
            .build();
    assertThat(client.address()).hasToString("http://127.0.0.1:1");
    assertThat(client.namespace()).isEqualTo("web");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "127.0.0.1:4646",
        "ftp://127.0.0.1",
        "http://",
        "http://127.0.0.1:99999",
        "http://127.0.0.1?x",
        "http://a b",
        "http://u:hunter2@127.0.0.1"
      })
  void refusesWhatIsNoAddress(String address) {
    assertThatExceptionOfType(DavitException.class)
        .isThrownBy(() -> DavitClient.builder().address(address).build())
        .withMessageContaining("address")
        .withMessageNotContaining("hunter2");
  }

  @Test
  void refusesTokenThatWouldAddHeaders() {
    assertThatThrownBy(() -> DavitClient.builder().token("a\r\nX: y").build())
        .hasMessage("the token has a character that no token has");
  }

  @Test
  void refusalCarriesTheStatusAndTheAgentsWords() throws IOException {
    try (ScriptedServer server = new ScriptedServer(answer(404, "job not found\n"))) {
      Jobs jobs = server.client().build().jobs();
      assertThatExceptionOfType(DavitException.class)
          .isThrownBy(() -> jobs.get("x"))
          .withMessage("job not found")
          .matches(DavitException::isNotFound);
      assertThatThrownBy(() -> jobs.stop("x")).hasMessage("job not found");
      assertThatThrownBy(() -> jobs.stop("")).hasMessage("an id or name is empty");
    }
  }

  @Test
  void followsNoRedirect() throws IOException {
    try (ScriptedServer other = new ScriptedServer(answer(200, "[]"));
        ScriptedServer server =
            new ScriptedServer(
                "HTTP/1.1 307 X\r\nLocation: http://127.0.0.1:"
                    + other.port()
                    + "/\r\nContent-Length: 0\r\n\r\n")) {
      assertThatThrownBy(() -> server.client().token("secret").build().jobs().list())
          .hasMessageContaining("307");
      assertThat(other.requests).isEmpty();
    }
  }

  @Test
  void writeWhoseAnswerIsLostIsNotRepeated() throws IOException {
    try (ScriptedServer server = new ScriptedServer("")) {
      Jobs jobs = server.client().build().jobs();
      assertThatThrownBy(() -> jobs.dispatch("x", new DispatchOptions()))
          .hasMessageContaining("failed");
      assertThatThrownBy(() -> jobs.launch("x")).hasMessageContaining("failed");
      assertThat(server.requests).hasSize(2);
    }
  }

  @Test
  void namesWhatIsWrongWithAnAnswer() throws IOException {
    Map<String, String> messages =
        Map.of(
            answer(200, "<html>"),
            "not JSON",
            answer(200, "[1,2]").replace("Length: 5", "Length: 9"),
            "failed",
            "SSH-2.0\r\n",
            "not HTTP",
            ScriptedServer.SILENCE,
            "did not answer in time");
    for (Map.Entry<String, String> entry : messages.entrySet()) {
      try (ScriptedServer server = new ScriptedServer(entry.getKey())) {
        Duration patience =
            Duration.ofMillis(entry.getKey().equals(ScriptedServer.SILENCE) ? 50 : 60_000);
        assertThatExceptionOfType(DavitException.class)
            .isThrownBy(() -> server.client().timeout(patience).build().jobs().list())
            .withMessageContaining(entry.getValue());
      }
    }
  }

  @Test
  void watchAsksFromTheLastIndex() throws IOException {
    try (ScriptedServer server =
        new ScriptedServer(
            answer(200, "{}").replace("Connection", "X-Nomad-Index: 7\r\nConnection"))) {
      Watch<Job> watch = server.client().build().jobs().watch("x");
      watch.next();
      assertThat(watch.until(Job::isStopped, Duration.ZERO)).isEmpty();
      assertThat(server.requests.get(0)).startsWith("GET /v1/job/x HTTP");
      assertThat(server.requests.get(1)).startsWith("GET /v1/job/x?index=7&wait=1ms HTTP");
    }
  }

  @Test
  void logThatIsCutShortDoesNotLookWhole() throws IOException {
    String frames = "{\"Data\":\"YWI=\"}{}{\"Data\":\"Yw==\"}";
    String chunk =
        "HTTP/1.1 200 X\r\nTransfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n"
            .formatted(frames.length(), frames);
    try (ScriptedServer whole = new ScriptedServer(chunk + "0\r\n\r\n");
        ScriptedServer cut = new ScriptedServer(chunk)) {
      assertThat(whole.client().build().allocations().stdout("a", "t", new ReadOptions()))
          .hasContent("abc");
      InputStream log = cut.client().build().allocations().stdout("a", "t", new ReadOptions());
      assertThatThrownBy(log::readAllBytes).isInstanceOf(IOException.class);
    }
  }

  @Test
  void execGetsTheExitCodeThoughTheConnectionEndsAtOnce() throws IOException {
    String output =
        frame(0x01, "{\"stdout\":") + frame(0x8a, "") + frame(0x80, "{\"data\":\"aGk=\"}}");
    try (ScriptedServer server =
            new ScriptedServer(
                UPGRADED + output + frame(0x81, "{\"exited\":true,\"result\":{\"exit_code\":3}}"));
        Execution execution = server.client().build().allocations().exec("a", "t", List.of("x"))) {
      ByteArrayOutputStream stdout = new ByteArrayOutputStream();
      assertThat(execution.await(stdout, OutputStream.nullOutputStream())).isEqualTo(3);
      assertThat(stdout).hasToString("hi");
    }
  }

  @Test
  void execSaysWhyItEndedWithoutAnExitCode() throws IOException {
    Map<String, String> messages =
        Map.of(
            answer(403, "not allowed"),
            "not allowed",
            UPGRADED + frame(0x88, "\003\363no such program"),
            "no such program",
            UPGRADED,
            "the connection closed before the command ended");
    for (Map.Entry<String, String> entry : messages.entrySet()) {
      try (ScriptedServer server = new ScriptedServer(entry.getKey())) {
        assertThatThrownBy(
                () -> {
                  try (Execution execution =
                      server.client().build().allocations().exec("a", "t", List.of("x"))) {
                    execution.await(
                        OutputStream.nullOutputStream(), OutputStream.nullOutputStream());
                  }
                })
            .hasMessage(entry.getValue());
      }
    }
  }

  private static String frame(int first, String payload) {
    return "" + (char) first + (char) payload.length() + payload;
  }
}
