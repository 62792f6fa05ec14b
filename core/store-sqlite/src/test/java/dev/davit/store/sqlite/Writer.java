package dev.davit.store.sqlite;

import dev.davit.store.LocalDatabase;
import dev.davit.store.StoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;

/** A process that writes pairs of keys, for tests that kill it or fill its disk. */
final class Writer {
  static final String FILE = "test.db";

  private Writer() {}

  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[1]);
    if (arguments[0].equals("fill")) {
      fill(folder);
      return;
    }
    try (LocalDatabase database = new SqliteDatabases(folder).open(FILE)) {
      for (int i = 0; !System.out.checkError(); i++) {
        writePair(database, i);
        System.out.println(i);
      }
    }
  }

  private static void fill(Path folder) throws IOException {
    Path ballast = Files.write(folder.resolve("ballast"), new byte[700_000]);
    int written = 0;
    try (LocalDatabase database = new SqliteDatabases(folder).open(FILE)) {
      for (int refusals = 0; refusals < 2; ) {
        try {
          writePair(database, written);
          written++;
        } catch (StoreException e) {
          refusals++;
          System.out.println(e.getMessage());
        }
      }
      Files.delete(ballast);
      writePair(database, written + 1);
    }
    try (LocalDatabase database = new SqliteDatabases(folder).open(FILE)) {
      System.out.println("lost or extra: " + (database.load().size() - 2 * (written + 1)));
    }
  }

  private static void writePair(LocalDatabase database, int number) {
    database.write(Map.of("a" + number, new byte[9000], "b" + number, new byte[9000]), Set.of());
  }
}
