package dev.davit.http.server;

import dev.davit.api.http.Output;
import dev.davit.api.http.Reply;
import java.io.IOException;
import java.io.OutputStream;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.exc.JacksonIOException;

/** Sends one reply. */
final class Sender implements Output {
  private final Response response;
  private final OutputStream out;
  private final boolean indent;

  Sender(Request request, Response response, boolean indent) {
    this.response = response;
    this.out = Response.asBufferedOutputStream(request, response);
    this.indent = indent;
  }

  void send(Reply reply) throws Exception {
    response.setStatus(reply.status());
    reply.headers().forEach(response.getHeaders()::put);
    reply.writer().writeTo(this);
    out.close(); // Not on failure, which would pass a cut reply off as whole.
  }

  @Override
  public OutputStream bytes() {
    return out;
  }

  @Override
  public void json(@Nullable Object value) throws IOException {
    try {
      Json.write(value, out, indent);
    } catch (JacksonIOException e) {
      throw new IOException(e.getOriginalMessage(), e);
    }
  }

  @Override
  public void flush() throws IOException {
    out.flush();
  }
}
