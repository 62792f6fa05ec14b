package dev.davit.http.wire;

import dev.davit.api.data.Data;
import dev.davit.api.http.Caller;
import dev.davit.api.http.Role;
import dev.davit.api.job.Job;
import dev.davit.store.JobVersion;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Hides, from a caller who may only read, the parts of a job in which people write secrets. */
public final class Secrets {
  private static final String HIDDEN = "<redacted>";

  /** Wherever they stand in a job, these hold what is handed to a task or to a server. */
  private static final Set<String> PARTS =
      Set.of(
          "args",
          "body",
          "config",
          "data",
          "env",
          "header",
          "headers",
          "mount_flags",
          "options",
          "policy");

  private static final String HOOK_SETTING = "davit.hook.";

  private Secrets() {}

  public static JobVersion shownTo(Caller caller, JobVersion version) {
    if (caller.role().includes(Role.SUBMIT)) {
      return version;
    }
    Job job = version.job();
    Data shown = hideIn(job.data(), "").with("payload", null);
    if (job.isDispatched() && job.data().has("meta")) {
      shown = shown.with("meta", hide(job.data().get("meta")));
    }
    return new JobVersion(
        new Job(shown),
        version.version(),
        version.submitted(),
        version.stopped(),
        version.stable(),
        version.neededHooks());
  }

  private static Data hideIn(Data block, String kind) {
    Data.Builder shown = Data.builder();
    for (String key : block.keys()) {
      Object value = block.get(key);
      boolean secret =
          kind.equals("meta")
              ? key.startsWith(HOOK_SETTING)
              : (PARTS.contains(key) && !(value instanceof Boolean))
                  || (kind.equals("artifact") && key.equals("source"));
      shown.put(key, secret ? hide(value) : descend(value, key));
    }
    return shown.build();
  }

  private static @Nullable Object descend(@Nullable Object value, String kind) {
    return switch (value) {
      case Data block -> hideIn(block, kind);
      case List<?> items -> items.stream().map(item -> descend(item, kind)).toList();
      case null, default -> value;
    };
  }

  /** Keeps names and structure, so that a reader still sees what is set. */
  private static @Nullable Object hide(@Nullable Object value) {
    return switch (value) {
      case Data block -> {
        Data.Builder hidden = Data.builder();
        block.keys().forEach(key -> hidden.put(key, hide(block.get(key))));
        yield hidden.build();
      }
      case List<?> items -> items.stream().map(Secrets::hide).toList();
      case null -> null;
      default -> value.equals("") ? "" : HIDDEN;
    };
  }
}
