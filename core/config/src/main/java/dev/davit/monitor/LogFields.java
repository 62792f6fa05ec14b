package dev.davit.monitor;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Whom a thread works for, as its lines of a JSON log say. Whatever does not apply is empty.
 *
 * @param bundle its symbolic name, a space and its version
 */
public record LogFields(
    String namespace, String job, String allocation, String task, String bundle) {
  public static final LogFields NONE = new LogFields("", "", "", "", "");

  private static final ThreadLocal<@Nullable LogFields> CURRENT = new ThreadLocal<>();

  /** Closing it brings the earlier fields back. */
  public interface InUse extends AutoCloseable {
    @Override
    void close();
  }

  public static LogFields current() {
    return Objects.requireNonNullElse(CURRENT.get(), NONE);
  }

  /** Makes them this thread's. */
  public InUse use() {
    LogFields earlier = CURRENT.get();
    CURRENT.set(this);
    return () -> CURRENT.set(earlier);
  }

  public LogFields withTask(String name) {
    return new LogFields(namespace, job, allocation, name, bundle);
  }

  public LogFields withBundle(String nameAndVersion) {
    return new LogFields(namespace, job, allocation, task, nameAndVersion);
  }
}
