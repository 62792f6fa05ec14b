package dev.davit.store.sqlite;

import dev.davit.store.contract.KeyValueContract;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class SqliteStoreTest extends KeyValueContract<SqliteStore> {
  @TempDir Path folder;

  @Override
  protected SqliteStore open() {
    return new SqliteStore(folder);
  }
}
