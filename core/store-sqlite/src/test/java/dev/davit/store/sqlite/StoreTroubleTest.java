package dev.davit.store.sqlite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.store.Store.Subscription;
import dev.davit.store.StoreException;
import dev.davit.store.Table;
import dev.davit.store.Turn;
import dev.davit.store.internal.MirroredStore;
import dev.davit.store.kv.KeyValueStore;
import java.nio.file.Path;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreTroubleTest {
  private volatile boolean full;

  @Test
  void aFailedWriteIsTroubleUntilTheDiskHasRoomAgain(@TempDir Path folder) throws Exception {
    try (SqliteStore database = new SqliteStore(folder);
        MirroredStore store = new MirroredStore(fillable(database))) {
      assertThat(store.trouble()).isEmpty();
      assertThat(store.state().all(Table.TURNS))
          .as("what a check of a sound store writes")
          .isEmpty();

      full = true;
      assertThatThrownBy(
              () ->
                  store.write(
                      transaction -> {
                        Turn.take(transaction, "any");
                        return true;
                      }))
          .isInstanceOf(StoreException.class);
      store.write(_ -> "nothing to write");
      assertThat(store.trouble()).contains("the store cannot be written");

      full = false;
      assertThat(store.trouble()).isEmpty();
    }
  }

  private KeyValueStore fillable(KeyValueStore database) {
    return new KeyValueStore() {
      @Override
      public OptionalLong commit(
          Map<String, Long> guards, Map<String, byte[]> puts, Set<String> deletes) {
        if (full) {
          throw new StoreException("the disk is full", null);
        }
        return database.commit(guards, puts, deletes);
      }

      @Override
      public Subscription watch(Consumer<Update> listener) {
        return database.watch(listener);
      }
    };
  }
}
