package dev.davit.api.data;

import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/** A typed reading of some {@link Data}. Two views of one class are equal when their data is. */
@ConsumerType
public abstract class View {
  private final Data data;

  protected View(Data data) {
    this.data = data;
  }

  /** Everything behind this view, including what it has no method for. */
  public final Data data() {
    return data;
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof View view
        && view.getClass().isInstance(this)
        && getClass().isInstance(view)
        && data.equals(view.data);
  }

  @Override
  public final int hashCode() {
    return data.hashCode();
  }

  @Override
  public final String toString() {
    return getClass().getSimpleName() + data;
  }
}
