package dev.davit.hook.consul;

import static dev.davit.hook.consul.Rig.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.extension.TemplateAnswer;
import dev.davit.api.extension.TemplateQuery;
import dev.davit.api.extension.TemplateValue;
import dev.davit.hook.consul.client.Consul;
import dev.davit.hook.consul.client.Scope;
import dev.davit.hook.consul.client.Settings;
import dev.davit.hook.consul.template.Functions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FunctionsTest {
  @RegisterExtension static final Rig RIG = new Rig(false);

  private static Functions functions;

  @BeforeAll
  static void fill() throws Exception {
    functions = new Functions(new Consul(Settings.read(RIG.settings(), Map.of())));
    for (String key : List.of("app/a", "app/sub/b", "app/sub/", "odd/a%20b%23~c")) {
      RIG.consul.must("PUT", "kv/" + key, "é " + key.charAt(key.length() - 1));
    }
    RIG.consul.must("PUT", "kv/empty", "");
    for (String service :
        List.of(
            "'ID': 'w2', 'Name': 'web', 'Tags': ['z', 'v1.2'], 'Port': 2, 'Address': '127.0.0.2'",
            "'ID': 'w1', 'Name': 'web', 'Port': 1, 'Meta': {'k': 'v'}, 'Connect': {'Native': true}",
            "'ID': 'w3', 'Name': 'web', 'Port': 3, 'Check': {'TTL': '1h'}")) {
      RIG.consul.must("PUT", "agent/service/register", "{" + service + "}");
    }
  }

  private static TemplateQuery query(String function, String... arguments) {
    return TemplateQuery.of(function, List.of(arguments), Data.EMPTY);
  }

  private static Object value(String function, String... arguments) throws Exception {
    return functions.fetch(query(function, arguments)).value();
  }

  private static Object field(Object struct, String name) {
    return ((Data) TemplateValue.read((Data) struct).orElseThrow().value()).get(name);
  }

  private static List<Object> each(Object structs, String name) {
    return ((List<?>) structs).stream().map(struct -> field(struct, name)).toList();
  }

  @Test
  void keys() throws Exception {
    assertThat(value("key", "/app/a@dc1")).isEqualTo("é a");
    assertThat(value("key", "odd/a b#~c")).isEqualTo("é c");
    assertThat(value("key", "empty")).isEqualTo("");
    assertThat(functions.fetch(query("key", "no")).whatIsMissing()).contains("the Consul key no");
    assertThat(List.of(value("keyExists", "empty"), value("keyExists", "no")))
        .containsExactly(true, false);
    assertThat(value("keyOrDefault", "no", "d")).isEqualTo("d");
    assertThat(value("keyOrDefault", "app/a", "d")).isEqualTo("é a");
    assertThat(each(value("ls", "app"), "Key")).containsExactly("a");
    assertThat(each(value("tree", "app/"), "Key")).containsExactly("a", "sub/b");
    assertThat(each(value("safeTree", "app/sub"), "Path")).containsExactly("app/sub/b");
    assertThat(value("ls", "no")).isEqualTo(List.of());
    assertThat(functions.fetch(query("safeLs", "no")).whatIsMissing()).isPresent();
  }

  @Test
  void servicesAndNodes() throws Exception {
    assertThat(each(value("service", "web"), "Address")).containsExactly("127.0.0.1", "127.0.0.2");
    assertThat(each(value("service", "v1.2.web@dc1~_agent"), "Tags"))
        .containsExactly(List.of("v1.2", "z"));
    assertThat(each(value("service", "web|any"), "Status"))
        .containsExactly("passing", "passing", "critical");
    assertThat(each(value("service", "web", "warning, critical"), "ID")).containsExactly("w3");
    assertThat(value("service", "nothing")).isEqualTo(List.of());
    assertThat(each(value("connect", "web"), "ID")).containsExactly("w1");
    assertThat(each(value("services"), "Name")).containsExactly("consul", "web");
    assertThat(each(value("nodes", "@dc1"), "Node")).containsExactly("one");
    assertThat(field(field(value("node"), "Node"), "Node")).isEqualTo("one");
    assertThat(each(field(value("node", "one"), "Services"), "ID"))
        .containsExactly("consul", "w1", "w2", "w3");
    assertThat(field(value("node", "nothing"), "Node")).isEqualTo(TemplateValue.NIL.data());
    assertThat(value("datacenters")).isEqualTo(List.of("dc1"));
  }

  @Test
  void certificates() throws Exception {
    assertThat(each(value("caRoots"), "RootCertPEM"))
        .singleElement()
        .asString()
        .contains("BEGIN CERTIFICATE");
    Object leaf = value("caLeaf", "web");
    assertThat(field(leaf, "ServiceURI")).asString().endsWith("/svc/web");
    assertThat(field(leaf, "PrivateKeyPEM")).asString().contains("PRIVATE KEY");
  }

  @Test
  void aWatchBlocksUntilItsAnswerChanges() throws Exception {
    TemplateQuery query = TemplateQuery.of("key", List.of("later"), new Scope("team", "").data());
    TemplateAnswer missing = functions.fetch(query);
    FutureTask<TemplateAnswer> next = new FutureTask<>(() -> functions.fetch(query.after(missing)));
    Thread.startVirtualThread(next);
    patiently()
        .until(
            () ->
                RIG.calls.stream()
                    .anyMatch(call -> call.matches("GET kv/later.index=.*ns=team.*")));

    RIG.consul.must("PUT", "kv/unrelated", "x");
    RIG.consul.must("PUT", "kv/later", "now");
    assertThat(next.get(60, TimeUnit.SECONDS).value()).isEqualTo("now");
  }

  @Test
  void aMistakeIsFatalButARefusalIsTriedAgain() throws Exception {
    for (TemplateQuery wrong :
        List.of(
            query("key"),
            query("key", ""),
            query("key", "a/../../agent/self"),
            query("key", "a?token=x"),
            query("service", "web|sick"),
            query("service", "a/b"),
            query("services", "web"),
            query("caLeaf", ".."))) {
      assertThatThrownBy(() -> functions.fetch(wrong))
          .isInstanceOfSatisfying(
              PluginException.class, e -> assertThat(e.isRecoverable()).isFalse());
    }
    Functions stranger =
        new Functions(new Consul(Settings.read(RIG.settings().with("token", "x"), Map.of())));
    assertThatThrownBy(() -> stranger.fetch(query("key", "app/a")))
        .hasMessageContaining("403")
        .isInstanceOfSatisfying(PluginException.class, e -> assertThat(e.isRecoverable()).isTrue());
  }
}
