package dev.davit.hook.network;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Network namespaces that live for as long as they are mounted on a file. */
final class Namespaces {
  private static final long CLONE_NEWNET = 0x40000000;
  private static final long MS_BIND = 4096;
  private static final long MNT_DETACH = 2;
  private static final long AF_INET = 2;
  private static final long SOCK_DGRAM_CLOEXEC = 2 | 0x80000;
  private static final long SIOCSIFFLAGS = 0x8914;
  private static final short IFF_UP = 1;
  private static final int IFREQ_SIZE = 40;
  private static final int IFREQ_FLAGS = 16;
  private static final int EPERM = 1;

  private static final Linker LINKER = Linker.nativeLinker();

  // Arguments travel in registers, so one shape of call serves all.
  private static final MethodHandle CALL =
      LINKER.downcallHandle(
          FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG),
          Linker.Option.captureCallState("errno"));

  private Namespaces() {}

  static boolean isAt(Path file) throws IOException {
    return Files.exists(file) && deviceOf(file).equals(deviceOf(Path.of("/proc/self/ns/net")));
  }

  private static Object deviceOf(Path file) throws IOException {
    return Files.getAttribute(file, "unix:dev");
  }

  /** Makes one that has only its loopback interface, which is up. */
  static void create(Path file) throws IOException {
    CompletableFuture<Boolean> done = new CompletableFuture<>();
    // A thread that has moved into the new namespace must do no other work.
    Thread.ofPlatform()
        .name("new network namespace")
        .start(
            () -> {
              try {
                call("make a network namespace", "unshare", CLONE_NEWNET);
                raiseLoopback();
                keep(Path.of("/proc/thread-self/ns/net"), file);
                done.complete(true);
              } catch (IOException | RuntimeException e) {
                done.completeExceptionally(e);
              }
            });
    try {
      // Heeding an interruption would let the mount come after its cleanup.
      done.join();
    } catch (CompletionException e) {
      throw new IOException(e.getCause() == null ? "" : e.getCause().getMessage(), e);
    }
  }

  private static void raiseLoopback() throws IOException {
    int socket = call("open a socket", "socket", AF_INET, SOCK_DGRAM_CLOEXEC);
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment request = arena.allocate(IFREQ_SIZE, Long.BYTES);
      request.setString(0, "lo");
      request.set(JAVA_SHORT, IFREQ_FLAGS, IFF_UP);
      call("bring the loopback interface up", "ioctl", socket, SIOCSIFFLAGS, request.address());
    } finally {
      call("close a socket", "close", socket);
    }
  }

  /** Mounts an existing namespace on a new file, so that it outlives whoever made it. */
  static void keep(Path namespace, Path file) throws IOException {
    Files.createFile(file);
    try (Arena arena = Arena.ofConfined()) {
      long source = arena.allocateFrom(namespace.toString()).address();
      long target = arena.allocateFrom(file.toString()).address();
      call("mount the network namespace " + namespace, "mount", source, target, 0, MS_BIND);
    }
  }

  /** Harmless to repeat. Removing the file also ends its copies in other mount namespaces. */
  static void release(Path file) throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      while (isAt(file)) {
        call(
            "unmount " + file,
            "umount2",
            arena.allocateFrom(file.toString()).address(),
            MNT_DETACH);
      }
    }
    Files.deleteIfExists(file);
  }

  private static int call(String action, String function, long... arguments) throws IOException {
    long[] a = Arrays.copyOf(arguments, 5);
    int result;
    int errno;
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment state = arena.allocate(Linker.Option.captureStateLayout());
      MemorySegment address = LINKER.defaultLookup().findOrThrow(function);
      result = (int) CALL.invokeExact(address, state, a[0], a[1], a[2], a[3], a[4]);
      errno = state.get(JAVA_INT, 0);
    } catch (Throwable failure) {
      throw new IllegalStateException("cannot call the C library", failure);
    }
    if (result < 0) {
      String why = errno == EPERM ? "the agent must be root, with CAP_SYS_ADMIN" : "errno " + errno;
      throw new IOException("cannot " + action + " (" + why + ")");
    }
    return result;
  }
}
