package dev.davit.driver.docker;

import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Launch;
import dev.davit.wire.Http;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.FileSystemException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Gets images into the engine. Tasks that want one image with the same credentials share a pull.
 */
final class Images {
  private static final Duration USUAL_TIMEOUT = Duration.ofMinutes(5);

  private record Wish(ImageName image, Data credentials) {}

  private final PluginContext context;
  private final Settings settings;
  private final Engine engine;
  private final UnusedImages unused;
  private final Credentials credentials;
  private final Map<Wish, Pull> pulls = new HashMap<>();

  Images(PluginContext context, Settings settings, Engine engine, UnusedImages unused) {
    this.context = context;
    this.settings = settings;
    this.engine = engine;
    this.unused = unused;
    this.credentials = new Credentials(settings.written().block("auth"));
  }

  /** Gives the engine's description of the task's image. */
  Data obtain(Launch launch) throws IOException, InterruptedException, PluginException {
    Data config = launch.config();
    ImageName image = ImageName.parse(config.text("image"));
    Duration timeout = Settings.duration(config, "image_pull_timeout", USUAL_TIMEOUT);
    Optional<Data> before = inspect(image);
    boolean loads = !config.text("load").isEmpty();
    if (before.isPresent() && !config.flag("force_pull") && !image.isLatest()) {
      return before.get();
    } else if (loads) {
      load(launch, config.text("load"));
    } else {
      launch.report("Downloading image " + image.reference());
      pull(image, config, timeout, launch::report);
    }
    String missing = "Docker has no image " + image.reference();
    Data after =
        inspect(image)
            .orElseThrow(
                () ->
                    loads
                        ? PluginException.fatal(missing + " after loading " + config.text("load"))
                        : PluginException.recoverable(missing + " after pulling it"));
    if (before.isEmpty() || !before.get().text("Id").equals(after.text("Id"))) {
      unused.own(after.text("Id"), image);
    }
    return after;
  }

  /** For an image that is never removed. Gives its name. */
  String obtainForGood(ImageName image, Duration timeout)
      throws IOException, InterruptedException, PluginException {
    if (image.isLatest() || inspect(image).isEmpty()) {
      pull(image, Data.EMPTY.with("auth_soft_fail", true), timeout, _ -> {});
    }
    return image.reference();
  }

  private Optional<Data> inspect(ImageName image) throws IOException, InterruptedException {
    return engine.find("/images/" + Http.encode(image.reference()) + "/json");
  }

  private void load(Launch launch, String file)
      throws IOException, InterruptedException, PluginException {
    try (SeekableByteChannel archive = launch.taskDirectory().resolve("local").read(file)) {
      InputStream content = Channels.newInputStream(archive);
      Engine.readProgress(engine.upload("/images/load?quiet=1", content, archive.size()), _ -> {});
    } catch (FileSystemException | EngineException e) {
      throw PluginException.fatal("cannot load an image from " + file + ": " + e.getMessage());
    }
  }

  private void pull(ImageName image, Data config, Duration timeout, Consumer<String> report)
      throws InterruptedException, PluginException {
    boolean soft = config.flag("auth_soft_fail");
    try {
      Data found = Data.EMPTY;
      try {
        found = credentials.find(image, config.block("auth"));
      } catch (IOException e) {
        goOnWithout(soft, e, report);
      }
      try {
        share(new Wish(image, found), timeout, report);
      } catch (IOException e) {
        goOnWithout(soft && !found.isEmpty() && Pull.isDenial(e), e, report);
        share(new Wish(image, Data.EMPTY), timeout, report);
      }
    } catch (IOException e) {
      String message = "cannot pull the image " + image.reference() + ": " + e.getMessage();
      throw Pull.isAbsence(e)
          ? PluginException.fatal(message)
          : PluginException.recoverable(message);
    }
  }

  private static void goOnWithout(boolean allowed, IOException failure, Consumer<String> report)
      throws IOException {
    if (!allowed) {
      throw failure;
    }
    report.accept("Going on without credentials: " + failure.getMessage());
  }

  private void share(Wish wish, Duration timeout, Consumer<String> report)
      throws IOException, InterruptedException {
    Pull pull;
    synchronized (pulls) {
      pull = pulls.get(wish);
      if (pull == null || pull.isOver()) {
        pull = new Pull(engine, wish.image(), wish.credentials());
        pulls.put(wish, pull);
        pull.start(context);
      }
      pull.join(report);
    }
    try {
      pull.await(timeout, settings.pullSilence(), report);
    } finally {
      synchronized (pulls) {
        if (pull.leave(report)) {
          pulls.remove(wish, pull);
        }
      }
    }
  }
}
