package dev.davit.http.peer;

import dev.davit.api.http.Output;
import dev.davit.api.http.Reply;
import dev.davit.http.server.Call;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpField;

/** Passes one call on to another node, and its reply back as it comes. */
record Relay(Call call, Line line) {
  /** Headers that are about one connection, or that hold the caller's credentials. */
  private static final Pattern WITHHELD =
      Pattern.compile(
          "connection|content-length|expect|host|keep-alive|te|transfer-encoding|upgrade|proxy-.*"
              + "|http2-settings|authorization|cookie|x-nomad-token|x-davit-peer"
              + "|x-content-type-options",
          Pattern.CASE_INSENSITIVE);

  Reply run() throws Exception {
    HttpRequest.Builder request = line.request(call.caller(), call.target());
    for (HttpField header : call.headers()) {
      if (!WITHHELD.matcher(header.getName()).matches()) {
        request.header(header.getName(), header.getValue());
      }
    }
    request.method(
        call.method(),
        hasBody()
            ? HttpRequest.BodyPublishers.ofInputStream(() -> call.stream(Long.MAX_VALUE))
            : HttpRequest.BodyPublishers.noBody());
    HttpResponse<InputStream> response = line.send(request, this::checkWanted);
    String type = response.headers().firstValue("Content-Type").orElse(Reply.TEXT);
    Reply reply = Reply.stream(type, out -> relay(response, out)).withStatus(response.statusCode());
    for (Map.Entry<String, List<String>> header : response.headers().map().entrySet()) {
      if (!WITHHELD.matcher(header.getKey()).matches()) {
        reply = reply.withHeader(header.getKey(), String.join(", ", header.getValue()));
      }
    }
    return reply;
  }

  private boolean hasBody() {
    return !call.method().equals("GET");
  }

  private void checkWanted() throws IOException {
    if (hasBody()) {
      call.checkWelcome();
    } else if (call.isAbandoned()) {
      throw new IOException("the client has gone");
    }
  }

  private void relay(HttpResponse<InputStream> response, Output out) throws Exception {
    try (InputStream body = response.body()) {
      var _ = line.watching(this::checkWanted, () -> copy(body, out));
    }
  }

  private static boolean copy(InputStream body, Output out) throws IOException {
    byte[] buffer = new byte[32 << 10];
    // A client that follows a quiet log waits for the headers.
    out.flush();
    for (int count = body.read(buffer); count >= 0; count = body.read(buffer)) {
      out.bytes().write(buffer, 0, count);
      out.flush();
    }
    return true;
  }
}
