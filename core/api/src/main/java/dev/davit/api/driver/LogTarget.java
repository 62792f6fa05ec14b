package dev.davit.api.driver;

import dev.davit.api.data.Data;
import dev.davit.api.data.SharedKey;
import dev.davit.api.data.View;

/**
 * Where a task's output goes: {@code PREFIX.stdout.N} and {@code PREFIX.stderr.N}, with N counting
 * up from 0 and continuing across restarts. Without a target, output is discarded. A {@linkplain
 * View plain value}.
 */
public final class LogTarget extends View {
  public static final SharedKey<LogTarget> KEY = SharedKey.of("logs", LogTarget::new);

  public LogTarget(Data data) {
    super(data);
  }

  public static LogTarget of(String folder, String prefix, int maxFiles, long maxFileBytes) {
    return new LogTarget(
        Data.builder()
            .put("folder", folder)
            .put("prefix", prefix)
            .put("max_files", maxFiles)
            .put("max_file_bytes", maxFileBytes)
            .build());
  }

  /** Relative to the allocation's directory. Tasks can write there, so follow no link in it. */
  public String folder() {
    return data().text("folder");
  }

  public String prefix() {
    return data().text("prefix");
  }

  /** How many files of each stream to keep. */
  public int maxFiles() {
    return (int) data().number("max_files");
  }

  public long maxFileBytes() {
    return data().number("max_file_bytes");
  }
}
