package dev.davit.lifecycle.node;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.davit.config.Retention;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;

/** How full a file system is, in percent, as {@code df} counts. The JDK does not tell of inodes. */
record DiskUsage(double space, double inodes) {
  // The positions of 64-bit words in struct statvfs.
  private static final int BLOCKS = 2;
  private static final int FREE_BLOCKS = 3;
  private static final int AVAILABLE_BLOCKS = 4;
  private static final int INODES = 5;
  private static final int FREE_INODES = 6;
  private static final int WORDS = 32;

  private static final MethodHandle STATVFS =
      Linker.nativeLinker()
          .downcallHandle(
              Linker.nativeLinker().defaultLookup().findOrThrow("statvfs"),
              FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS));

  static DiskUsage of(Path folder) throws IOException {
    long[] words = statvfs(folder);
    long used = words[BLOCKS] - words[FREE_BLOCKS];
    return new DiskUsage(
        percent(used, used + words[AVAILABLE_BLOCKS]),
        percent(words[INODES] - words[FREE_INODES], words[INODES]));
  }

  boolean exceeds(Retention.Disk limits) {
    return space > limits.spacePercent() || inodes > limits.inodePercent();
  }

  private static long[] statvfs(Path folder) throws IOException {
    int result;
    long[] words;
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment answer = arena.allocate(JAVA_LONG, WORDS);
      result = (int) STATVFS.invokeExact(arena.allocateFrom(folder.toString()), answer);
      words = answer.toArray(JAVA_LONG);
    } catch (Throwable e) {
      throw new IllegalStateException("cannot call the C library", e);
    }
    if (result != 0) {
      throw new IOException("cannot tell how full the file system of " + folder + " is");
    }
    return words;
  }

  /** Some file systems have no fixed number of inodes, and report none. */
  private static double percent(long part, long whole) {
    return whole <= 0 ? 0 : 100.0 * part / whole;
  }
}
