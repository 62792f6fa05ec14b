package dev.davit.testing;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;

/**
 * A network of a test's own, at first with only loopback. It has no name on the machine: a process
 * holds it that ends with this JVM, and its interfaces and firewall rules go with its last process.
 */
public final class NetworkNamespace implements AutoCloseable {
  private static final int CLONE_NEWNET = 0x40000000;
  private static final int O_CLOEXEC = 0x80000;

  private final Process holder;
  private final List<Relay> relays = new CopyOnWriteArrayList<>();

  private NetworkNamespace(Process holder) {
    this.holder = holder;
  }

  /** Needs root, as {@link Needs} says. */
  public static NetworkNamespace create() throws IOException {
    Needs.root();
    Process holder =
        new ProcessBuilder("unshare", "--net", "sh", "-c", "ip link set lo up && echo up && read _")
            .redirectErrorStream(true)
            .start();
    String answer = holder.inputReader(StandardCharsets.UTF_8).readLine();
    if (!"up".equals(answer)) {
      holder.destroyForcibly();
      throw Needs.lacking("a network namespace, made by unshare and ip: " + answer);
    }
    return new NetworkNamespace(holder);
  }

  /** The namespace as a file for {@code setns}. */
  public Path file() {
    return Path.of("/proc/" + holder.pid() + "/ns/net");
  }

  /** The words that run a command inside, under the same process id. With none, a wrapper. */
  public List<String> command(String... words) {
    return Stream.concat(Stream.of("nsenter", "--net=" + file()), Stream.of(words)).toList();
  }

  /** Runs a command inside, which must succeed, and gives its output. */
  public String run(String... words) throws IOException, InterruptedException {
    Process process = new ProcessBuilder(command(words)).redirectErrorStream(true).start();
    process.getOutputStream().close();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(String.join(" ", words) + " failed: " + output);
    }
    return output;
  }

  /** Connects from inside, to a literal address. */
  public SocketChannel connect(String address, int port) throws IOException {
    return Relay.connected(
        inside(SocketChannel::open), new InetSocketAddress(InetAddress.ofLiteral(address), port));
  }

  /**
   * A port of the test's loopback that leads to this address inside. While nothing listens there, a
   * connection is accepted and then closed.
   */
  public int reach(String address, int port) throws IOException {
    Relay relay = relay(ServerSocketChannel.open(), 0);
    relay.forward(() -> connect(address, port));
    return relay.port();
  }

  /** A port for a server on the loopback inside, which the test reaches under the same number. */
  public int sharedPort() throws IOException {
    Relay relay = relay(ServerSocketChannel.open(), 0);
    relay.forward(() -> connect("127.0.0.1", relay.port()));
    return relay.port();
  }

  /** Lets programs inside reach a server on the test's loopback, at the same address. */
  public void admit(int port) throws IOException {
    relay(inside(ServerSocketChannel::open), port)
        .forward(() -> Relay.connected(SocketChannel.open(), Relay.loopback(port)));
  }

  private Relay relay(ServerSocketChannel listener, int port) throws IOException {
    Relay relay = new Relay(listener, port);
    relays.add(relay);
    return relay;
  }

  /** Works on a new thread inside. The sockets and processes that it makes stay there. */
  public <T> T inside(Callable<T> opening) throws IOException {
    FutureTask<T> task =
        new FutureTask<>(
            () -> {
              enter();
              return opening.call();
            });
    Thread.ofPlatform().daemon().start(task);
    try {
      return task.get();
    } catch (ExecutionException e) {
      throw new IOException("work in the namespace failed", e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException(e);
    }
  }

  private void enter() throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      int descriptor = (int) Libc.OPEN.invokeExact(arena.allocateFrom(file() + ""), O_CLOEXEC);
      int entered = (int) Libc.SETNS.invokeExact(descriptor, CLONE_NEWNET);
      if ((int) Libc.CLOSE.invokeExact(descriptor) != 0 || entered != 0) {
        throw new IOException("setns failed");
      }
    } catch (Throwable e) {
      throw new IOException("cannot enter " + file(), e);
    }
  }

  /** End the processes that were started inside too, or they keep it. */
  @Override
  public void close() {
    relays.forEach(Relay::close);
    holder.destroyForcibly().onExit().join();
  }

  private static final class Libc {
    static final MethodHandle OPEN =
        find("open", FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_INT));
    static final MethodHandle SETNS =
        find("setns", FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_INT));
    static final MethodHandle CLOSE = find("close", FunctionDescriptor.of(JAVA_INT, JAVA_INT));

    private static MethodHandle find(String name, FunctionDescriptor shape) {
      Linker linker = Linker.nativeLinker();
      return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), shape);
    }
  }
}
