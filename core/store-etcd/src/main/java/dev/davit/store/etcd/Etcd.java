package dev.davit.store.etcd;

import dev.davit.api.data.Data;
import dev.davit.config.EtcdConfig;
import dev.davit.store.Store.Subscription;
import dev.davit.wire.Http;
import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Calls whichever member answers. Once none has, calls fail at once until a probe gets through, so
 * nothing queues up behind an etcd that is away.
 */
final class Etcd implements AutoCloseable {
  /** Long enough for etcd to elect a leader. */
  static final Duration PATIENCE = Duration.ofSeconds(5);

  static final Duration PAUSE = Duration.ofMillis(200);

  static final String DOUBT = "; the write may or may not have been made";

  private static final Logger LOG = LoggerFactory.getLogger(Etcd.class);
  private static final Duration ATTEMPT = Duration.ofSeconds(2);

  private final List<Server> servers;
  private final Optional<EtcdConfig.Login> login;
  private final Data probe;
  private final AtomicInteger current = new AtomicInteger();
  private final List<Runnable> onReconnection = new CopyOnWriteArrayList<>();
  private volatile String token = "";
  private volatile @Nullable String absence;
  private volatile boolean closed;

  /**
   * An answer.
   *
   * @param repeated whether an earlier attempt, whose answer was lost, may have had its effect
   */
  record Answer(Data body, boolean repeated) {}

  Etcd(EtcdConfig config) {
    servers = config.endpoints().stream().map(uri -> new Server(uri, config.tls())).toList();
    login = config.login();
    probe = Requests.key(config.prefix());
  }

  /** For a request that may be made twice. */
  Data call(String path, Data body) {
    return call(path, body, PATIENCE);
  }

  Data call(String path, Data body, Duration patience) {
    return send(path, body, patience, "").body();
  }

  /** For one that may have had its effect though it fails, as the failure then says. */
  Answer write(String path, Data body) {
    return send(path, body, PATIENCE, DOUBT);
  }

  /** With the member that answered the last call. */
  Http.Stream open(String path, Data body) throws IOException {
    return servers.get(current.get()).open(path, body, token, ATTEMPT);
  }

  /** Tells the listener when a connection that it has open is likely to be dead. */
  Subscription onReconnection(Runnable listener) {
    onReconnection.add(listener);
    return () -> onReconnection.remove(listener);
  }

  private Answer send(String path, Data body, Duration patience, String doubt) {
    String known = absence;
    if (known != null) {
      throw new EtcdException(EtcdException.UNAVAILABLE, known);
    }
    Round round = new Round(patience);
    return round.send(path, body).orElseThrow(() -> away(round, doubt));
  }

  private synchronized EtcdException away(Round round, String doubt) {
    if (absence == null && !closed) {
      LOG.warn("{}. Tasks go on, but nothing can be written until it is back", round.failure());
      Thread.ofVirtual().name("etcd probe").start(this::awaitReturn);
    }
    absence = round.failure();
    return new EtcdException(EtcdException.UNAVAILABLE, absence + (round.sent ? doubt : ""));
  }

  private void awaitReturn() {
    try {
      Round round = new Round(PATIENCE);
      while (!closed && round.send("kv/range", probe).isEmpty()) {
        absence = round.failure();
        Thread.sleep(PAUSE);
        round = new Round(PATIENCE);
      }
    } catch (EtcdException | InterruptedException e) {
      LOG.debug("Even a refusal is an answer", e);
    }
    if (!closed) {
      LOG.info("etcd is back");
      absence = null;
      onReconnection.forEach(Runnable::run);
    }
  }

  private Data callAsUser(Server server, String path, Data body, Duration patience)
      throws IOException {
    if (login.isEmpty()) {
      return server.call(path, body, "", patience);
    }
    try {
      if (!token.isEmpty()) {
        return server.call(path, body, token, patience);
      }
    } catch (EtcdException e) {
      // A token expires, and is outdated by any change to etcd's users.
      if (e.code() != EtcdException.UNAUTHENTICATED
          && !String.valueOf(e.getMessage()).contains("auth store is old")) {
        throw e;
      }
    }
    Data user = Data.of(Map.of("name", login.get().user(), "password", login.get().password()));
    token = server.call("auth/authenticate", user, "", patience).text("token");
    return server.call(path, body, token, patience);
  }

  @Override
  public void close() {
    closed = true;
  }

  /** The attempts at one request. */
  private final class Round {
    private final Map<Server, String> failures = new LinkedHashMap<>();
    private final Set<Server> unreachable = new HashSet<>();
    private final long deadline;
    private final long attempt;
    private boolean sent;

    Round(Duration patience) {
      deadline = System.nanoTime() + patience.toNanos();
      attempt = Math.max(ATTEMPT.toNanos(), patience.toNanos() / 3);
    }

    Optional<Answer> send(String path, Data body) {
      while (left() > 0 && unreachable.size() < servers.size()) {
        int index = current.get();
        Server server = servers.get(index);
        if (failures.containsKey(server)) {
          LockSupport.parkNanos(PAUSE.toNanos() / servers.size());
        }
        try {
          Data answer = callAsUser(server, path, body, Duration.ofNanos(Math.min(attempt, left())));
          if (!failures.isEmpty()) {
            onReconnection.forEach(Runnable::run);
          }
          return Optional.of(new Answer(answer, sent));
        } catch (IOException e) {
          note(server, e);
          current.compareAndSet(index, (index + 1) % servers.size());
        }
      }
      return Optional.empty();
    }

    private void note(Server server, IOException failure) {
      if (left() > 0 || !failures.containsKey(server)) {
        failures.put(server, Objects.requireNonNullElse(failure.getMessage(), failure.toString()));
      }
      switch (failure) {
        case ConnectException _,
            NoRouteToHostException _,
            UnknownHostException _,
            SSLHandshakeException _ ->
            unreachable.add(server);
        default -> sent = true;
      }
    }

    private long left() {
      return deadline - System.nanoTime();
    }

    String failure() {
      return failures.entrySet().stream()
          .map(failure -> failure.getKey() + ": " + failure.getValue())
          .collect(Collectors.joining("; ", "etcd is away (", ")"));
    }
  }
}
