package dev.davit.hook.consul.template;

import dev.davit.hook.consul.client.Call;
import dev.davit.hook.consul.client.Scope;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A function's argument: {@code NAME?QUERY@DATACENTER~NEAR}, of which each part is optional. */
record Selector(String name, Map<String, String> query, String datacenter, String near) {
  private static final Pattern PLAIN = Pattern.compile("([^?@]*)(?:\\?([^@]*))?(?:@([\\w.-]+))?()");
  private static final Pattern SORTED =
      Pattern.compile("([^?@~]*)(?:\\?([^@~]*))?(?:@([\\w.-]+))?(?:~([\\w.-]+))?");
  private static final List<String> PARAMETERS =
      List.of("ns", "partition", "peer", "sameness-group");

  /** A key may hold a tilde, so that starts a part only where results can be sorted by distance. */
  static Selector parse(String text, boolean sortable) {
    Matcher parts = (sortable ? SORTED : PLAIN).matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "the argument must have the form NAME?QUERY@DATACENTER" + (sortable ? "~NEAR" : ""));
    }
    Map<String, String> query = new TreeMap<>();
    if (parts.group(2) != null) {
      for (String parameter : parts.group(2).split("&", -1)) {
        String[] pair = parameter.split("=", 2);
        if (pair.length < 2 || !PARAMETERS.contains(pair[0])) {
          throw new IllegalArgumentException(
              "a query can set only " + String.join(", ", PARAMETERS));
        }
        query.put(pair[0], pair[1]);
      }
    }
    return new Selector(
        parts.group(1),
        query,
        Objects.requireNonNullElse(parts.group(3), ""),
        Objects.requireNonNullElse(parts.group(4), ""));
  }

  static Selector nameless(String text) {
    Selector selector = parse(text, true);
    if (!selector.name.isEmpty()) {
      throw new IllegalArgumentException("the argument must start with ?, @ or ~");
    }
    return selector;
  }

  Call apply(String path, Scope scope) {
    Call call = Call.get(path).in(scope).with("dc", datacenter).with("near", near);
    for (Map.Entry<String, String> parameter : query.entrySet()) {
      call = call.with(parameter.getKey(), parameter.getValue());
    }
    return call;
  }
}
