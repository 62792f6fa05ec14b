package dev.davit.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.EOFException;
import java.io.InputStream;
import java.net.SocketTimeoutException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HttpTest {
  private static final String OK = "HTTP/1.1 200 OK\r\n";
  private static final Duration LONG = Duration.ofMinutes(1);

  private ServerSocketChannel listener;
  private Endpoint server;

  @BeforeEach
  void listen(@TempDir Path folder) throws Exception {
    listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    listener.bind(UnixDomainSocketAddress.of(folder.resolve("s")));
    server = Endpoint.unix(folder.resolve("s"));
  }

  @AfterEach
  void close() throws Exception {
    listener.close();
  }

  @Test
  void readsEachKindOfBody() throws Exception {
    assertThat(answered(OK + "content-length: 2\r\n\r\nhi there").body())
        .asString()
        .isEqualTo("hi");
    assertThat(answered(OK + "\r\nhi there").body()).asString().isEqualTo("hi there");
    assertThat(
            answered(OK + "Transfer-Encoding: chunked\r\n\r\n1;x\r\na\r\n2\r\nbc\r\n0\r\n\r\n")
                .body())
        .asString()
        .isEqualTo("abc");
  }

  @Test
  void refusesWhatIsCutShortTooLargeOrNotHttp() {
    assertThatThrownBy(() -> answered(OK + "Content-Length: 5\r\n\r\nhi"))
        .isInstanceOf(EOFException.class);
    assertThatThrownBy(() -> answered(OK + "Transfer-Encoding: chunked\r\n\r\n1\r\na\r\n"))
        .isInstanceOf(EOFException.class);
    assertThatThrownBy(() -> answered(OK + "\r\n" + "x".repeat(101)))
        .hasMessageContaining("larger");
    assertThatThrownBy(() -> answered("SSH-2.0\r\n")).hasMessageContaining("not HTTP");
  }

  @Test
  void takesAnAnswerUpToItsLimits() throws Exception {
    String headers = IntStream.range(0, 200).mapToObj("H%d: a\r\n"::formatted).collect(joining());
    String value = "a".repeat((16 << 10) - "H: \r".length());

    assertThat(answered(OK + headers + "\r\n" + "x".repeat(100)).body()).hasSize(100);
    assertThatThrownBy(() -> answered(OK + headers + "H: a\r\n\r\n"))
        .hasMessageContaining("headers");
    assertThat(answered(OK + "H: " + value + "\r\n\r\nx").body()).hasSize(1);
    assertThatThrownBy(() -> answered(OK + "H: a" + value + "\r\n\r\n"))
        .hasMessageContaining("not HTTP");
  }

  @Test
  void keepsAValueInsideItsHeader() {
    assertThatThrownBy(() -> Http.send(server, get(Map.of("Token", "a\r\nB: c")), LONG, 100))
        .hasMessage("Token can have only printable ASCII");
  }

  @Test
  void givesUpOnASilentServer() {
    assertThatThrownBy(() -> Http.send(server, get(Map.of()), Duration.ofMillis(50), 100))
        .isInstanceOf(SocketTimeoutException.class);
  }

  @Test
  void anInterruptEndsTheCall() throws Exception {
    FutureTask<Http.Reply> call = new FutureTask<>(() -> Http.send(server, get(Map.of()), LONG, 1));
    Thread caller = Thread.startVirtualThread(call);
    try (SocketChannel _ = listener.accept()) {
      caller.interrupt();
      assertThatThrownBy(call::get).hasCauseInstanceOf(InterruptedException.class);
    }
  }

  private Http.Reply answered(String answer) throws Exception {
    Thread.startVirtualThread(
        new FutureTask<>(
            () -> {
              try (SocketChannel client = listener.accept()) {
                InputStream in = Channels.newInputStream(client);
                String line = Body.line(in);
                while (!line.isEmpty()) {
                  line = Body.line(in);
                }
                return client.write(UTF_8.encode(answer));
              }
            }));
    return Http.send(server, get(Map.of()), LONG, 100);
  }

  private static Http.Request get(Map<String, String> headers) {
    return new Http.Request("GET", "/", headers, new byte[0]);
  }
}
