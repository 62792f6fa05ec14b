package dev.davit.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * An empty file in the data folder of a node that has joined a cluster. It keeps the node from
 * starting on an empty store by mistake, which would end its tasks.
 */
public final class ClusterMark {
  private ClusterMark() {}

  public static Path file(Path dataDir) {
    return dataDir.resolve("in-cluster");
  }

  public static boolean isIn(Path dataDir) {
    return Files.exists(file(dataDir));
  }

  public static void putIn(Path dataDir) {
    try {
      Files.write(file(dataDir), new byte[0]);
    } catch (IOException e) {
      throw new StoreException("cannot write " + file(dataDir) + ": " + e, e);
    }
  }
}
