package dev.davit.api.data;

import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A typed reading of some {@link Data}. Two views of one class are equal when their data is.
 *
 * <p>A view is a plain value. It is immutable, any thread may use it, and none of its methods
 * blocks. One of the API's outlives any swap in memory. To keep one through a restart, or one of a
 * plugin's own class through a swap, save its {@link #data} and give that to its constructor.
 */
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
