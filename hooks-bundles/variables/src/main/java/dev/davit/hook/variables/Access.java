package dev.davit.hook.variables;

import dev.davit.api.data.Data;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which variables a task may read: its own, and those that the operator grants. */
record Access(List<Data> grants) {
  boolean allows(Workload reader, Address address) {
    return reader.owns(address)
        || grants.stream()
            .filter(grant -> isFor(grant, reader))
            .flatMap(grant -> grant.texts("paths").stream())
            .map(pattern -> Address.parse(pattern, reader.namespace()))
            .anyMatch(
                pattern ->
                    matches(pattern.namespace(), address.namespace())
                        && matches(pattern.path(), address.path()));
  }

  private static boolean isFor(Data grant, Workload reader) {
    return matches(grant.text("namespace"), reader.namespace())
        && matches(grant.text("job"), reader.job())
        && matches(grant.text("group"), reader.group())
        && matches(grant.text("task"), reader.task());
  }

  /** A star stands for any text, slashes included. */
  private static boolean matches(String pattern, String text) {
    return text.matches(
        Stream.of(pattern.split("\\*", -1)).map(Pattern::quote).collect(Collectors.joining(".*")));
  }
}
