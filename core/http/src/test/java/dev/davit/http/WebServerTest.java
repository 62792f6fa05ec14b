package dev.davit.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.davit.api.http.Reply;
import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import dev.davit.config.AgentConfig.Http;
import dev.davit.hcl.Limits;
import dev.davit.http.access.AdminToken;
import dev.davit.http.server.Forwarder;
import dev.davit.http.server.Gate;
import dev.davit.http.server.Router;
import dev.davit.http.server.WebServer;
import dev.davit.store.StoreException;
import java.io.IOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WebServerTest {
  private static final List<Route> ROUTES =
      List.of(
          Route.get("/job/{id...}", Role.READ, "", call -> Reply.json(call.path("id"))),
          Route.get(
              "/job/{id...}/part", Role.READ, "", call -> Reply.json("part of " + call.path("id"))),
          Route.get("/count", Role.READ, "", call -> Reply.json(call.count("n"))).taking("n"),
          Route.put(
              "/echo", Role.ADMIN, "", call -> Reply.json(call.bodyWith("Name").text("Name"))),
          Route.put(
              "/full",
              Role.SUBMIT,
              "",
              _ -> {
                throw new StoreException("the disk is full", null);
              }),
          Route.get(
              "/cut",
              Role.READ,
              "",
              _ ->
                  Reply.stream(
                      Reply.TEXT,
                      out -> {
                        out.bytes().write(new byte[1 << 20]);
                        throw new StoreException("gone", null);
                      })));

  @TempDir Path dataDir;
  private final Router router = new Router();
  private WebServer server;

  private Client start(boolean wantsToken, int limit) throws IOException {
    stop();
    server =
        WebServer.bind(
            new Http(
                "127.0.0.1", 0, wantsToken, limit, true, true, Optional.empty(), Optional.empty()));
    router.add(() -> ROUTES);
    server.serve(
        wantsToken ? Gate.forTokens(AdminToken.holder(dataDir)) : Gate.forLocalCallers("http"),
        router,
        Forwarder.NONE,
        "global");
    return new Client(server.address());
  }

  @AfterEach
  void stop() {
    if (server != null) {
      server.close();
    }
  }

  @Test
  void theTokenIsPrivateKeptAndWanted() throws IOException {
    start(true, 0);
    Path file = dataDir.resolve("admin.token");
    String token = Files.readString(file).strip();
    assertThat((int) Files.getAttribute(file, "unix:mode") & 0777).isEqualTo(0600);

    Client client = start(true, 0);
    assertThat(client.get("/count", "X-Nomad-Token", token).text()).isEqualTo("0");
    assertThat(client.get("/count", "Authorization", "bearer " + token).text()).isEqualTo("0");
    client.get("/count").isRefused(403, "admin.token");
    client.get("/unknown").isRefused(403, "Permission denied");
    client.get("/count", "X-Nomad-Token", token + "0").isRefused(403, "not known");
    client.get("/count", "X-Nomad-Token", token.substring(1)).isRefused(403, "not known");
  }

  @Test
  void anAnswerThatComesBeforeTheBodySaysThatTheConnectionEnds() throws IOException {
    start(true, 0);
    try (Socket socket = new Socket(server.address().getAddress(), server.address().getPort())) {
      String head = "PUT /echo HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 2\r\n\r\n";
      socket.getOutputStream().write(head.getBytes(StandardCharsets.US_ASCII));

      assertThat(socket.getInputStream().readAllBytes())
          .asString(StandardCharsets.US_ASCII)
          .contains("403 Forbidden", "Connection: close");
    }
  }

  @Test
  void anEmptyOrPublicTokenStopsTheStart() throws IOException {
    Path file = Files.writeString(dataDir.resolve("admin.token"), "\n");
    assertThatIOException().isThrownBy(() -> start(true, 0)).withMessageContaining("is empty");
    Files.setAttribute(Files.writeString(file, "token"), "unix:mode", 0644);
    assertThatIOException().isThrownBy(() -> start(true, 0)).withMessageContaining("every user");
  }

  @Test
  void withTokensOffOnlyLocalNamesAndOriginsPass() throws IOException {
    Client client = start(false, 0);
    for (String host : List.of("localhost:1", "127.0.0.1", "[::1]:4646")) {
      assertThat(client.raw("GET /count HTTP/1.1\nHost: " + host + "\n\n")).contains(" 200 ");
    }
    for (String host : List.of("example.test", "127.0.0.1.example.test", "192.0.2.1")) {
      assertThat(client.raw("GET /count HTTP/1.1\nHost: " + host + "\n\n")).contains(" 403 ");
    }
    String own = "http://127.0.0.1:" + server.address().getPort();
    assertThat(client.get("/count", "Origin", own).text()).isEqualTo("0");
    for (String origin : List.of("http://example.test", "null", "http://127.0.0.1:1")) {
      client.send("POST", "/echo", "{}", "Origin", origin).isRefused(403, "Origin");
    }
  }

  @Test
  void aTakenPortIsOneClearLine() throws IOException {
    int port = start(false, 0).server().getPort();
    assertThatIOException()
        .isThrownBy(
            () ->
                WebServer.bind(
                    new Http(
                        "127.0.0.1",
                        port,
                        false,
                        0,
                        true,
                        true,
                        Optional.empty(),
                        Optional.empty())))
        .withMessageStartingWith(
            "cannot listen on 127.0.0.1:" + port + " (Address already in use)");
  }

  @Test
  void anIdMayHoldAnything() throws IOException {
    Client client = start(false, 0);
    assertThat(client.get("/job/a/b").json().asString()).isEqualTo("a/b");
    assertThat(client.get("/job/a/b/part").json().asString()).isEqualTo("part of a/b");
    assertThat(client.get("/job/a%2Fpart").json().asString()).isEqualTo("a/part");
    assertThat(client.get("/job/%C3%A9+%20%25;x").json().asString()).isEqualTo("é+ %;x");
    client.get("/job/").isRefused(404, "route not found");
    client.put("/job/a", "").isRefused(405, "GET");
  }

  @Test
  void refusesParametersThatItCannotHonour() throws IOException {
    Client client = start(false, 0);
    assertThat(client.get("/count?n=3&follow=false&filter=&pretty").text()).isEqualTo("3");
    client.get("/count?follow=true").isRefused(400, "\"follow\"");
    client.get("/count?n=1&n=2").isRefused(400, "several");
    for (String count : List.of("-1", "x", "9".repeat(19))) {
      client.get("/count?n=" + count).isRefused(400, "\"n\"", count);
    }
  }

  @Test
  void refusesBodiesThatItCannotHonour() throws IOException {
    Client client = start(false, 0);
    String zeros = "{\"name\":\"é\",\"A\":null,\"B\":false,\"C\":0,\"D\":\"\",\"E\":{},\"F\":[]}";
    assertThat(client.send("POST", "/echo", zeros).json().asString()).isEqualTo("é");
    for (String value : List.of("true", "1", "\"0\"", "[{}]", "{\"a\":{}}")) {
      client.put("/echo", "{\"Force\":" + value + "}").isRefused(400, "\"Force\"");
    }
    client
        .put("/echo", "{\"Name\":7}")
        .isRefused(400, "Name must be a string, but is a whole number");
    client.put("/echo", "{\"Name\":[]}").isRefused(400, "Name must be a string, but is a list");
    client.put("/echo", "{\"Name\":\"\",\"name\":\"\"}").isRefused(400, "twice");
    client.put("/echo", "[]").isRefused(400, "JSON object");
    client.put("/echo", "{}{}").isRefused(400, "goes on");
    for (String body :
        List.of(
            "{",
            "{]",
            "{\"A\":NaN}",
            "{\"Name\":",
            "{\"A\":[1",
            "{\"Name\" 1}",
            "{\"A\":" + "[".repeat(9999))) {
      var refusal = client.put("/echo", body);
      refusal.isRefused(400, "not valid JSON");
      assertThat(refusal.response().body()).doesNotContain("`");
    }
  }

  @Test
  void limitsTheSizeOfABody() throws IOException {
    Client client = start(false, 0);
    String largest = " ".repeat(Limits.FILE_BYTES);
    assertThat(client.put("/echo", largest).text()).isEqualTo("\"\"");
    client.put("/echo", largest + " ").isRefused(413, "4 MiB");
    String head = "PUT /echo HTTP/1.1\nHost: localhost\n";
    assertThat(client.raw(head + "Content-Length: 9999999999\n\n")).contains(" 413 ");
    String chunks =
        (Integer.toHexString(largest.length()) + "\n" + largest + "\n").repeat(4) + "0\n\n";
    assertThat(client.raw(head + "Transfer-Encoding: chunked\n\n" + chunks)).contains(" 413 ");
  }

  @Test
  void malformedRequestsGetPlainText() throws IOException {
    Client client = start(false, 0);
    for (String request :
        List.of(
            "nonsense\n\n",
            "GET /job/%zz HTTP/1.1\nHost: localhost\n\n",
            "GET /count?n=%zz HTTP/1.1\nHost: localhost\n\n",
            "PUT /echo HTTP/1.1\nHost: localhost\nContent-Length: 9\n\n{}")) {
      assertThat(client.raw(request)).as(request).contains(" 400 ", "text/plain");
    }
  }

  @Test
  void aFailureIsNeverPassedOffAsAnAnswer() throws IOException {
    Client client = start(false, 0);
    client.put("/full", "").isRefused(503, "the disk is full");
    assertThatThrownBy(() -> client.get("/cut")).isInstanceOf(CompletionException.class);
  }

  @Test
  void aReadMovesToTheProviderThatTakesOverAndAWriteFails() throws Exception {
    Client client = start(false, 0);
    CountDownLatch inside = new CountDownLatch(2);
    Route.Handler stuck =
        _ -> {
          inside.countDown();
          new CountDownLatch(1).await();
          return Reply.empty();
        };
    RouteProvider old =
        () -> List.of(Route.get("/x", Role.READ, "", stuck), Route.put("/x", Role.READ, "", stuck));
    RouteProvider next = () -> List.of(Route.get("/x", Role.READ, "", _ -> Reply.text("next")));
    router.add(old);
    router.add(next);
    var read = client.start("GET", "/x", "");
    var write = client.start("PUT", "/x", "");
    inside.await();
    router.remove(old);
    assertThat(read.join().text()).isEqualTo("next");
    write.join().isRefused(503, "left during the call");
    router.remove(next);
    client.get("/x").isRefused(404, "route not found");
  }

  @Test
  void aPublicRouteNeedsNoTokenAndAnUploadIsBounded() throws IOException {
    Client client = start(true, 0);
    Route.Handler measure =
        call -> Reply.text(call.path("a") + call.path("b") + call.stream(3).readAllBytes().length);
    router.add(() -> List.of(Route.put("/up/{a}/{b...}", Role.PUBLIC, "", measure)));
    assertThat(client.put("/up/x/y/z", "abc").text()).isEqualTo("xy/z3");
    client.put("/up/x/y", "abcd").isRefused(413, "3 bytes");
  }

  @Test
  void limitsEachClientsConnections() throws IOException {
    Client client = start(false, 1);
    String request = "GET /count HTTP/1.1\r\nHost: localhost\r\n\r\n";
    try (Socket first = client.connect()) {
      first.getOutputStream().write(request.getBytes());
      assertThat(new String(first.getInputStream().readNBytes(12))).endsWith("200");
      try (Socket second = client.connect()) {
        assertThat(new String(second.getInputStream().readAllBytes()))
            .contains("429", "limit of 1");
      }
    }
    await().ignoreExceptions().until(() -> client.get("/count").text().equals("0"));
  }
}
