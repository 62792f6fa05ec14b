package dev.davit.hook.consul.template;

import dev.davit.api.PluginException;
import dev.davit.api.extension.TemplateAnswer;
import dev.davit.api.extension.TemplateQuery;
import dev.davit.hook.consul.client.Call;
import dev.davit.hook.consul.client.Consul;
import dev.davit.hook.consul.client.ConsulException;
import dev.davit.hook.consul.client.Scope;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/** Answers a template's call, and then waits for the answer to change. */
public record Functions(Consul consul) {
  public static final Set<String> NAMES =
      Set.of(
          "key",
          "keyExists",
          "keyOrDefault",
          "ls",
          "safeLs",
          "tree",
          "safeTree",
          "service",
          "services",
          "connect",
          "node",
          "nodes",
          "datacenters",
          "caRoots",
          "caLeaf");

  /** Keeps a busy index from making a busy loop. */
  private static final Duration PAUSE = Duration.ofMillis(100);

  /** For the answers that have no index to wait on. */
  private static final Duration POLL = Duration.ofSeconds(15);

  /** No index is saved: one from before Consul lost its data would never be reached. */
  public TemplateAnswer fetch(TemplateQuery query) throws PluginException, InterruptedException {
    try {
      Lookup lookup =
          Lookup.of(
              query.function(),
              query.arguments(),
              Scope.read(query.credentials()),
              localNode(query));
      Consul.Found found = consul.send(lookup.call());
      TemplateAnswer answer = lookup.reading().apply(found);
      while (query.previous().equals(Optional.of(answer))) {
        found = consul.await(lookup.call(), found.index());
        answer = lookup.reading().apply(found);
        if (query.previous().equals(Optional.of(answer))) {
          Thread.sleep(found.index() == 0 ? POLL : PAUSE);
        }
      }
      return answer;
    } catch (ConsulException failure) {
      throw failure.recoverable();
    } catch (IllegalArgumentException mistake) {
      throw PluginException.fatal(String.valueOf(mistake.getMessage()));
    }
  }

  private String localNode(TemplateQuery query) throws ConsulException, InterruptedException {
    boolean asked =
        query.function().equals("node")
            && Selector.parse(String.join("", query.arguments()), false).name().isEmpty();
    return asked
        ? consul.send(Call.get("agent/self")).object().block("Config").text("NodeName")
        : "";
  }
}
