package dev.davit.hook.template.engine.functions;

import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a rendering gets from outside. */
public interface Host {
  /** An environment variable. */
  Optional<String> variable(String name);

  Instant now();

  /** A function that the engine does not have. */
  @Nullable Builtin function(String name);
}
