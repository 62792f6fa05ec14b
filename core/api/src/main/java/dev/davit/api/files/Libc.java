package dev.davit.api.files;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** The two calls that the JDK lacks: opening a path without opening its file, and closing that. */
final class Libc {
  private static final boolean ARM = "aarch64".equals(System.getProperty("os.arch"));
  static final int O_DIRECTORY = ARM ? 0x4000 : 0x10000;
  static final int O_NOFOLLOW = ARM ? 0x8000 : 0x20000;
  private static final int O_CLOEXEC = 0x80000;
  private static final int O_PATH = 0x200000;
  private static final int ENOENT = 2;
  private static final int EACCES = 13;
  private static final int ENOTDIR = 20;
  private static final int ENAMETOOLONG = 36;

  private static final Linker LINKER = Linker.nativeLinker();
  private static final MemorySegment OPEN = LINKER.defaultLookup().findOrThrow("open");
  private static final MemorySegment CLOSE = LINKER.defaultLookup().findOrThrow("close");

  // Each shape of call costs start-up time. Arguments travel in registers, so one serves both.
  private static final MethodHandle CALL =
      LINKER.downcallHandle(
          FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG),
          Linker.Option.captureCallState("errno"));

  private Libc() {}

  /** Opens with {@code O_PATH}, which neither blocks on a pipe nor wakes a device. */
  static int openPath(byte[] path, int flags, Path shown) throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment text = arena.allocate(path.length + 1L);
      MemorySegment.copy(path, 0, text, JAVA_BYTE, 0, path.length);
      int result = call(arena, OPEN, text.address(), flags | O_PATH | O_CLOEXEC);
      if (result < 0) {
        throw failure(-result, shown.toString());
      }
      return result;
    }
  }

  static void close(int descriptor) {
    try (Arena arena = Arena.ofConfined()) {
      call(arena, CLOSE, descriptor, 0);
    }
  }

  /** The function's result, or its negated errno. */
  private static int call(Arena arena, MemorySegment function, long first, long second) {
    MemorySegment errno = arena.allocate(Linker.Option.captureStateLayout());
    try {
      int result = (int) CALL.invokeExact(function, errno, first, second);
      return result < 0 ? -errno.get(JAVA_INT, 0) : result;
    } catch (Throwable e) {
      throw new IllegalStateException("cannot call the C library", e);
    }
  }

  private static IOException failure(int errno, String file) {
    return switch (errno) {
      case ENOENT -> new NoSuchFileException(file, null, "no such file or folder");
      case EACCES -> new AccessDeniedException(file, null, "permission denied");
      case ENOTDIR -> new FileSystemException(file, null, "not a folder (links are not followed)");
      case ENAMETOOLONG -> new FileSystemException(file, null, "name too long");
      default -> new FileSystemException(file, null, "cannot be opened (errno " + errno + ")");
    };
  }
}
