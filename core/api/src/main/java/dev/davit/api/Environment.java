package dev.davit.api;

import java.util.Map;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A task's variables at one moment. Immutable.
 *
 * <p>Any thread may use it, without blocking. It is not saved: ask the context for a new one.
 */
@ProviderType
public interface Environment {
  Map<String, String> variables();

  /**
   * Replaces <code>${NAME}</code> for variables and for {@code node.*}, {@code attr.*} and {@code
   * meta.*}. An unknown reference stays as it is.
   */
  String interpolate(String text);
}
