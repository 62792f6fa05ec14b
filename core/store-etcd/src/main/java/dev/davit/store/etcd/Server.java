package dev.davit.store.etcd;

import dev.davit.api.data.Data;
import dev.davit.config.EtcdConfig;
import dev.davit.tls.ClientTls;
import dev.davit.wire.Endpoint;
import dev.davit.wire.Http;
import dev.davit.wire.Json;
import java.io.IOException;
import java.net.ProtocolException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** One member of etcd, through its JSON gateway. */
final class Server {
  private static final int MOST_BYTES = 1 << 30;
  private static final int EXHAUSTED = 8;

  /** Cancelled, unknown, out of time, unavailable: the member's trouble, and not the request's. */
  private static final Set<Integer> PASSING = Set.of(1, 2, 4, EtcdException.UNAVAILABLE);

  private final URI address;
  private final Endpoint endpoint;

  Server(URI address, EtcdConfig.Tls tls) {
    String host = address.getHost().replaceAll("[\\[\\]]", "");
    ClientTls settings =
        new ClientTls(
            tls.authorities().stream().toList(),
            tls.certificate().orElse(null),
            tls.key().orElse(null),
            tls.serverName(),
            false);
    this.address = address;
    this.endpoint =
        address.getScheme().equals("https")
            ? Endpoint.tls(host, address.getPort(), () -> settings)
            : Endpoint.tcp(host, address.getPort());
  }

  /**
   * Makes one attempt.
   *
   * @param token empty for none
   * @throws IOException if another member might do better
   */
  Data call(String path, Data body, String token, Duration patience) throws IOException {
    return within(
        patience,
        () -> {
          try (Http.Stream answer = Http.open(endpoint, request(path, body, token))) {
            byte[] text = answer.body().readNBytes(MOST_BYTES);
            if (answer.body().read() >= 0) {
              throw new EtcdException(EXHAUSTED, "etcd's answer is larger than 1 GiB");
            }
            return read(text);
          }
        });
  }

  /** An answer of many lines, each for {@link #read}. */
  Http.Stream open(String path, Data body, String token, Duration patience) throws IOException {
    return within(patience, () -> Http.open(endpoint, request(path, body, token)));
  }

  private static Http.Request request(String path, Data body, String token) {
    Map<String, String> headers = new HashMap<>();
    // A member that is cut off from the others then refuses at once, and ends its watches.
    headers.put("Grpc-Metadata-Hasleader", "true");
    if (!token.isEmpty()) {
      headers.put("Authorization", token);
    }
    return new Http.Request("POST", "/v3/" + path, headers, Json.write(body));
  }

  static Data read(byte[] text) throws IOException {
    Data answer =
        Json.readObject(text)
            .orElseThrow(
                () -> new ProtocolException("it does not answer as etcd's JSON gateway does"));
    if (!answer.has("error") && !answer.has("code")) {
      return answer.has("result") ? answer.block("result") : answer;
    }
    Data error = answer.get("error") instanceof Data ofStream ? ofStream : answer;
    int code = (int) error.number(error.has("grpc_code") ? "grpc_code" : "code");
    String message = error.text("message").replace("etcdserver: ", "");
    if (PASSING.contains(code) || message.contains("too many requests")) {
      throw new IOException(message);
    }
    throw new EtcdException(code, "etcd has refused: " + message);
  }

  /** Unlike a socket's timeouts, this covers the name, the connection and the whole answer. */
  private static <T> T within(Duration patience, Callable<T> call) throws IOException {
    FutureTask<T> task = new FutureTask<>(call);
    Thread.startVirtualThread(task);
    try {
      return task.get(patience.toNanos(), TimeUnit.NANOSECONDS);
    } catch (TimeoutException _) {
      throw new SocketTimeoutException("no answer came in time");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new EtcdException(EtcdException.UNAVAILABLE, "a call to etcd was interrupted");
    } catch (ExecutionException e) {
      throw switch (e.getCause()) {
        case RuntimeException refusal -> throw refusal;
        case IOException failure -> failure;
        case null, default -> new IOException(e);
      };
    } finally {
      task.cancel(true);
    }
  }

  @Override
  public String toString() {
    return address.toString();
  }
}
