package dev.davit.http.server;

import dev.davit.api.PluginException;
import dev.davit.api.http.ApiException;
import dev.davit.api.http.Reply;
import dev.davit.api.http.Role;
import dev.davit.lifecycle.RefusedException;
import dev.davit.scheduler.RejectedException;
import dev.davit.store.StoreException;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpException;
import org.eclipse.jetty.http.HttpFields;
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

/** Takes each request through the gate to its route, and turns every failure into plain text. */
final class Dispatcher extends Handler.Abstract.NonBlocking {
  private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);
  private static final Pattern STALE = Pattern.compile("(^|&)stale(=|=true)?(&|$)");

  private final Gate gate;
  private final Router router;
  private final Forwarder forwarder;
  private final String region;
  private final Executor calls;

  Dispatcher(Gate gate, Router router, Forwarder forwarder, String region, Executor calls) {
    this.gate = gate;
    this.router = router;
    this.forwarder = forwarder;
    this.region = region;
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
      // Before the gate, since another agent may just have made or revoked the token.
      boolean current = takesStale(request) || forwarder.catchUp();
      response.getHeaders().put("X-Nomad-KnownLeader", Boolean.toString(current));
      Gate.Pass pass = gate.admit(request.getHeaders());
      while (!dispatch(pass, request, response, done)) {
        if (response.isCommitted() || !request.getMethod().equals("GET") || !isRouted(request)) {
          throw ApiException.unavailable("the bundle behind this route left during the call");
        }
      }

    } catch (ApiException e) {
      refuse(response, e.status(), e.getMessage(), done);
    } catch (RejectedException e) {
      refuse(response, statusOf(e), e.getMessage(), done);
    } catch (RefusedException e) {
      refuse(response, HttpStatus.CONFLICT_409, e.getMessage(), done);
    } catch (PluginException e) {
      int status =
          e.isRecoverable()
              ? HttpStatus.SERVICE_UNAVAILABLE_503
              : HttpStatus.INTERNAL_SERVER_ERROR_500;
      refuse(response, status, e.getMessage(), done);
    } catch (IllegalArgumentException e) {
      refuse(response, HttpStatus.BAD_REQUEST_400, e.getMessage(), done);
    } catch (StoreException | IOException e) {
      refuse(response, HttpStatus.SERVICE_UNAVAILABLE_503, e.getMessage(), done);
    } catch (InterruptedException _) {
      refuse(response, HttpStatus.SERVICE_UNAVAILABLE_503, "the agent is stopping", done);
    } catch (Exception | Error e) {
      if (e instanceof HttpException malformed) {
        refuse(response, malformed.getCode(), malformed.getReason(), done);
      } else {
        LOG.error("{} {} failed", request.getMethod(), request.getHttpURI().getPath(), e);
        refuse(response, HttpStatus.INTERNAL_SERVER_ERROR_500, "see the agent's log", done);
      }
    }
  }

  private static boolean takesStale(Request request) {
    String query = request.getHttpURI().getQuery();
    return query != null && STALE.matcher(query).find();
  }

  private static int statusOf(RejectedException rejection) {
    return switch (rejection.kind()) {
      case NOT_FOUND -> HttpStatus.NOT_FOUND_404;
      case INVALID -> HttpStatus.BAD_REQUEST_400;
      case CONFLICT -> HttpStatus.CONFLICT_409;
    };
  }

  /** False if the route's provider left before the call had succeeded. */
  private boolean dispatch(Gate.Pass pass, Request request, Response response, Callback done)
      throws Exception {
    Router.Match match = find(pass, request);
    HttpFields headers = request.getHeaders();
    pass.require(match.route().role());
    Call call =
        new Call(
            request,
            response,
            match,
            pass.caller(),
            () -> gate.admit(headers).require(match.route().role()),
            done);
    if (!call.text("region", region).equals(region)) {
      throw call.invalid("region", "this agent's, \"" + region + "\"");
    }
    boolean indent = call.wantsIndenting();
    if (!match.offer().enter()) {
      return false;
    }
    try {
      Reply reply = forwarder.handlerFor(match.route(), call).handle(call);
      call.releaseBody(); // Before the reply, which a client may be slow to take.
      if (!call.isUpgraded()) {
        closeIfBodyIsPending(response);
        new Sender(request, response, indent).send(reply);
        done.succeeded();
      }
      return true;
    } catch (Exception | LinkageError e) {
      if (call.isUpgraded()) {
        LOG.debug("A WebSocket was cut short", e);
        return true;
      }
      if (match.offer().isWithdrawn()) {
        return false;
      }
      throw e;
    } finally {
      call.releaseBody();
      match.offer().leave();
    }
  }

  private Router.Match find(Gate.Pass pass, Request request) {
    try {
      return find(request);
    } catch (ApiException e) {
      pass.require(Role.READ); // A stranger does not learn which bundles are installed.
      throw e;
    }
  }

  private Router.Match find(Request request) {
    return router.find(request.getMethod(), Objects.toString(request.getHttpURI().getPath(), ""));
  }

  private boolean isRouted(Request request) {
    try {
      var _ = find(request);
      return true;
    } catch (ApiException _) {
      return false;
    }
  }

  /** Answers what Jetty itself refuses, such as a malformed request line. */
  static boolean refuseMalformed(Request request, Response response, Callback done) {
    refuse(response, response.getStatus(), request.getAttribute(ErrorHandler.ERROR_MESSAGE), done);
    return true;
  }

  /** Jetty will end the connection, so the client must be told not to use it again. */
  private static void closeIfBodyIsPending(Response response) {
    Request request = response.getRequest();
    boolean hasBody =
        request.getLength() > 0 || request.getHeaders().contains(HttpHeader.TRANSFER_ENCODING);
    if (hasBody && !request.consumeAvailable()) {
      response.getHeaders().put(HttpHeader.CONNECTION, "close");
    }
  }

  private static void refuse(Response response, int status, @Nullable Object why, Callback done) {
    String message = why == null ? HttpStatus.getMessage(status) : why.toString();
    if (response.isCommitted()) {
      done.failed(new EofException(message));
      return;
    }
    closeIfBodyIsPending(response);
    response.setStatus(status);
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, Reply.TEXT);
    Content.Sink.write(response, true, message, done);
  }
}
