package dev.davit.api.driver;

import dev.davit.api.data.Data;
import org.osgi.annotation.versioning.ProviderType;

/** One start of a task. */
@ProviderType
public interface Attempt {
  /** A UUID, by which alone the driver must be able to find the task. */
  String id();

  /** What {@link Driver#launch} or {@link Driver#recover} last gave; empty before that. */
  Data handle();
}
