package dev.davit.store.sqlite;

import dev.davit.store.StoreException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.sqlite.JDBC;

/** An open, locked and durable SQLite file with its tables. For one thread at a time. */
final class SqliteFile {
  private static final int FORMAT = 1;
  private static final Set<PosixFilePermission> OWNER_ONLY =
      PosixFilePermissions.fromString("rw-------");

  private static final int SQLITE_BUSY = 5;
  private static final int SQLITE_CORRUPT = 11;
  private static final int SQLITE_FULL = 13;
  private static final int SQLITE_NOTADB = 26;

  private final Path path;
  private final Connection connection;
  private final Map<String, PreparedStatement> statements = new HashMap<>();

  /** Some use of the connection. */
  interface Work<T> {
    T run() throws SQLException;
  }

  private SqliteFile(Path path, Connection connection) {
    this.path = path;
    this.connection = connection;
  }

  static SqliteFile open(Path path) {
    SqliteFile file = new SqliteFile(path, connect(path));
    try {
      file.prepare();
      return file;
    } catch (SQLException e) {
      file.close();
      throw failure("open", path, e);
    } catch (StoreException e) {
      file.close();
      throw e;
    }
  }

  /** The first column of a query's first row; zero if it has none. */
  static long number(PreparedStatement query) throws SQLException {
    try (ResultSet rows = query.executeQuery()) {
      return rows.next() ? rows.getLong(1) : 0;
    }
  }

  /** A statement that stays prepared. */
  PreparedStatement statement(String sql) throws SQLException {
    PreparedStatement statement = statements.get(sql);
    if (statement == null) {
      statement = connection.prepareStatement(sql);
      statements.put(sql, statement);
    }
    return statement;
  }

  <T> T read(Work<T> work) {
    try {
      return work.run();
    } catch (SQLException e) {
      forgetStatements(e);
      throw failure("read", path, e);
    }
  }

  /** Does the work in a transaction, and returns once that is on disk. */
  <T> T write(Work<T> work) {
    try {
      statement("BEGIN IMMEDIATE").execute();
      T result = work.run();
      statement("COMMIT").execute();
      return result;
    } catch (SQLException e) {
      rollBack(e);
      throw failure("write to", path, e);
    } catch (RuntimeException | Error e) {
      rollBack(e);
      throw e;
    }
  }

  void close() {
    try {
      statements.clear();
      connection.close();
    } catch (SQLException e) {
      throw failure("close", path, e);
    }
  }

  private static Connection connect(Path path) {
    try {
      keepPrivate(path);
      Properties settings = new Properties();
      settings.setProperty("busy_timeout", "500");
      settings.setProperty("jdbc.get_generated_keys", "false");
      // As a URI, in which no character of the path can be taken for an option.
      return JDBC.createConnection("jdbc:sqlite:" + path.toUri().toASCIIString(), settings);
    } catch (IOException e) {
      throw new StoreException("cannot open " + path + ": " + e, e);
    } catch (SQLException e) {
      throw failure("open", path, e);
    }
  }

  /** SQLite gives its log the mode of the file. */
  private static void keepPrivate(Path path) throws IOException {
    Files.createDirectories(
        path.toAbsolutePath().resolveSibling(""),
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    try {
      Files.createFile(path, PosixFilePermissions.asFileAttribute(OWNER_ONLY));
    } catch (FileAlreadyExistsException _) {
      Files.setPosixFilePermissions(path, OWNER_ONLY);
    }
  }

  private void prepare() throws SQLException {
    // The lock keeps a second agent out, and saves the shared memory that WAL otherwise needs.
    execute("PRAGMA locking_mode = EXCLUSIVE");
    long format = number(statement("PRAGMA user_version"));
    if (format > FORMAT) {
      throw new StoreException(
          "%s has format %d, but this Davit reads only up to %d: use a newer Davit"
              .formatted(path, format, FORMAT),
          null);
    }
    execute("PRAGMA journal_mode = WAL");
    execute("PRAGMA synchronous = FULL");
    execute("PRAGMA temp_store = MEMORY");
    execute("BEGIN EXCLUSIVE");
    if (format == 0) {
      execute(
          """
          CREATE TABLE entries (key TEXT PRIMARY KEY NOT NULL,
            created INTEGER NOT NULL, modified INTEGER NOT NULL, value BLOB NOT NULL)
          """);
      execute("CREATE TABLE revision (last INTEGER NOT NULL)");
      execute("INSERT INTO revision VALUES (1)");
      execute("PRAGMA user_version = " + FORMAT);
    }
    execute("COMMIT");
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private void rollBack(Throwable failure) {
    forgetStatements(failure);
    try {
      execute("ROLLBACK");
    } catch (SQLException e) {
      // After some failures, a full disk among them, SQLite has rolled back by itself.
      failure.addSuppressed(e);
    }
  }

  /** The driver cannot run a statement again once it has failed. */
  private void forgetStatements(Throwable failure) {
    for (PreparedStatement statement : statements.values()) {
      try {
        statement.close();
      } catch (SQLException e) {
        failure.addSuppressed(e);
      }
    }
    statements.clear();
  }

  private static StoreException failure(String action, Path path, SQLException cause) {
    String why =
        switch (cause.getErrorCode()) {
          case SQLITE_BUSY -> "it is in use; is another agent running on this data directory?";
          case SQLITE_FULL -> "the disk is full";
          case SQLITE_CORRUPT, SQLITE_NOTADB -> "it is damaged";
          default -> String.valueOf(cause.getMessage());
        };
    return new StoreException("cannot " + action + " " + path + ": " + why, cause);
  }
}
