package dev.davit.shell;

import dev.davit.api.files.Directory;
import dev.davit.api.files.PinnedFolder;
import dev.davit.config.ShellWire;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The socket, and the connections made to it. */
final class Listener implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Listener.class);
  private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(1);

  /** Not virtual, as the shell has to answer even when those are starved. */
  static final ThreadFactory THREADS =
      Thread.ofPlatform()
          .name("shell-", 0)
          .daemon()
          .inheritInheritableThreadLocals(false)
          .factory();

  private final Directory folder;
  private final ServerSocketChannel socket;
  private final Gogo gogo;
  private final Thread accepting = THREADS.newThread(this::accept);
  private final Set<Thread> threads = ConcurrentHashMap.newKeySet();

  private Listener(Directory folder, ServerSocketChannel socket, Gogo gogo) {
    this.folder = folder;
    this.socket = socket;
    this.gogo = gogo;
  }

  static Listener open(Path dataDir, Gogo gogo) throws IOException {
    Directory.of(dataDir).createFolder(ShellWire.FOLDER, 0700);
    Directory folder = Directory.of(dataDir).resolve(ShellWire.FOLDER);
    folder.delete(ShellWire.SOCKET); // A killed agent leaves it behind.
    ServerSocketChannel socket = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    // The pinned path is short enough for an address, however long the data folder's is.
    try (PinnedFolder pinned = folder.pin("")) {
      Path path = pinned.path().resolve(ShellWire.SOCKET);
      socket.bind(UnixDomainSocketAddress.of(path));
      Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rw-------"));
    } catch (IOException e) {
      socket.close();
      throw e;
    }
    Listener listener = new Listener(folder, socket, gogo);
    listener.accepting.start();
    return listener;
  }

  private void start(Runnable work) {
    Thread thread =
        THREADS.newThread(
            () -> {
              try {
                work.run();
              } finally {
                threads.remove(Thread.currentThread());
              }
            });
    threads.add(thread);
    thread.start();
  }

  private void accept() {
    while (socket.isOpen()) {
      try {
        start(new Connection(new ShellWire(socket.accept()), gogo)::serve);
      } catch (ClosedChannelException _) {
        return;
      } catch (IOException e) {
        LOG.warn("The shell cannot take a connection: {}", e.toString());
        LockSupport.parkNanos(PAUSE_AFTER_FAILURE.toNanos());
      }
    }
  }

  /** An accept that is interrupted can lose its connection unclosed, so it is waited for. */
  @Override
  public void close() throws IOException {
    socket.close();
    try {
      accepting.join();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    threads.forEach(Thread::interrupt);
    folder.delete(ShellWire.SOCKET);
  }
}
