package dev.davit.testkit;

import dev.davit.api.Environment;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Variables alone, without the node's values. */
record FakeEnvironment(Map<String, String> variables) implements Environment {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{([^}]+)}");

  FakeEnvironment {
    variables = Collections.unmodifiableMap(new LinkedHashMap<>(variables));
  }

  @Override
  public String interpolate(String text) {
    return REFERENCE
        .matcher(text)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(variables.getOrDefault(found.group(1), found.group())));
  }
}
