package dev.davit.lifecycle.runner;

import dev.davit.api.Environment;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A task's variables, and the replacing of <code>${...}</code> with them. */
final class TaskEnvironment implements Environment {
  private static final int MOST_GROWTH = 4 << 20;
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{([^{}]+)}");
  private static final Pattern REFERENCE_OR_ESCAPE =
      Pattern.compile("\\$\\{([^{}]*)}|\\$\\$\\{|%%\\{");
  private static final Pattern INDEXED = Pattern.compile("\\[\"([^\"]*)\"]");
  private static final Pattern UNSAFE_IN_NAME = Pattern.compile("[^\\w.]");
  private static final List<String> NAMED_BY_USERS =
      List.of("NOMAD_META_", "NOMAD_PORT_", "NOMAD_IP", "NOMAD_ADDR_", "NOMAD_HOST_PORT_");

  private final Map<String, String> values;
  private final Function<String, Optional<String>> nodeValues;
  private int growth;

  private TaskEnvironment(
      Map<String, String> values, Function<String, Optional<String>> nodeValues) {
    this.values = values;
    this.nodeValues = nodeValues;
  }

  /**
   * Later sources override earlier ones. The job's own text is interpolated; what hooks give is
   * not, since it may be a secret that only looks like a reference.
   *
   * @throws IllegalArgumentException if references blow the text up beyond reason
   */
  static TaskEnvironment of(
      Map<String, String> base,
      Map<String, String> written,
      Map<String, String> fromHooks,
      Function<String, Optional<String>> nodeValues) {
    Map<String, String> known = new HashMap<>(base);
    known.putAll(fromHooks);
    TaskEnvironment plain = new TaskEnvironment(Map.copyOf(known), nodeValues);
    base.forEach(
        (name, value) -> {
          if (name.startsWith("NOMAD_META_")) {
            known.put(name, plain.interpolate(value));
          }
        });
    TaskEnvironment outer = new TaskEnvironment(known, nodeValues);
    Map<String, String> values = new HashMap<>(known);
    written.forEach(
        (name, text) ->
            values.put(name, outer.replace(text, other -> outer.sibling(name, other, written))));
    values.putAll(fromHooks);
    return new TaskEnvironment(values, nodeValues);
  }

  /** One variable of an env block may use another, and {@code PATH = "${PATH}:x"} the outer one. */
  private Optional<String> sibling(String self, String name, Map<String, String> written) {
    String text = name.equals(self) ? null : written.get(name);
    return text == null ? lookUp(name) : Optional.of(replace(text, this::lookUp));
  }

  @Override
  public Map<String, String> variables() {
    Map<String, String> variables = new TreeMap<>();
    values.forEach((name, value) -> variables.put(exported(name), value));
    return Collections.unmodifiableMap(variables);
  }

  private static String exported(String name) {
    return NAMED_BY_USERS.stream().anyMatch(name::startsWith)
        ? UNSAFE_IN_NAME.matcher(name).replaceAll("_")
        : name;
  }

  @Override
  public String interpolate(String text) {
    return new TaskEnvironment(values, nodeValues).replace(text, this::lookUp);
  }

  /**
   * For a driver's config, where an unknown reference is an error: left to a shell, a mistyped name
   * would silently become nothing.
   */
  String interpolateStrictly(String text) {
    return expand(
        text,
        REFERENCE_OR_ESCAPE,
        match ->
            match.group(1) == null
                ? match.group().substring(1)
                : lookUp(match.group(1)).orElseThrow(() -> unknown(match.group())));
  }

  private static IllegalArgumentException unknown(String reference) {
    return new IllegalArgumentException(
        "the config refers to %s, which is not set. To pass it on as it is, write $$%s in the job"
            .formatted(reference, reference));
  }

  private String replace(String text, Function<String, Optional<String>> lookUp) {
    return expand(text, REFERENCE, match -> lookUp.apply(match.group(1)).orElse(match.group()));
  }

  private String expand(String text, Pattern pattern, Function<MatchResult, String> replacement) {
    return pattern
        .matcher(text)
        .replaceAll(
            match -> {
              String value = replacement.apply(match);
              growth += value.length();
              if (growth > MOST_GROWTH) {
                throw new IllegalArgumentException("references expand to more than 4 MiB of text");
              }
              return Matcher.quoteReplacement(value);
            });
  }

  private Optional<String> lookUp(String reference) {
    String name = INDEXED.matcher(reference.strip()).replaceAll(".$1");
    String variable = name.startsWith("env.") ? name.substring("env.".length()) : name;
    return Optional.ofNullable(values.get(variable))
        .or(() -> nodeValues.apply(name))
        .or(() -> Optional.ofNullable(variables().get(variable)));
  }
}
