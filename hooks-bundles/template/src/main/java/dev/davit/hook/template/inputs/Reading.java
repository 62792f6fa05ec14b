package dev.davit.hook.template.inputs;

import dev.davit.api.PluginException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How an input stands. */
public sealed interface Reading {
  record Found(@Nullable Object value) implements Reading {}

  /** It is known not to exist. */
  record Missing(String what) implements Reading {}

  /** The first answer is on its way. */
  record Asked() implements Reading {}

  /** There is no answer for now, and the question is being repeated. */
  record Delayed(String why) implements Reading {}

  record Refused(String why) implements Reading {}

  static Reading of(PluginException failure) {
    String why = String.valueOf(failure.getMessage());
    return failure.isRecoverable() ? new Delayed(why) : new Refused(why);
  }

  /** Differs whenever a template would see a difference. Empty while that cannot be told. */
  default Optional<String> fingerprint() {
    return switch (this) {
      case Found found -> Optional.of(Fingerprint.of(found.value()));
      case Missing _ -> Optional.of("missing");
      case Refused _ -> Optional.of("refused");
      case Asked _, Delayed _ -> Optional.empty();
    };
  }
}
