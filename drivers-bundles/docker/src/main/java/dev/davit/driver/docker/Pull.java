package dev.davit.driver.docker;

import dev.davit.api.Backoff;
import dev.davit.api.PluginContext;
import dev.davit.api.data.Data;
import dev.davit.wire.Http;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/** One download of an image, with its retries. It ends when no task waits for it any more. */
final class Pull {
  private static final int TRIES = 4;
  private static final Duration FIRST_REPORT = Duration.ofSeconds(10);

  private record Layer(long bytes, long size, boolean complete) {}

  private final Engine engine;
  private final ImageName image;
  private final Data credentials;
  private final FutureTask<Boolean> work = new FutureTask<>(this::run);
  private final List<Consumer<String>> waiting = new CopyOnWriteArrayList<>();
  private final Map<String, Layer> layers = new ConcurrentHashMap<>();
  private volatile long heardAt = System.nanoTime();

  Pull(Engine engine, ImageName image, Data credentials) {
    this.engine = engine;
    this.image = image;
    this.credentials = credentials;
  }

  /** A registry that hides its repositories gives the same answer for one that does not exist. */
  static boolean isDenial(IOException failure) {
    return failure instanceof EngineException refusal
        && refusal.mentions("unauthorized", "denied", "no basic auth", "authentication required");
  }

  static boolean isAbsence(IOException failure) {
    return failure instanceof EngineException refusal
        && (refusal.status() < 500 || refusal.mentions("manifest unknown", "no matching manifest"))
        && !refusal.mentions("toomanyrequests", "unauthorized");
  }

  void start(PluginContext context) {
    context.spawn("docker pull", work::run);
  }

  boolean isOver() {
    return work.isDone();
  }

  void join(Consumer<String> report) {
    waiting.add(report);
  }

  /** Tells whether this was the last to wait. */
  boolean leave(Consumer<String> report) {
    waiting.remove(report);
    if (waiting.isEmpty()) {
      work.cancel(true);
    }
    return waiting.isEmpty();
  }

  /** Reports come ever more rarely, since a task keeps only its last events. */
  void await(Duration timeout, Duration silence, Consumer<String> report)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    for (long reportAfter = FIRST_REPORT.toNanos(); ; ) {
      long now = System.nanoTime();
      long timeLeft = start + timeout.toNanos() - now;
      long patienceLeft = heardAt + silence.toNanos() - now;
      if (timeLeft <= 0) {
        throw new IOException("it took longer than image_pull_timeout, and got to " + progress());
      } else if (patienceLeft <= 0) {
        throw new IOException("nothing came for longer than pull_activity_timeout");
      } else if (now - start >= reportAfter) {
        report.accept("Docker image pull progress: " + progress());
        reportAfter *= 2;
      }
      try {
        work.get(
            Math.min(Math.min(timeLeft, patienceLeft), start + reportAfter - now),
            TimeUnit.NANOSECONDS);
        return;
      } catch (TimeoutException _) {
        // It is time to look at the clock.
      } catch (ExecutionException e) {
        throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
      }
    }
  }

  private boolean run() throws IOException, InterruptedException {
    String path =
        "/images/create?fromImage=%s&tag=%s"
            .formatted(Http.encode(image.repository()), Http.encode(image.version()));
    Backoff backoff = new Backoff();
    for (int tries = 1; ; tries++) {
      try {
        Engine.readProgress(
            engine.stream("POST", path, Credentials.header(credentials)), this::note);
        return true;
      } catch (IOException e) {
        if (tries == TRIES
            || isDenial(e)
            || isAbsence(e)
            || Thread.currentThread().isInterrupted()) {
          throw e;
        }
        if (tries == 1) {
          waiting.forEach(report -> report.accept("Retrying the download: " + e.getMessage()));
        }
        Thread.sleep(backoff.next().multipliedBy(2));
        heardAt = System.nanoTime();
      }
    }
  }

  void note(Data message) {
    heardAt = System.nanoTime();
    String id = message.text("id");
    Data detail = message.block("progressDetail");
    long size = layers.getOrDefault(id, new Layer(0, 0, false)).size();
    switch (message.text("status")) {
      case "Pulling fs layer" -> layers.put(id, new Layer(0, 0, false));
      case "Downloading" ->
          layers.put(id, new Layer(detail.number("current"), detail.number("total"), false));
      case "Download complete" -> layers.put(id, new Layer(size, size, false));
      case "Pull complete", "Already exists" -> layers.put(id, new Layer(size, size, true));
      default -> {}
    }
  }

  String progress() {
    List<Layer> all = List.copyOf(layers.values());
    return "%d of %d layers, %d of %d MiB"
        .formatted(
            all.stream().filter(Layer::complete).count(),
            all.size(),
            all.stream().mapToLong(Layer::bytes).sum() >> 20,
            all.stream().mapToLong(Layer::size).sum() >> 20);
  }
}
