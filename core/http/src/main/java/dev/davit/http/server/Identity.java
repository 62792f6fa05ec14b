package dev.davit.http.server;

import dev.davit.api.http.Caller;
import dev.davit.api.http.Role;
import java.util.Set;

/**
 * A caller.
 *
 * @param accessor the public id of its token; empty if it has none that is in the store
 */
public record Identity(String name, String accessor, Role role, Set<String> namespaces)
    implements Caller {
  static final Identity NOBODY = new Identity("anonymous", "", Role.PUBLIC, Set.of());
  public static final Identity OWNER = new Identity("admin.token", "", Role.ADMIN, Set.of());
}
