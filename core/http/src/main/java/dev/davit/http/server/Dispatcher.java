package dev.davit.http.server;

import dev.davit.store.StoreException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.Executor;
import org.eclipse.jetty.http.HttpException;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.io.EofException;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.core.exc.JacksonIOException;

/** Takes each request through the gate to its route, and turns every failure into plain text. */
final class Dispatcher extends Handler.Abstract.NonBlocking {
  private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);

  private final Gate gate;
  private final Router router;
  private final Executor calls;

  Dispatcher(Gate gate, Router router, Executor calls) {
    this.gate = gate;
    this.router = router;
    this.calls = calls;
  }

  @Override
  public boolean handle(Request request, Response response, Callback done) {
    // A client that stalls a read or a write still times out; one that waits for us does not.
    request.addIdleTimeoutListener(_ -> false);
    calls.execute(() -> answer(request, response, done));
    return true;
  }

  private void answer(Request request, Response response, Callback done) {
    try {
      response.getHeaders().put("X-Content-Type-Options", "nosniff");
      dispatch(request, response);
      done.succeeded();
    } catch (ApiException e) {
      refuse(response, e.status(), e.getMessage(), done);
    } catch (StoreException e) {
      refuse(response, HttpStatus.SERVICE_UNAVAILABLE_503, e.getMessage(), done);
    } catch (InterruptedException _) {
      refuse(response, HttpStatus.SERVICE_UNAVAILABLE_503, "the agent is stopping", done);
    } catch (IOException | JacksonIOException e) {
      done.failed(new EofException(e)); // The client has gone.
    } catch (RuntimeException | Error e) {
      if (e instanceof HttpException malformed) {
        refuse(response, malformed.getCode(), malformed.getReason(), done);
      } else {
        LOG.error("{} {} failed", request.getMethod(), request.getHttpURI().getPath(), e);
        refuse(response, HttpStatus.INTERNAL_SERVER_ERROR_500, "see the agent's log", done);
      }
    }
  }

  private void dispatch(Request request, Response response)
      throws IOException, InterruptedException {
    Access granted = gate.admit(request.getHeaders());
    Router.Match match = router.find(request.getMethod(), request.getHttpURI().getPath());
    if (!granted.includes(match.route().access())) {
      throw Gate.denied("this token may not do that");
    }
    Call call = new Call(request, response, match);
    boolean indent = call.wantsIndenting();
    Reply.Streamed reply =
        switch (match.route().handler().handle(call)) {
          case Reply.Tree tree ->
              new Reply.Streamed(Reply.JSON, out -> Json.write(tree.value(), out, indent));
          case Reply.Streamed streamed -> streamed;
        };
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, reply.contentType());
    OutputStream out = Response.asBufferedOutputStream(request, response);
    reply.writer().writeTo(out);
    out.close(); // Not on failure, which would pass a cut reply off as whole.
  }

  /** Answers what Jetty itself refuses, such as a malformed request line. */
  static boolean refuseMalformed(Request request, Response response, Callback done) {
    refuse(response, response.getStatus(), request.getAttribute(ErrorHandler.ERROR_MESSAGE), done);
    return true;
  }

  private static void refuse(Response response, int status, @Nullable Object why, Callback done) {
    String message = why == null ? HttpStatus.getMessage(status) : why.toString();
    if (response.isCommitted()) {
      done.failed(new EofException(message));
      return;
    }
    response.setStatus(status);
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, Reply.TEXT);
    Content.Sink.write(response, true, message, done);
  }
}
