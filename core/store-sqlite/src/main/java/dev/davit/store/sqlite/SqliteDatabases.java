package dev.davit.store.sqlite;

import dev.davit.config.AgentConfig;
import dev.davit.store.LocalDatabase;
import dev.davit.store.LocalDatabases;
import java.nio.file.Path;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Local databases as SQLite files in the data directory. */
@Component
public final class SqliteDatabases implements LocalDatabases {
  private final Path dataDir;

  @Activate
  public SqliteDatabases(@Reference AgentConfig config) {
    this(config.dataDir());
  }

  public SqliteDatabases(Path dataDir) {
    this.dataDir = dataDir;
  }

  @Override
  public LocalDatabase open(String fileName) {
    if (!fileName.matches("\\w[\\w.-]*")) {
      throw new IllegalArgumentException("not a plain file name: " + fileName);
    }
    return new Database(dataDir.resolve(fileName));
  }
}
