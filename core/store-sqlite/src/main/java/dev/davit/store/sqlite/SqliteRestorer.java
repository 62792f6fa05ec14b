package dev.davit.store.sqlite;

import dev.davit.config.AgentConfig;
import dev.davit.config.Restorer;
import dev.davit.store.ClusterMark;
import dev.davit.store.KeyFile;
import dev.davit.store.Snapshot;
import dev.davit.store.StoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Makes {@code store.db} from a snapshot, whole or not at all. */
@Component
public final class SqliteRestorer implements Restorer {
  @Override
  public int restore(Path file, AgentConfig config) {
    Path dataDir = config.dataDir();
    Path target = dataDir.resolve("store.db");
    if (Files.exists(target)) {
      throw new StoreException(
          "this node has records already, which a restore never overwrites: move %s* away first"
              .formatted(target),
          null);
    }
    Snapshot snapshot = Snapshot.read(file);
    snapshot.requireKey(KeyFile.ofCluster(dataDir));
    try {
      Path id = dataDir.resolve("node-id");
      snapshot.markNodesDownExcept(
          Files.exists(id) ? Files.readString(id).strip() : "", Instant.now());
      // A log that outlived its database would be replayed into the new one.
      for (String left : List.of("restore.db", "restore.db-wal", "store.db-wal")) {
        Files.deleteIfExists(dataDir.resolve(left));
      }
      int count;
      try (Database draft = new Database(dataDir.resolve("restore.db"))) {
        count = snapshot.copyTo(draft);
      }
      Files.move(dataDir.resolve("restore.db"), target, StandardCopyOption.ATOMIC_MOVE);
      Files.deleteIfExists(ClusterMark.file(dataDir));
      return count;
    } catch (IOException e) {
      throw new StoreException("cannot restore to " + target + ": " + e, e);
    }
  }
}
