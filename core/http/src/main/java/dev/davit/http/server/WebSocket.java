package dev.davit.http.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.data.Data;
import dev.davit.api.http.ApiException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.websocket.core.CloseStatus;
import org.eclipse.jetty.websocket.core.Configuration;
import org.eclipse.jetty.websocket.core.CoreSession;
import org.eclipse.jetty.websocket.core.Frame;
import org.eclipse.jetty.websocket.core.FrameHandler;
import org.eclipse.jetty.websocket.core.OpCode;
import org.eclipse.jetty.websocket.core.WebSocketComponents;
import org.eclipse.jetty.websocket.core.exception.WebSocketException;
import org.eclipse.jetty.websocket.core.server.Handshaker;
import org.eclipse.jetty.websocket.core.server.WebSocketNegotiator;

/** A WebSocket that carries JSON objects, with blocking calls. One thread reads; any may write. */
public final class WebSocket implements AutoCloseable {
  private static final int MESSAGE_BYTES = 1 << 20;
  private static final int REASON_BYTES = 123;
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final CompletableFuture<CoreSession> session = new CompletableFuture<>();
  private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
  private final BlockingQueue<Optional<byte[]>> inbox = new LinkedBlockingQueue<>();

  private WebSocket() {}

  static WebSocket accept(Request request, Response response, Callback done) {
    WebSocket socket = new WebSocket();
    var connector = request.getConnectionMetaData().getConnector();
    WebSocketComponents parts =
        new WebSocketComponents(
            null, null, connector.getByteBufferPool(), null, null, connector.getExecutor());
    var limits = new Configuration.ConfigurationCustomizer();
    limits.setIdleTimeout(PATIENCE);
    WebSocketNegotiator plain =
        (_, accepted, _) -> {
          accepted.setExtensions(List.of());
          return socket.new Receiver();
        };
    try {
      if (Handshaker.newInstance().upgradeRequest(plain, request, response, done, parts, limits)) {
        return socket;
      }
    } catch (WebSocketException e) {
      throw ApiException.badRequest("the WebSocket handshake failed: " + e.getMessage());
    }
    throw ApiException.badRequest("this route needs a WebSocket");
  }

  void awaitOpen() throws IOException, InterruptedException {
    var _ = await(session);
  }

  /** The next message; empty once the socket has closed. Nothing is taken in between calls. */
  public Optional<Data> read() throws InterruptedException {
    return take().map(Bodies::parse);
  }

  public Optional<String> readText() throws InterruptedException {
    return take().map(message -> new String(message, UTF_8));
  }

  private Optional<byte[]> take() throws InterruptedException {
    Optional<byte[]> message = inbox.take();
    message.ifPresent(_ -> session.join().demand());
    return message;
  }

  public void write(Object tree) throws IOException, InterruptedException {
    send(new Frame(OpCode.TEXT, ByteBuffer.wrap(Json.bytes(tree))));
  }

  public void writeText(String text) throws IOException, InterruptedException {
    send(new Frame(OpCode.TEXT, text));
  }

  /** Keeps a quiet socket open, and fails if its other end has gone. */
  public void ping() throws IOException, InterruptedException {
    send(new Frame(OpCode.PING));
  }

  /** False if it is still open after this long. */
  public boolean awaitClosed(Duration longest) throws InterruptedException {
    try {
      return closed.get(longest.toNanos(), TimeUnit.NANOSECONDS);
    } catch (ExecutionException | TimeoutException _) {
      return false;
    }
  }

  private void send(Frame frame) throws IOException, InterruptedException {
    Callback.Completable sent = new Callback.Completable();
    session.join().sendFrame(frame, sent, false);
    var _ = await(sent);
  }

  private static <T> T await(CompletableFuture<T> result) throws IOException, InterruptedException {
    try {
      return result.get(2 * PATIENCE.toSeconds(), TimeUnit.SECONDS);
    } catch (ExecutionException | TimeoutException e) {
      throw new IOException("the client has gone", e);
    }
  }

  /** Closes it with an error, of whose reason only the start fits into the frame. */
  public void fail(String reason) {
    ByteBuffer start = ByteBuffer.allocate(REASON_BYTES);
    UTF_8.newEncoder().encode(CharBuffer.wrap(reason), start, true);
    session
        .join()
        .close(CloseStatus.SERVER_ERROR, UTF_8.decode(start.flip()).toString(), Callback.NOOP);
  }

  @Override
  public void close() {
    session.join().close(CloseStatus.NORMAL, "", Callback.NOOP);
  }

  /** Joins frames into messages. */
  private final class Receiver implements FrameHandler {
    private final ByteArrayOutputStream message = new ByteArrayOutputStream();

    @Override
    public void onOpen(CoreSession opened, Callback callback) {
      session.complete(opened);
      callback.succeeded();
      opened.demand();
    }

    @Override
    public void onFrame(Frame frame, Callback callback) {
      CoreSession open = session.join();
      byte[] payload = frame.hasPayload() ? BufferUtil.toArray(frame.getPayload()) : new byte[0];
      callback.succeeded();
      if (frame.getOpCode() == OpCode.PING) {
        Frame pong = new Frame(OpCode.PONG, ByteBuffer.wrap(payload));
        open.sendFrame(pong, Callback.from(open::demand, _ -> open.abort()), false);
      } else if (frame.getOpCode() == OpCode.PONG) {
        open.demand();
      } else if (frame.isDataFrame()) {
        take(payload, frame.isFin(), open);
      }
    }

    private void take(byte[] part, boolean last, CoreSession open) {
      message.writeBytes(part);
      if (message.size() > MESSAGE_BYTES) {
        open.close(CloseStatus.MESSAGE_TOO_LARGE, "a message is over 1 MiB", Callback.NOOP);
      } else if (last) {
        inbox.add(Optional.of(message.toByteArray()));
        message.reset();
      } else {
        open.demand();
      }
    }

    @Override
    public void onError(Throwable cause, Callback callback) {
      session.completeExceptionally(cause);
      callback.succeeded();
    }

    @Override
    public void onClosed(CloseStatus status, Callback callback) {
      inbox.add(Optional.empty());
      closed.complete(true);
      callback.succeeded();
    }
  }
}
