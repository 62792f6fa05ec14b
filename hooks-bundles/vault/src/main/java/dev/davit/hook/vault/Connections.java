package dev.davit.hook.vault;

import dev.davit.tls.ClientTls;
import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.HttpTimeoutException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/** The connections to Vault. They go to its address alone: through no proxy, after no redirect. */
final class Connections {
  private static final Duration CONNECT_WITHIN = Duration.ofSeconds(5);
  private static final Duration ANSWER_WITHIN = Duration.ofSeconds(20);
  private static final Duration END_WITHIN = Duration.ofSeconds(1);
  private static final long LARGEST_ANSWER = 8 << 20;
  private static final int CALLS_AT_ONCE = 16;

  private final Settings settings;
  private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
  private final Semaphore room = new Semaphore(CALLS_AT_ONCE, true);
  private @Nullable HttpClient client;
  private Map<Path, Long> filesOfClient = Map.of();

  Connections(Settings settings) {
    this.settings = settings;
  }

  HttpResponse<byte[]> send(HttpRequest request) throws VaultException, InterruptedException {
    // A request's own timeout would not cover a body that stalls.
    Future<HttpResponse<byte[]>> answer;
    try {
      answer = threads.submit(() -> sendInTurn(request));
    } catch (RejectedExecutionException _) {
      throw new InterruptedException("the plugin has been detached");
    }
    try {
      return answer.get(ANSWER_WITHIN.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException _) {
      throw away("does not answer in time");
    } catch (ExecutionException failure) {
      throw switch (failure.getCause()) {
        case ConnectException _ -> away("cannot be reached");
        case HttpTimeoutException _ -> away("does not answer in time");
        case SSLException tls -> away("cannot be reached with TLS: " + innermostMessage(tls));
        case null, default -> away("cannot be used: " + innermostMessage(failure));
      };
    } finally {
      answer.cancel(true);
    }
  }

  private HttpResponse<byte[]> sendInTurn(HttpRequest request)
      throws IOException, InterruptedException {
    room.acquire();
    try {
      return client()
          .send(request, BodyHandlers.limiting(BodyHandlers.ofByteArray(), LARGEST_ANSWER));
    } finally {
      room.release();
    }
  }

  private VaultException away(String predicate) {
    return VaultException.noAnswer("Vault at " + settings.address() + " " + predicate);
  }

  private static String innermostMessage(Throwable failure) {
    Throwable cause = failure.getCause();
    return cause != null && cause.getMessage() != null
        ? innermostMessage(cause)
        : Objects.requireNonNullElse(failure.getMessage(), failure.toString());
  }

  /** A new one once a certificate's file has changed, since those are often short-lived. */
  private synchronized HttpClient client() throws IOException {
    if (threads.isShutdown()) {
      throw new IOException("the plugin has been detached");
    }
    ClientTls tls = settings.tls();
    Map<Path, Long> files = tls.timesOfFiles();
    if (client == null || !files.equals(filesOfClient)) {
      HttpClient fresh = build(tls);
      if (client != null) {
        client.shutdown();
      }
      client = fresh;
      filesOfClient = files;
    }
    return client;
  }

  private HttpClient build(ClientTls tls) throws IOException {
    SSLParameters parameters = new SSLParameters();
    if (!tls.serverName().isEmpty()) {
      parameters.setServerNames(List.of(new SNIHostName(tls.serverName())));
    }
    return HttpClient.newBuilder()
        .version(HttpClient.Version.HTTP_1_1)
        .proxy(HttpClient.Builder.NO_PROXY)
        .followRedirects(HttpClient.Redirect.NEVER)
        .connectTimeout(CONNECT_WITHIN)
        .sslContext(tls.context())
        .sslParameters(parameters)
        .executor(threads)
        .build();
  }

  synchronized void close() throws InterruptedException {
    if (client != null) {
      client.shutdownNow();
      client.awaitTermination(END_WITHIN);
    }
    threads.shutdownNow();
  }
}
