package dev.davit.hook.consul.connect;

import dev.davit.api.PluginException;
import dev.davit.api.files.Directory;
import dev.davit.api.files.PinnedFolder;
import dev.davit.api.hook.AllocationContext;
import dev.davit.hook.consul.client.Address;
import dev.davit.hook.consul.client.ConsulException;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import org.slf4j.LoggerFactory;

/** A Unix socket in alloc/tmp whose connections lead to Consul. */
final class SocketRelay {
  private static final int MOST_CONNECTIONS = 128;
  private static final int BUFFER_BYTES = 8192;

  interface Destination {
    Address address() throws PluginException, ConsulException, InterruptedException;
  }

  private final AllocationContext context;
  private final String name;
  private final Destination destination;
  private final ServerSocketChannel listener;
  private final Selector selector;
  private final Set<SocketChannel> accepted = ConcurrentHashMap.newKeySet();
  private final Semaphore room = new Semaphore(MOST_CONNECTIONS);
  private final AtomicReference<String> lastTrouble = new AtomicReference<>("");

  private SocketRelay(AllocationContext context, String name, Destination destination)
      throws IOException {
    this.context = context;
    this.name = name;
    this.destination = destination;
    listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    selector = Selector.open();
  }

  static SocketRelay open(AllocationContext context, String name, Destination destination)
      throws IOException {
    SocketRelay relay = new SocketRelay(context, name, destination);
    try {
      relay.bind(context.allocationDirectory());
    } catch (IOException e) {
      relay.close();
      throw new IOException("cannot make alloc/tmp/" + name + ": " + e.getMessage(), e);
    }
    context.spawn(name, relay::accept);
    return relay;
  }

  /** It gets its mode where no task can swap it for a link. A pinned path is also short enough. */
  private void bind(Directory allocation) throws IOException {
    String draft = "." + name;
    allocation.delete(draft);
    try (PinnedFolder top = allocation.pin("");
        PinnedFolder tmp = allocation.pin("alloc/tmp")) {
      Path file = top.path().resolve(draft);
      listener.bind(UnixDomainSocketAddress.of(file));
      listener.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
      Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-rw-rw-"));
      allocation.delete("alloc/tmp/" + name);
      Files.move(file, tmp.path().resolve(name), StandardCopyOption.ATOMIC_MOVE);
    }
  }

  /** A blocking accept that is interrupted can lose its connection, whose client then hangs. */
  private void accept() throws InterruptedException {
    while (selector.isOpen()) {
      room.acquire();
      try {
        selector.select(_ -> {});
        SocketChannel task = listener.accept();
        if (task == null) {
          room.release();
          continue;
        }
        accepted.add(task);
        if (!listener.isOpen()) {
          task.close();
        }
        context.spawn(name, () -> serve(task));
      } catch (IOException | ClosedSelectorException _) {
        room.release();
        if (selector.isOpen()) { // The process may be out of descriptors.
          Thread.sleep(Duration.ofSeconds(1));
        }
      }
    }
  }

  private void serve(SocketChannel task) throws InterruptedException {
    try (task;
        SocketChannel consul = destination.address().bare().connect()) {
      context.spawn(name, () -> pump(task, consul));
      pump(consul, task);
      lastTrouble.set("");
    } catch (IOException | PluginException | ConsulException e) {
      String trouble = String.valueOf(e.getMessage());
      if (!trouble.equals(lastTrouble.getAndSet(trouble))) {
        LoggerFactory.getLogger(SocketRelay.class)
            .warn(
                "{} of allocation {} cannot reach Consul: {}",
                name,
                context.allocation().id(),
                trouble);
      }
    } finally {
      accepted.remove(task);
      room.release();
    }
  }

  private static void pump(SocketChannel from, SocketChannel to) throws IOException {
    ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES);
    try {
      while (from.read(buffer.clear()) >= 0) {
        for (buffer.flip(); buffer.hasRemaining(); ) {
          to.write(buffer);
        }
      }
      to.shutdownOutput();
    } catch (IOException _) {
      to.close();
    }
  }

  /** A connection that came during a detach has no thread to end it, and its client would hang. */
  void close() throws IOException {
    selector.close();
    listener.close();
    for (SocketChannel task : accepted) {
      task.close();
    }
  }
}
