package dev.davit.hook.csi;

import dev.davit.api.PluginException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** The pauses between tries. They double, but end when the volume or its plugin changes. */
final class Retry {
  private final Settings settings;
  private final Catalog catalog;
  private final VolumeId volume;
  private int failures;
  private List<Object> seen;

  /** Make it before the first try, so that no change is missed. */
  Retry(Settings settings, Catalog catalog, VolumeId volume) {
    this.settings = settings;
    this.catalog = catalog;
    this.volume = volume;
    this.seen = circumstances();
  }

  void pause() throws InterruptedException {
    long end = System.nanoTime() + settings.pauseAfter(failures++).toNanos();
    List<Object> before = seen;
    try {
      while (end - System.nanoTime() > 0) {
        long revision = catalog.records().revision();
        seen = circumstances();
        if (!seen.equals(before)) {
          return;
        }
        catalog.records().awaitBeyond(revision, Duration.ofNanos(end - System.nanoTime()));
      }
    } catch (PluginException _) {
      TimeUnit.NANOSECONDS.sleep(end - System.nanoTime());
    }
  }

  private List<Object> circumstances() {
    try {
      Optional<CsiVolume> found = catalog.volume(volume);
      return found.isEmpty()
          ? List.of()
          : List.of(found.get(), catalog.instances(found.get().plugin()));
    } catch (PluginException _) {
      return List.of();
    }
  }
}
