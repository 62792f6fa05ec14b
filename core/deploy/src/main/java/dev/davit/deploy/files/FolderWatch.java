package dev.davit.deploy.files;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import java.io.IOException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.Path;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells of each change to a folder at once, and again when it has been quiet for a moment. */
public final class FolderWatch implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(FolderWatch.class);
  private static final Duration QUIET = Duration.ofMillis(300);

  /** Looks at the folder. */
  public interface Listener {
    void changed(boolean settled);
  }

  private final Path folder;
  private final WatchService service;
  private @Nullable WatchKey inside;

  /** Collects changes from now on. */
  public FolderWatch(Path folder) throws IOException {
    this.folder = folder;
    this.service = folder.getFileSystem().newWatchService();
    register();
  }

  public void start(Listener listener) {
    Thread.ofPlatform().daemon().name("deploy").start(() -> follow(listener));
  }

  private void follow(Listener listener) {
    try {
      for (boolean settled = true; ; ) {
        settled = !awaitChange(settled);
        try {
          register();
          listener.changed(settled);
        } catch (ClosedWatchServiceException closed) {
          throw closed;
        } catch (IOException | RuntimeException failure) {
          LOG.error("Could not follow a change to {}", folder, failure);
        }
      }
    } catch (ClosedWatchServiceException | InterruptedException _) {
      LOG.debug("No longer watching {}", folder);
    }
  }

  /** Gives up when the folder has been quiet, unless that is already known. */
  private boolean awaitChange(boolean settled) throws InterruptedException {
    long quietAt = System.nanoTime() + QUIET.toNanos();
    while (true) {
      WatchKey key =
          settled
              ? service.take()
              : service.poll(quietAt - System.nanoTime(), TimeUnit.NANOSECONDS);
      if (key == null) {
        return false;
      }
      boolean ours =
          key.pollEvents().stream()
              .anyMatch(
                  event -> event.context() == null || folder.getFileName().equals(event.context()));
      key.reset();
      if (ours || key.equals(inside)) {
        return true;
      }
    }
  }

  /** The folder may have been removed or replaced, which only its parent tells of. */
  private void register() throws IOException {
    Path parent = Objects.requireNonNull(folder.getParent());
    try {
      PrivateFiles.prepare(folder);
      WatchKey key = folder.register(service, ENTRY_CREATE, ENTRY_DELETE, ENTRY_MODIFY);
      if (inside != null && !inside.equals(key)) {
        inside.cancel();
      }
      inside = key;
      parent.register(service, ENTRY_CREATE, ENTRY_DELETE);
    } catch (IOException unfit) {
      LOG.debug("Cannot watch {}", folder, unfit);
      // This shows a chmod, but also each write to the databases, so it is asked for only now.
      parent.register(service, ENTRY_CREATE, ENTRY_DELETE, ENTRY_MODIFY);
    }
  }

  @Override
  public void close() throws IOException {
    service.close();
  }
}
