package dev.davit.api.http;

import java.util.Set;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Who sent a request. With tokens off, everyone is an admin.
 *
 * <p>Immutable, so any thread may use it without blocking. It holds for one request.
 */
@ProviderType
public interface Caller {
  /** For logs: the token's name or accessor, never its secret. */
  String name();

  Role role();

  /** The namespaces that it is limited to; empty if it is not limited. */
  Set<String> namespaces();

  default boolean mayUse(String namespace) {
    return namespaces().isEmpty() || namespaces().contains(namespace);
  }
}
