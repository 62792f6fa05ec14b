package dev.davit.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ExecTest extends ServedApi {
  private final StringBuffer received = new StringBuffer();
  private final CompletableFuture<String> closed = new CompletableFuture<>();
  private String path;

  @BeforeEach
  void place() {
    submit("j");
    path = "/v1/client/allocation/" + firstAllocation() + "/exec?tty=true&command=";
  }

  private WebSocket open() {
    return client.open(
        path + "%5B%22cat%22%5D",
        new WebSocket.Listener() {
          @Override
          public CompletionStage<?> onText(WebSocket socket, CharSequence text, boolean last) {
            received.append(text);
            socket.request(1);
            return null;
          }

          @Override
          public CompletionStage<?> onClose(WebSocket socket, int code, String reason) {
            closed.complete(code + " " + reason);
            return null;
          }
        });
  }

  @Test
  void carriesInputSizeOutputAndExit() {
    WebSocket socket = open();
    socket.sendText("{}", true).join();
    socket.sendPing(ByteBuffer.allocate(1)).join();
    socket.sendText("{\"tty_size\":{\"height\":24,\"width\":80}}", true).join();
    socket.sendText("{\"stdin\":{\"da", false).join();
    socket.sendText("ta\":\"aGk=\"}}", true).join();
    socket.sendText("{\"stdin\":{\"close\":true}}", true).join();

    assertThat(closed.join()).startsWith("1000");
    assertThat(received)
        .startsWith("{\"stdout\":{\"data\":\"aGk=\"}}")
        .endsWith("{\"exited\":true,\"result\":{\"exit_code\":3}}");
    assertThat(node.requests).startsWith("exec t [cat] true", "24x80");
  }

  @Test
  void aVanishedClientEndsTheCommand() {
    WebSocket socket = open();
    await().until(() -> !node.requests.isEmpty());
    socket.abort();

    await().until(() -> node.requests.contains("closed"));
  }

  @Test
  void aMalformedMessageEndsTheCommand() {
    open().sendText("{\"stdin\":7}", true).join();

    assertThat(closed.join()).startsWith("1011 a message is malformed");
    await().until(() -> node.requests.contains("closed"));
  }

  @Test
  void aMessageHasAtMostAMebibyte() {
    String largest = "%1048576s".formatted("{\"stdin\":{\"data\":\"aGk=\"}}");
    WebSocket socket = open();

    socket.sendText(largest, true).join();
    await().until(() -> received.indexOf("aGk=") >= 0);
    socket.sendText(" " + largest, true);

    assertThat(closed.join()).contains("1 MiB");
  }

  @Test
  void aCommandThatCannotStartSaysWhy() {
    node.running = false;
    open();

    assertThat(closed.join()).isEqualTo("1011 the task is not running");
  }

  @Test
  void needsACommandAndAWebSocket() {
    for (String command : List.of("", "cat", "%5B%5D", "%5B1%5D", "%5Bnull%5D")) {
      client.get(path + command).isRefused(400, "\"command\"");
    }
    client.get(path + "%5B%22cat%22%5D").isRefused(400, "WebSocket");
    assertThat(node.requests).isEmpty();
  }
}
