package dev.davit.api.extension;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a {@link TemplateSource} has found. A {@linkplain View plain value}. */
public final class TemplateAnswer extends View {
  public TemplateAnswer(Data data) {
    super(data);
  }

  /** The value is anything that {@link Data} can hold. */
  public static TemplateAnswer of(@Nullable Object value) {
    return new TemplateAnswer(Data.EMPTY.with("value", value));
  }

  /** Nothing yet, so the template waits. The user is told what for: "the variable a/b", say. */
  public static TemplateAnswer missing(String what) {
    return new TemplateAnswer(Data.EMPTY.with("missing", what));
  }

  /** Adds the source's own note of where it stands, such as an index or a lease. */
  public TemplateAnswer withState(Data state) {
    return new TemplateAnswer(data().with("state", state));
  }

  public @Nullable Object value() {
    return data().get("value");
  }

  public Optional<String> whatIsMissing() {
    return Optional.of(data().text("missing")).filter(what -> !what.isEmpty());
  }

  public Data state() {
    return data().block("state");
  }
}
