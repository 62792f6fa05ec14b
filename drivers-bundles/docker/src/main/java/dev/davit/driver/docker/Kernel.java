package dev.davit.driver.docker;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;

/** The mounts that {@link Anchors} are made of. */
final class Kernel {
  private static final int O_PATH_CLOEXEC = 0x200000 | 0x80000;
  private static final int MS_BIND = 0x1000;
  private static final int MS_MOVE = 0x2000;
  private static final int MS_REC = 0x4000;
  private static final int MS_PRIVATE = 0x40000;
  private static final int MS_SLAVE = 0x80000;
  private static final int MNT_DETACH = 2;

  /** EPERM, EACCES and ENOSYS. */
  private static final Set<Integer> FORBIDDEN = Set.of(1, 13, 38);

  /** ENOENT and EINVAL. */
  private static final Set<Integer> NO_MOUNT = Set.of(2, 22);

  // Arguments travel in registers, so one shape of call serves all.
  private static final MethodHandle CALL =
      Linker.nativeLinker()
          .downcallHandle(
              FunctionDescriptor.of(
                  JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG),
              Linker.Option.captureCallState("errno"));

  private Kernel() {}

  /** False if this process may not mount. */
  static boolean mountTmpfs(Path folder) throws IOException {
    int result = call("mount", "tmpfs", folder, "tmpfs", 0, "mode=0700");
    if (FORBIDDEN.contains(-result)) {
      return false;
    }
    check(result, "mount a tmpfs on " + folder);
    return true;
  }

  /** Makes the target, and mounts the source there, unless a link is on the way to it. */
  static void bindWithoutLinks(Path source, Path target) throws IOException {
    int descriptor = call("open", source, O_PATH_CLOEXEC);
    check(descriptor, "open " + source);
    try {
      Path opened = Path.of("/proc/self/fd/" + descriptor);
      if (!Files.readSymbolicLink(opened).equals(source)) {
        throw new IOException(source + " has been replaced since it was checked");
      }
      createLike(opened, target);
      check(call("mount", opened, target, 0, MS_BIND | MS_REC), "mount " + source);
    } finally {
      call("close", descriptor);
    }
  }

  /** Nothing that happens beneath it reaches another mount. Harmless if it is no mount. */
  static void isolate(Path top) throws IOException {
    int result = call("mount", 0, top, 0, MS_PRIVATE | MS_REC);
    if (!NO_MOUNT.contains(-result)) {
      check(result, "isolate " + top);
    }
  }

  /** Makes the target. From then on the mount follows its original, but cannot change it. */
  static void moveAsFollower(Path mount, Path target) throws IOException {
    check(call("mount", 0, mount, 0, MS_SLAVE | MS_REC), "part " + mount + " from its original");
    createLike(mount, target);
    check(call("mount", mount, target, 0, MS_MOVE), "move " + mount);
  }

  static void unmountTree(Path top) throws IOException {
    check(call("umount2", top, MNT_DETACH), "unmount its sources");
  }

  private static void createLike(Path model, Path path) throws IOException {
    var _ = Files.isDirectory(model) ? Files.createDirectory(path) : Files.createFile(path);
  }

  private static void check(int result, String action) throws IOException {
    if (result < 0) {
      throw new IOException("cannot " + action + " (errno " + -result + ")");
    }
  }

  /** Passes what is no number as text. Gives the result, or minus the errno. */
  private static int call(String function, Object... arguments) {
    try (Arena arena = Arena.ofConfined()) {
      long[] a = new long[5];
      for (int i = 0; i < arguments.length; i++) {
        a[i] =
            arguments[i] instanceof Integer number
                ? number
                : arena.allocateFrom(arguments[i].toString()).address();
      }
      MemorySegment errno = arena.allocate(Linker.Option.captureStateLayout());
      MemorySegment code = Linker.nativeLinker().defaultLookup().findOrThrow(function);
      int result = (int) CALL.invokeExact(code, errno, a[0], a[1], a[2], a[3], a[4]);
      return result < 0 ? -errno.get(JAVA_INT, 0) : result;
    } catch (Throwable failure) {
      throw new IllegalStateException("cannot call " + function, failure);
    }
  }
}
