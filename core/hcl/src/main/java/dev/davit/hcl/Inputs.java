package dev.davit.hcl;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a file is given from outside.
 *
 * @param variables the {@code -var} flags, by name
 * @param variableFiles the {@code -var-file} files; one that starts with a brace is JSON
 * @param environment of which only {@code NOMAD_VAR_*} counts
 * @param directory against which {@code file} and its kin resolve paths; null turns them off
 */
public record Inputs(
    Map<String, String> variables,
    List<Source> variableFiles,
    Map<String, String> environment,
    @Nullable Path directory) {
  /** No variables, and no access to files. */
  public static final Inputs NONE = new Inputs(Map.of(), List.of(), Map.of(), null);

  public Inputs {
    variables = Map.copyOf(variables);
    variableFiles = List.copyOf(variableFiles);
    environment = Map.copyOf(environment);
  }
}
