package com.example.webhook;

import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.files.StateFiles;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The messages that have yet to be delivered, as numbered files. Their secrets are sealed. */
final class Outbox {
  private static final Logger LOG = LoggerFactory.getLogger(Outbox.class);
  private static final Duration KEEP = Duration.ofHours(1);
  private static final long RETRY_SECONDS = 5;

  private final PluginContext plugin;
  private final StateFiles files;
  private final Semaphore arrivals = new Semaphore(0);
  private long lastNumber;

  Outbox(PluginContext plugin) throws IOException {
    this.plugin = plugin;
    this.files = StateFiles.in(plugin.stateDirectory());
    this.lastNumber = waiting().stream().mapToLong(Long::parseLong).max().orElse(0);
  }

  synchronized void add(Message message) throws IOException, PluginException {
    files.write("%018d".formatted(++lastNumber), plugin.seal(message.toBytes()));
    arrivals.release();
  }

  /** Ends when it is interrupted, as it is when the plugin detaches. */
  void deliverForEver() throws InterruptedException {
    while (true) {
      if (deliverAll()) {
        arrivals.acquire();
      } else {
        var _ = arrivals.tryAcquire(RETRY_SECONDS, TimeUnit.SECONDS);
      }
      arrivals.drainPermits();
    }
  }

  /** Tries each message once, and says whether none is left. */
  boolean deliverAll() throws InterruptedException {
    try {
      List<String> names = waiting();
      return names.isEmpty() || deliver(names);
    } catch (IOException | PluginException e) {
      LOG.warn("Cannot use the webhooks' outbox: {}", e.toString());
      return false;
    }
  }

  private boolean deliver(List<String> names)
      throws IOException, PluginException, InterruptedException {
    Set<String> unreachable = new HashSet<>();
    // Only for as long as there is work, since a client holds a thread.
    try (HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
      for (String name : names) {
        try {
          byte[] sealed = files.read(name).orElse(new byte[0]);
          Message message = Message.of(plugin.unseal(sealed).orElse(new byte[0]));
          if (message.time().plus(KEEP).isBefore(plugin.clock().instant())) {
            LOG.warn("Dropped a webhook that {} did not take in an hour", host(message));
          } else if (unreachable.contains(message.url()) || !isAnswered(client, message)) {
            unreachable.add(message.url());
            continue;
          }
        } catch (IllegalArgumentException _) {
          LOG.warn("Dropped a webhook that is no valid request");
        }
        files.delete(name);
      }
    }
    return unreachable.isEmpty();
  }

  private static boolean isAnswered(HttpClient client, Message message)
      throws InterruptedException {
    HttpRequest request = message.request();
    try {
      HttpResponse<InputStream> response = client.send(request, BodyHandlers.ofInputStream());
      response.body().close(); // The timeout does not cover a body, which might never end.
      int status = response.statusCode();
      if (status == 408 || status == 429 || status >= 500) {
        return false;
      }
      if (status >= 300) {
        LOG.warn("Dropped a webhook that {} answered with {}", host(message), status);
      }
      return true;
    } catch (IOException _) {
      return false;
    }
  }

  /** The rest of a webhook's URL is often its secret. */
  private static String host(Message message) {
    return message.request().uri().getHost();
  }

  private List<String> waiting() throws IOException {
    return files.names().stream().filter(name -> name.matches("\\d{18}")).toList();
  }
}
