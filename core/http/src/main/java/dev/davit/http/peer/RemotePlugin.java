package dev.davit.http.peer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.extension.Peer;
import dev.davit.api.http.ApiException;
import dev.davit.http.server.Bodies;
import dev.davit.http.server.Json;
import dev.davit.store.StoreException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.eclipse.jetty.http.HttpStatus;

/** A plugin on another node. */
record RemotePlugin(Peers peers, String nodeId, String plugin) implements Peer {
  @Override
  public Data answer(Data request) throws Exception {
    ByteArrayOutputStream answer = new ByteArrayOutputStream();
    call(PeerRoutes.ANSWER, request, answer);
    return Bodies.parse(answer.toByteArray());
  }

  @Override
  public void send(Data request, OutputStream out) throws Exception {
    call(PeerRoutes.SEND, request, out);
  }

  private void call(String route, Data request, OutputStream out) throws Exception {
    try {
      Line line = peers.lineTo(nodeId);
      HttpRequest.Builder put =
          line.request(Introduction.AGENT, route + URLEncoder.encode(plugin, UTF_8))
              .PUT(HttpRequest.BodyPublishers.ofByteArray(Json.bytes(request)));
      HttpResponse<InputStream> response = line.send(put, Line.Check.ALWAYS);
      try (InputStream body = response.body()) {
        var _ = line.watching(Line.Check.ALWAYS, () -> copy(response.statusCode(), body, out));
      }
    } catch (IOException | ApiException | StoreException e) {
      throw PluginException.recoverable(String.valueOf(e.getMessage()));
    }
  }

  private static long copy(int status, InputStream body, OutputStream out)
      throws IOException, PluginException {
    if (status == HttpStatus.OK_200) {
      return body.transferTo(out);
    }
    String message = new String(body.readAllBytes(), UTF_8);
    throw status == HttpStatus.SERVICE_UNAVAILABLE_503
        ? PluginException.recoverable(message)
        : PluginException.fatal(message);
  }
}
