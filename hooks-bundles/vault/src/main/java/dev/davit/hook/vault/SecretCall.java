package dev.davit.hook.vault;

import dev.davit.api.PluginException;
import dev.davit.api.extension.TemplateQuery;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A template's call. Complaints quote no argument, since a template may have made it from a secret.
 *
 * @param parameters those after a {@code ?} in the path
 * @param fields the {@code key=value} arguments
 */
record SecretCall(
    String function, String path, Map<String, String> parameters, Map<String, String> fields) {
  static final String SECRET = "secret";
  static final String LIST = "secrets";
  static final String CERTIFICATE = "pkiCert";
  static final Set<String> FUNCTIONS = Set.of(SECRET, LIST, CERTIFICATE);

  static SecretCall of(TemplateQuery query) throws PluginException {
    List<String> arguments = query.arguments();
    if (query.function().equals(LIST) && arguments.size() != 1) {
      throw PluginException.fatal("it takes one path");
    }
    String[] target = (arguments.isEmpty() ? "" : arguments.getFirst()).strip().split("\\?", 2);
    return new SecretCall(
        query.function(),
        target[0].replaceAll("^/+|/+$", ""),
        pairs(
            target.length == 1 ? List.of() : List.of(target[1].split("&", -1)),
            "what follows \"?\" in the path"),
        pairs(arguments.stream().skip(1).toList(), "each argument after the path"));
  }

  private static Map<String, String> pairs(List<String> written, String what)
      throws PluginException {
    Map<String, String> pairs = new LinkedHashMap<>();
    for (String pair : written) {
      int equals = pair.indexOf('=');
      if (equals > 0) {
        pairs.put(pair.substring(0, equals).strip(), pair.substring(equals + 1).strip());
      } else if (!pair.isEmpty()) {
        throw PluginException.fatal(what + " must be KEY=VALUE");
      }
    }
    return pairs;
  }

  boolean lists() {
    return function.equals(LIST);
  }

  boolean wantsCertificate() {
    return function.equals(CERTIFICATE);
  }

  boolean writes() {
    return wantsCertificate() || !fields.isEmpty();
  }
}
