package dev.davit.hook.standard;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.davit.api.files.Directory;
import dev.davit.api.files.PinnedFolder;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.file.attribute.BasicFileAttributes;

/** Mounts and unmounts memory-backed folders. Both are harmless to repeat. */
final class Tmpfs {
  private static final long NOSUID_NODEV_NOEXEC = 2 | 4 | 8;
  private static final long MNT_DETACH = 2;
  private static final int EPERM = 1;
  private static final int EACCES = 13;
  private static final int EINVAL = 22;
  private static final int ENOSYS = 38;

  private static final Linker LINKER = Linker.nativeLinker();
  private static final MemorySegment MOUNT = LINKER.defaultLookup().findOrThrow("mount");
  private static final MemorySegment UMOUNT = LINKER.defaultLookup().findOrThrow("umount2");

  // Each shape of call costs start-up time. Arguments travel in registers, so one serves both.
  private static final MethodHandle CALL =
      LINKER.downcallHandle(
          FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG),
          Linker.Option.captureCallState("errno"));

  private Tmpfs() {}

  /** Returns false if this process may not mount. */
  static boolean mount(Directory folder, long megabytes) throws IOException {
    try (PinnedFolder target = folder.pin("")) {
      if (target.isMountPoint()) {
        return true;
      }
      String options = "mode=0700,size=" + megabytes + "m";
      int errno = mount(target, options + ",noswap");
      if (errno == EINVAL) { // Linux has noswap from 6.4, and not in a user namespace.
        errno = mount(target, options);
      }
      return switch (errno) {
        case 0 -> true;
        case EPERM, EACCES, ENOSYS -> false;
        default -> throw failure("mount a tmpfs on", folder, errno);
      };
    }
  }

  private static int mount(PinnedFolder target, String options) {
    try (Arena arena = Arena.ofConfined()) {
      long tmpfs = arena.allocateFrom("tmpfs").address();
      long path = arena.allocateFrom(target.path().toString()).address();
      long data = arena.allocateFrom(options).address();
      return call(arena, MOUNT, tmpfs, path, tmpfs, NOSUID_NODEV_NOEXEC, data);
    }
  }

  /** The folder's parent must be a folder. */
  static void unmount(Directory folder) throws IOException {
    while (folder.stat("").filter(BasicFileAttributes::isDirectory).isPresent()) {
      try (PinnedFolder target = folder.pin("");
          Arena arena = Arena.ofConfined()) {
        if (!target.isMountPoint()) {
          return;
        }
        long path = arena.allocateFrom(target.path().toString()).address();
        int errno = call(arena, UMOUNT, path, MNT_DETACH, 0, 0, 0);
        if (errno != 0) {
          throw failure("unmount", folder, errno);
        }
      }
    }
  }

  /** Zero, or the errno. */
  private static int call(
      Arena arena, MemorySegment function, long a, long b, long c, long d, long e) {
    MemorySegment errno = arena.allocate(Linker.Option.captureStateLayout());
    try {
      int result = (int) CALL.invokeExact(function, errno, a, b, c, d, e);
      return result == 0 ? 0 : errno.get(JAVA_INT, 0);
    } catch (Throwable failure) {
      throw new IllegalStateException("cannot call the C library", failure);
    }
  }

  private static IOException failure(String action, Directory folder, int errno) {
    return new IOException("cannot " + action + " " + folder.path() + " (errno " + errno + ")");
  }
}
