package dev.davit.hook.variables;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.extension.TemplateAnswer;
import dev.davit.api.extension.TemplateQuery;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** {@code nomadVar} and its kin. */
record TemplateFunctions(Variables variables, Access access) {
  static final Set<String> NAMES =
      Set.of("nomadVar", "nomadVarExists", "nomadVarList", "nomadVarListSafe");

  private static final Duration LONGEST_WAIT = Duration.ofDays(1);

  TemplateAnswer fetch(TemplateQuery query) throws PluginException, InterruptedException {
    while (true) {
      long seen = variables.records().revision();
      TemplateAnswer answer = answer(query);
      if (!query.previous().equals(Optional.of(answer))) {
        return answer;
      }
      variables.records().awaitBeyond(seen, LONGEST_WAIT);
    }
  }

  private TemplateAnswer answer(TemplateQuery query) throws PluginException {
    Workload reader = Workload.of(query.credentials());
    return switch (query.function()) {
      case "nomadVar" -> one(reader, query, false);
      case "nomadVarExists" -> one(reader, query, true);
      case "nomadVarList" -> list(reader, query, false);
      case "nomadVarListSafe" -> list(reader, query, true);
      default -> throw PluginException.fatal("no such function: " + query.function());
    };
  }

  private TemplateAnswer one(Workload reader, TemplateQuery query, boolean onlyWhether)
      throws PluginException {
    if (query.arguments().size() != 1) {
      throw PluginException.fatal("it takes one path");
    }
    String written = query.arguments().getFirst().strip();
    if (written.isEmpty()) {
      return TemplateAnswer.of(onlyWhether ? false : GoValues.NO_ITEMS);
    }
    Address given = Address.parse(written, reader.namespace());
    Address address = new Address(given.namespace(), given.path().replaceAll("^/+|/+$", ""));
    if (!address.isWellFormed() || !address.namespace().matches("[a-zA-Z0-9-]+")) {
      // Not quoted, since a template may have made it from a secret.
      throw PluginException.fatal("its argument is not PATH or PATH@NAMESPACE");
    }
    String what = "the variable " + name(address, reader);
    if (!access.allows(reader, address)) {
      return TemplateAnswer.missing(what + ", which this task needs a grant to read");
    }
    Optional<Variable> found = variables.get(address);
    if (onlyWhether) {
      return TemplateAnswer.of(found.isPresent());
    }
    return found.isPresent()
        ? TemplateAnswer.of(GoValues.items(found.get()))
        : TemplateAnswer.missing(what);
  }

  private TemplateAnswer list(Workload reader, TemplateQuery query, boolean needsOne)
      throws PluginException {
    if (query.arguments().size() > 1) {
      throw PluginException.fatal("it takes at most one prefix");
    }
    Address prefix = Address.parse(String.join("", query.arguments()), reader.namespace());
    List<Data> found =
        variables.startingWith(prefix).stream()
            .filter(variable -> access.allows(reader, variable.address()))
            .map(GoValues::metadata)
            .toList();
    return found.isEmpty() && needsOne
        ? TemplateAnswer.missing(
            "a variable that starts with \""
                + name(prefix, reader)
                + "\" and that this task may read")
        : TemplateAnswer.of(found);
  }

  private static String name(Address address, Workload reader) {
    return address.path()
        + (address.namespace().equals(reader.namespace()) ? "" : "@" + address.namespace());
  }
}
