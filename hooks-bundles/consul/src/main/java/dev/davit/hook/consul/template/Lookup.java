package dev.davit.hook.consul.template;

import dev.davit.api.data.Data;
import dev.davit.api.extension.TemplateAnswer;
import dev.davit.hook.consul.client.Call;
import dev.davit.hook.consul.client.Consul;
import dev.davit.hook.consul.client.Scope;
import dev.davit.wire.Http;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a template function asks of Consul, and how it reads the answer. */
record Lookup(Call call, Function<Consul.Found, TemplateAnswer> reading) {
  private static final List<String> STATES =
      List.of("any", "passing", "warning", "critical", "maintenance");

  /**
   * @param localNode for a call of {@code node} that names none
   * @throws IllegalArgumentException with a message for the user. It quotes no argument, since one
   *     may be computed from a secret
   */
  static Lookup of(String function, List<String> arguments, Scope scope, String localNode) {
    String first = arguments.isEmpty() ? "" : arguments.getFirst();
    return switch (function) {
      case "key", "keyExists", "keyOrDefault" -> key(function, arguments, scope);
      case "ls", "safeLs", "tree", "safeTree" -> {
        expect(arguments, 1);
        yield pairs(function, Selector.parse(first, false), scope);
      }
      case "service", "connect" -> health(function, String.join("|", arguments), scope);
      case "services" -> {
        Call call = Selector.nameless(String.join("", arguments)).apply("catalog/services", scope);
        yield new Lookup(call, found -> TemplateAnswer.of(GoValues.services(found.object())));
      }
      case "nodes" -> {
        Selector selector = Selector.nameless(String.join("", arguments));
        yield new Lookup(
            selector.apply("catalog/nodes", scope),
            found -> TemplateAnswer.of(GoValues.nodes(found.objects(), selector.near().isEmpty())));
      }
      case "node" -> {
        Selector selector = Selector.parse(String.join("", arguments), false);
        String name = selector.name().isEmpty() ? localNode : selector.name();
        yield new Lookup(
            selector.apply("catalog/node/" + segment(name), scope),
            found -> TemplateAnswer.of(GoValues.catalogNode(found.object())));
      }
      case "datacenters" ->
          new Lookup(
              Call.get("catalog/datacenters"),
              found ->
                  TemplateAnswer.of(
                      Data.EMPTY.with("all", found.value()).texts("all").stream()
                          .sorted()
                          .toList()));
      case "caRoots" -> {
        expect(arguments, 0);
        yield new Lookup(
            Call.get("agent/connect/ca/roots"),
            found -> TemplateAnswer.of(GoValues.roots(found.object())));
      }
      case "caLeaf" -> {
        expect(arguments, 1);
        yield new Lookup(
            Call.get("agent/connect/ca/leaf/" + segment(first)).in(scope),
            found -> TemplateAnswer.of(GoValues.leaf(found.object())));
      }
      default -> throw new IllegalArgumentException("Consul has no such function");
    };
  }

  private static Lookup key(String function, List<String> arguments, Scope scope) {
    int count = function.equals("keyOrDefault") ? 2 : 1;
    expect(arguments, count);
    Selector selector = Selector.parse(arguments.getFirst(), false);
    String key = selector.name().replaceFirst("^/", "");
    if (key.isEmpty()) {
      throw new IllegalArgumentException("the key is empty");
    }
    return new Lookup(
        selector.apply("kv/" + path(key), scope),
        found -> {
          Optional<String> value = found.objects().stream().findFirst().map(GoValues::valueOf);
          return switch (function) {
            case "keyExists" -> TemplateAnswer.of(value.isPresent());
            case "keyOrDefault" ->
                TemplateAnswer.of(
                    value.filter(text -> !text.isEmpty()).orElse(arguments.getLast()));
            default ->
                value
                    .map(TemplateAnswer::of)
                    .orElse(TemplateAnswer.missing("the Consul key " + key));
          };
        });
  }

  private static Lookup pairs(String function, Selector selector, Scope scope) {
    String prefix = selector.name().replaceFirst("^/", "");
    boolean deep = function.equals("tree") || function.equals("safeTree");
    return new Lookup(
        selector.apply("kv/" + path(prefix), scope).with("recurse", "true"),
        found -> {
          List<Data> pairs = GoValues.pairs(found.objects(), prefix, deep);
          return pairs.isEmpty() && function.startsWith("safe")
              ? TemplateAnswer.missing("Consul keys under " + prefix)
              : TemplateAnswer.of(pairs);
        });
  }

  private static Lookup health(String function, String text, Scope scope) {
    String[] parts = text.split("\\|", 2);
    List<String> states =
        parts.length < 2 || parts[1].isBlank()
            ? List.of("passing")
            : Stream.of(parts[1].split(",", -1)).map(String::strip).toList();
    if (!STATES.containsAll(states)) {
      throw new IllegalArgumentException("a filter can name only " + String.join(", ", STATES));
    }
    Selector selector = Selector.parse(parts[0], true);
    int dot = selector.name().lastIndexOf('.');
    String name = selector.name().substring(dot + 1);
    return new Lookup(
        selector
            .apply("health/" + function + "/" + segment(name), scope)
            .with("tag", selector.name().substring(0, Math.max(0, dot))),
        found ->
            TemplateAnswer.of(
                GoValues.instances(found.objects(), states, selector.near().isEmpty())));
  }

  private static void expect(List<String> arguments, int count) {
    if (arguments.size() != count) {
      throw new IllegalArgumentException(
          "it takes %d arguments, but has %d".formatted(count, arguments.size()));
    }
  }

  private static String segment(String name) {
    if (name.isEmpty() || name.contains("/")) {
      throw new IllegalArgumentException("a name cannot be empty or hold a slash");
    }
    return path(name);
  }

  private static String path(String key) {
    if (("/" + key + "/").matches("(?s).*/\\.\\.?/.*") || ("/" + key).contains("//")) {
      throw new IllegalArgumentException("no part of a path can be empty, \".\" or \"..\"");
    }
    return Stream.of(key.split("/", -1)).map(Http::encode).collect(Collectors.joining("/"));
  }
}
